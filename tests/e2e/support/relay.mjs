import { once } from "node:events";
import { connect, createServer } from "node:net";
import { atEnd } from "./programs.mjs";

const RESULT = Buffer.from("\xa4type\xa6result", "latin1");

/** Stands before a test's server, and drops the connection that carries the first result. */
export async function cuttingRelay(t, serverPort) {
  const relay = { cuts: 0 };
  const sockets = [];
  const listener = createServer((near) => {
    const far = connect(serverPort, "127.0.0.1");
    sockets.push(near, far);
    const cut = () => [near, far].forEach((socket) => socket.destroy());
    for (const socket of [near, far]) socket.on("error", cut);
    near.pipe(far);
    far.on("end", () => near.end());
    far.on("data", (bytes) => {
      if (relay.cuts > 0 || !bytes.includes(RESULT)) return near.write(bytes);
      relay.cuts++;
      cut();
    });
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  atEnd(t, () => (sockets.forEach((socket) => socket.destroy()), listener.close()));
  relay.port = listener.address().port;
  return relay;
}
