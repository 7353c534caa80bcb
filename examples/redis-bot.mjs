#!/usr/bin/env node
// Like bot.mjs, through Redis: flies a kite at a balloon, and climbs over it when warned.
//
//   node examples/redis-bot.mjs redis://HOST:PORT NAMESPACE
//
// It talks through redis-cli, so as to need no package. docs/airspace.md has the messages.
import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";

const [url, space] = process.argv.slice(2);
if (!space) {
  console.error("usage: redis-bot.mjs redis://HOST:PORT NAMESPACE");
  process.exit(2);
}

function send(sender, eventType, payload = {}) {
  const message = JSON.stringify({ eventType, sender, payload });
  return Number(execFileSync("redis-cli", ["-u", url, "PUBLISH", `${space}:agents`, message]));
}

const listener = spawn("redis-cli", ["-u", url, "SUBSCRIBE", `${space}:agent:kite`], {
  stdio: ["ignore", "pipe", "inherit"],
});
listener.on("close", () => process.exit(1));

function finish(words, status) {
  (status ? console.error : console.log)(words);
  send("kite", "remove");
  send("balloon", "remove");
  listener.kill();
  process.exit(status);
}

function launch() {
  const still = { x: 0, y: 0, z: 0 };
  if (!send("balloon", "change", { position: { ...still, z: 150 }, newVector: still }))
    finish(`no town is listening on ${space}:agents`, 1);
  send("kite", "change", { position: { x: -150, y: 0, z: 150 }, newVector: { ...still, x: 10 } });
  setInterval(() => send("kite", "position"), 250);
}

function hear({ eventType, payload }) {
  if (eventType === "error") finish(payload.message, 1);
  if (eventType !== "position")
    console.log(`${eventType}: ${payload.distance_m.toFixed(1)} m from ${payload.other}`);
  else if (payload.position.x > 20)
    finish(`passed the balloon at a height of ${payload.position.z.toFixed(0)} m`, 0);
  if (eventType === "warning") send("kite", "change", { newVector: { x: 10, y: 0, z: 6 } });
}

for await (const line of createInterface(listener.stdout)) {
  if (line === "subscribe") launch();
  if (line.startsWith("{")) hear(JSON.parse(line));
}
