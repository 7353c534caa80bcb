// Losses of power in the middle of an upgrade.
import assert from "node:assert/strict";
import { cpSync, readdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { amount, dice, faultyDisk } from "./support/faults.mjs";
import { assertFacts, backupsOf, formatOf, oldTown, twin } from "./support/old_saves.mjs";
import { fastJson, fastProgram, start } from "./support/programs.mjs";

test("killed at any step, an upgrade leaves the old save or the new", async (t) => {
  const [below, disk] = [dice(t), faultyDisk(t)];
  const { save: crashed, facts } = oldTown(t, "killed");
  const { hash } = await fastJson("check", crashed);
  const save = twin(t, crashed);
  const formats = new Set();
  const env = { ...disk, DISK_POWER: 1, DISK_DIE_AT: 0 };
  for (let status = null; status !== 0;) {
    rmSync(dirname(save), { recursive: true });
    cpSync(dirname(crashed), dirname(save), { recursive: true });
    env.DISK_SEED = below(1e6);
    env.DISK_DIE_AT += 1 + below(amount("UPGRADE_STRIDE", 16));
    const result = await start(fastProgram, ["run", save, "--ticks", 0], { env }).ended;
    status = result.status;
    assert.ok(status === 0 || result.signal === "SIGKILL", result.stderr);
    formats.add(formatOf(twin(t, save)));
    assert.equal((await fastJson("run", save, "--ticks", 0)).hash, hash, `step ${env.DISK_DIE_AT}`);
    assertFacts(save, facts);
    assert.deepEqual(readdirSync(dirname(save)), ["facts.json", "town.db", "town.db.backups"]);
    const backups = backupsOf(save);
    assert.deepEqual([backups.length, (await fastJson("check", backups[0])).hash], [1, hash]);
  }
  t.diagnostic(`${env.DISK_DIE_AT} steps`);
  assert.deepEqual([...formats].sort(), [1, 2]);
});
