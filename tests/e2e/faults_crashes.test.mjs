// Kills and losses of power: under commands, and in snapshots, backups, recovery and stopping.
import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import {
  amount,
  assertKept,
  crashAfterBuilding,
  dice,
  faultyDisk,
  launch,
} from "./support/faults.mjs";
import { fastJson, fastProgram, found, scratch, start } from "./support/programs.mjs";

/** Plays until the server dies, and stops it if it lives too long. */
async function play(t, server, tally) {
  const link = await server.link;
  if (!link) return;
  const host = await Client.join(t, link, "host");
  const chatter = async () => {
    for (let left = 12; left > 0; left--) {
      const number = ++tally.sent;
      const text = `line ${number}`;
      if (number % 21 === 0) await host.command("demolish_road", { link: number / 21 });
      if (number % 5 === 0) await host.command("save");
      if ((await host.command("chat", { text })).ok) tally.acknowledged.push(text);
    }
  };
  await Promise.allSettled([chatter(), chatter(), chatter()]);
}

/** `fault` gives a round's environment, and perhaps a time at which to kill from outside. */
async function survive(t, deaths, fault) {
  const save = await found(t, "--population", 1000);
  const tally = { sent: 0, acknowledged: [] };
  for (let died = 0, round = 0; died < deaths; round++) {
    const { killAfterMs, ...env } = fault(round);
    const server = launch(t, fastProgram, save, env, "--speed", 300, "--backup-every", 1);
    const timer = killAfterMs && setTimeout(() => server.child.kill("SIGKILL"), killAfterMs);
    await play(t, server, tally).catch((error) => {
      assert.match(error.message, /closed|ECONN|hang up/);
    });
    const { signal, stderr } = await server.stop();
    clearTimeout(timer);
    assert.ok([null, "SIGKILL"].includes(signal), stderr);
    assert.doesNotMatch(stderr, /another program changed|damaged/);
    died += signal === "SIGKILL";
    await fastJson("check", save);
  }
  assert.ok(tally.acknowledged.length > deaths);
  await assertKept(t, save, tally.acknowledged);
  const backups = `${save}.backups`;
  for (const name of existsSync(backups) ? readdirSync(backups) : [])
    if (name.endsWith(".db")) await fastJson("check", join(backups, name));
  t.diagnostic(`${deaths} deaths, ${tally.acknowledged.length} acknowledged commands kept`);
}

test("killed at any moment, it keeps each acknowledged command once", (t) => {
  const [below, disk] = [dice(t), faultyDisk(t)];
  return survive(t, amount("KILLS", 12), (round) =>
    round % 2
      ? { killAfterMs: 1 + below(600) }
      : { ...disk, DISK_SEED: below(1e6), DISK_DIE_AT: 1 + below(round % 4 ? 40 : 300) },
  );
});

test("a loss of power takes nothing that was acknowledged, even on a failing disk", (t) => {
  const [below, disk] = [dice(t), faultyDisk(t)];
  return survive(t, amount("POWER_CUTS", 12), (round) => ({
    ...disk,
    DISK_POWER: 1,
    DISK_SEED: below(1e6),
    DISK_DIE_AT: 1 + below(round % 3 ? 300 : 40),
    DISK_FLAKY: round % 4 === 1 ? 60 : 0,
  }));
});

test("recovery may itself be cut short at every step", async (t) => {
  const [below, disk] = [dice(t), faultyDisk(t)];
  const crashed = await found(t);
  await crashAfterBuilding(t, crashed);
  const { hash } = await fastJson("check", crashed);
  const save = join(scratch(t), "town.db");
  for (let pass = 0; pass < amount("RECOVERIES", 1); pass++) {
    const env = { ...disk, DISK_POWER: 1, DISK_SEED: below(1e6), DISK_DIE_AT: 0 };
    for (let status = null; status !== 0;) {
      rmSync(dirname(save), { recursive: true });
      cpSync(dirname(crashed), dirname(save), { recursive: true });
      env.DISK_DIE_AT++;
      const result = await start(fastProgram, ["run", save, "--ticks", 0], { env }).ended;
      status = result.status;
      assert.ok(status === 0 || result.signal === "SIGKILL", result.stderr);
      assert.equal((await fastJson("check", save)).hash, hash, `step ${env.DISK_DIE_AT}`);
    }
    assert.ok(env.DISK_DIE_AT > 5);
  }
});
