// A link to a card holds no token, so a tab opened with one borrows it from a tab that is playing.
import { takeToken } from "./net/credentials";

const CHANNEL = "borough.token";
const PATIENCE_MS = 1000;

function borrow(channel: BroadcastChannel): Promise<unknown> {
  return new Promise((resolve) => {
    channel.onmessage = ({ data }) => data !== null && resolve(data);
    channel.postMessage(null);
    setTimeout(resolve, PATIENCE_MS);
  });
}

export async function findToken(): Promise<string | undefined> {
  const channel = new BroadcastChannel(CHANNEL);
  const { hash } = location;
  let token = takeToken();
  const borrowed = !token && hash.startsWith("#/") && (await borrow(channel));
  if (typeof borrowed === "string") {
    history.replaceState(null, "", `#${String(new URLSearchParams({ token: borrowed }))}`);
    token = takeToken();
    history.replaceState(null, "", hash);
  }
  channel.onmessage = ({ data }) => data === null && token && channel.postMessage(token);
  return token;
}
