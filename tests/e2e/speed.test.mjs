// A town goes on at the speed at which it was left.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import { boroughJson, found, serve, sqlValue, until } from "./support/programs.mjs";

/** Serves the town, checks its speed, gives the host's commands, and kills it. */
async function session(t, save, options, speed, ...commands) {
  const server = await serve(t, save, "--snapshot-every", 9999, ...options);
  const host = await Client.join(t, server.hostLink, "host");
  await until("a frame", () => host.town.speed !== undefined);
  assert.equal(host.town.speed, speed);
  for (const command of commands) await host.must(...command);
  return server.stop("SIGKILL");
}

test("the pause and the speed outlast a kill and a stop, and --speed wins", async (t) => {
  const save = await found(t);
  await session(t, save, [], 10, ["set_speed", { ticks_per_s: 37 }], ["pause"]);
  const { tick } = await boroughJson("check", save);
  const { stderr } = await (await serve(t, save)).stop();
  assert.match(stderr, /paused, as it was left/);
  assert.equal(sqlValue(save, "SELECT tick FROM world"), tick);

  await session(t, save, [], 0, ["resume"]);
  await session(t, save, [], 37);
  await session(t, save, ["--speed", 0], 0, ["resume"]);
  await session(t, save, [], 37, ["pause"]);
  await session(t, save, ["--speed", 20], 20);
  await session(t, save, [], 20);
  await boroughJson("apply", save, "set_speed", "ticks_per_s=4");
  await session(t, save, [], 4);
});

test("a config file's speed counts when it is new, and 0 always", async (t) => {
  const save = await found(t);
  const config = (speed) => {
    writeFileSync(`${save}.ini`, `speed = ${speed}\n`);
    return ["--config", `${save}.ini`];
  };
  await session(t, save, config(30), 30, ["pause"]);
  await session(t, save, config(30), 0);
  await session(t, save, config(40), 40);
  await session(t, save, [...config(50), "--speed", 6], 6);
  await session(t, save, config(0), 0, ["resume"]);
  await session(t, save, config(0), 0);
});
