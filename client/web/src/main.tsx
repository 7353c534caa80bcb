import { render, type VNode } from "preact";
import { hasWebGl2 } from "./ui/screen/renderer";
import { takeToken, tokenInAddress } from "./net/credentials";
import { Session } from "./net/session";
import "./styles/index.css";
import { App } from "./ui/app";
import { Statistics } from "./statistics/page";
import { Message } from "./ui/gate";
import { Screen } from "./ui/screen";

function start(): VNode {
  const token = takeToken();
  if (!token) {
    return <Message text="Open the whole link that the host gave you, with its #token= part." />;
  }
  if (location.pathname.endsWith("/statistics"))
    return <App session={new Session(token)} Page={Statistics} />;
  if (!hasWebGl2()) {
    return (
      <Message text="The map needs WebGL2. Turn on graphics acceleration, or try another browser." />
    );
  }
  return <App session={new Session(token)} Page={Screen} />;
}

// A link pasted into this tab differs only after the #, so the browser would not load it.
addEventListener("hashchange", () => {
  if (tokenInAddress()) location.reload();
});

// Every form is handled by its script, and none may load a page.
addEventListener("submit", (event) => event.preventDefault());
render(start(), document.body);
