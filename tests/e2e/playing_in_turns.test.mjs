// `advance`, and bench/play, which is built on it.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import {
  assertRefused,
  borough,
  boroughJson,
  fastProgram,
  found,
  root,
  serve,
  start,
} from "./support/programs.mjs";

test("advance runs to an exact tick, and answers once everyone has been sent the town", async (t) => {
  const save = await found(t, "--population", 100);
  copyFileSync(save, `${save}.twin`);
  const server = await serve(t, save, "--speed", 0);
  const host = await Client.join(t, server.hostLink, "Host");
  const guest = await Client.join(t, server.inviteLink, "Bob");
  assert.match((await guest.command("advance", { ticks: 1 })).error, /only the host/);

  await host.must("advance", { ticks: 7 });
  assert.equal(host.tick, 7);
  await host.must("advance", { hours: 2 });
  assert.deepEqual([host.tick, host.town.minute, host.town.speed], [1200, 8 * 60, 0]);
  await host.must("advance", { days: 1, ticks: 5 });
  await guest.must("petitions");
  assert.deepEqual([guest.tick, guest.town.day], [10805, 1]);

  await server.stop();
  const twin = await boroughJson("run", `${save}.twin`, "--ticks", 10805);
  assert.equal((await boroughJson("check", save)).hash, twin.hash);
  assertRefused(await borough("apply", save, "advance", "days=1"), /`borough run` moves/);
});

test("pause cuts a run short", async (t) => {
  const server = await serve(t, await found(t, "--population", 100), "--speed", 0);
  const host = await Client.join(t, server.hostLink, "Host");
  const run = host.must("advance", { days: 10000 });
  await host.must("pause");
  await run;
  await host.must("advance");
  const stopped = host.tick;
  await host.must("advance", { ticks: 1 });
  assert.equal(host.tick, stopped + 1);
});

test("bench/play plays every steward's script, the same way twice", async () => {
  const env = { BOROUGH: fastProgram, POPULATION: "150", DAYS: "2" };
  const play = (...args) => start(join(root, "bench/play"), args, { env }).ended;
  const first = await play("stewards", 1);
  assert.match(first.stderr, /^ {2}\([\d.]+ s of processor time a seed\)\n$/);
  assert.equal(first.stdout.match(/wins against .* [01] of 1 \([\d.]+ to [\d.]+\)/g).length, 7);
  assert.equal(first.status, first.stdout.includes("MISSED") ? 1 : 0);
  assert.equal((await play("stewards", 1)).stdout, first.stdout);
  assert.equal((await play("nonsense")).status, 2);
});
