import type { FunctionComponent, VNode } from "preact";
import { useRef } from "preact/hooks";
import type { WelcomeMessage } from "../generated/protocol";
import type { Session } from "../net/session";
import { Message, NamePrompt } from "./gate";
import { useWatch } from "./watch";

export interface PageProps {
  session: Session;
  welcome: WelcomeMessage;
}

/** Shows the way in, and then the page, which stays up while the connection comes and goes. */
export function App({
  session,
  Page,
}: {
  session: Session;
  Page: FunctionComponent<PageProps>;
}): VNode {
  const status = useWatch(session.status);
  const welcome = useWatch(session.welcome);
  const entered = useRef(false);
  entered.current ||= status.phase === "playing";

  return (
    <>
      {entered.current && welcome && <Page session={session} welcome={welcome} />}
      {status.phase === "connecting" && <Message text="Connecting…" />}
      {status.phase === "naming" && welcome && (
        <NamePrompt welcome={welcome} error={status.error} onName={(name) => session.join(name)} />
      )}
      {status.phase === "lost" && !status.retrying && <Message text={status.message} />}
      {status.phase === "lost" && status.retrying && !entered.current && (
        <Message text={`${status.message} Trying again…`} />
      )}
    </>
  );
}
