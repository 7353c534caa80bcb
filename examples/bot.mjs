#!/usr/bin/env node
// Flies a kite east towards a balloon, climbs over it when warned, and takes both down again.
//
//   node examples/bot.mjs LINK
//
// docs/airspace.md has the commands and layers, and docs/protocol.md the messages.
import { decode, encode } from "@msgpack/msgpack";
import { createHash } from "node:crypto";
import WebSocket from "ws";

const TICK_S = 0.5;
const EVENT_KINDS = ["warning", "near_miss", "collision", "lost"];
const NAME = "Kite bot";

function fail(reason, status = 1) {
  console.error(reason);
  process.exit(status);
}

if (!/^http:\/\/.+#token=/.test(process.argv[2] ?? "")) fail("usage: bot.mjs LINK", 2);
const link = new URL(process.argv[2]);
const token = link.hash.replace("#token=", "");
const socket = new WebSocket(`ws://${link.host}/ws`, "borough");
const send = (message) => socket.send(encode(message));

const waiting = new Map();
let lastCommand = 0;

/** Resolves once the server has applied the command. */
function command(name, args) {
  send({ type: "command", id: ++lastCommand, name, args, preview: false });
  return new Promise((resolve) => waiting.set(lastCommand, resolve));
}

let kite; // Its row in the `agent` layer.
let lastEvent = 0;
let landing = false;

function position(tick) {
  const [, , , , since, x, y, z, vx, vy, vz] = kite;
  const seconds = (tick - since) * TICK_S;
  return { x: x + vx * seconds, y: y + vy * seconds, z: z + vz * seconds };
}

function hear([id, kind, first, second, time, distance]) {
  if (id <= lastEvent || ![first, second].includes(kite[0])) return;
  lastEvent = id;
  console.log(`${EVENT_KINDS[kind]}: ${distance.toFixed(1)} m at ${time.toFixed(1)} s`);
  if (EVENT_KINDS[kind] === "warning" && !landing) command("fly", { name: "kite", vx: 10, vz: 6 });
}

async function land({ z }) {
  landing = true;
  console.log(`passed the balloon at a height of ${z.toFixed(0)} m`);
  await command("remove_agent", { name: "kite" });
  await command("remove_agent", { name: "balloon" });
  process.exit(0);
}

function see({ tick, patches }) {
  const rows = (layer) => patches.flatMap((patch) => (patch[0] === layer ? patch[3] : []));
  kite = rows("agent").find(([, , owner, name]) => owner === NAME && name === "kite") ?? kite;
  if (!kite) return;
  rows("air_event")
    .sort((a, b) => a[0] - b[0])
    .forEach(hear);
  if (position(tick).x > 20 && !landing) land(position(tick));
}

async function launch() {
  await command("fly", { name: "balloon", x: 0, y: 0, z: 150 });
  await command("fly", { name: "kite", x: -150, y: 0, z: 150, vx: 10 });
  const box = { west_m: -5000, south_m: -5000, east_m: 5000, north_m: 5000 };
  send({ type: "view", ...box, m_per_px: 100 });
}

socket.on("open", () => {
  send({ type: "hello", version: 1, token });
  // The first key to use a name owns it. A real bot would make one up, and keep it in a file.
  send({ type: "join", name: NAME, key: createHash("sha256").update(token).digest("hex") });
});
socket.on("message", (bytes) => {
  const message = decode(bytes);
  if (message.ok === false) fail(message.error);
  if (message.type === "joined") launch();
  if (message.type === "result") waiting.get(message.id)();
  if (message.type === "frame") see(message);
});
socket.on("error", (error) => fail(error.message));
socket.on("close", (code, reason) => fail(`the server closed the connection: ${reason}`));
