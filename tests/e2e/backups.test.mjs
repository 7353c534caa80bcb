// `borough backup`, and the backups that a server keeps.
import assert from "node:assert/strict";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import { faultyDisk, filesOf, lanes, road } from "./support/faults.mjs";
import {
  assertRefused,
  borough,
  boroughJson,
  fastJson,
  found,
  scratch,
  serve,
  serverProgram,
  sql,
  sqlValue,
  start,
  until,
} from "./support/programs.mjs";

const modeOf = (path) => statSync(path).mode & 0o777;

test("borough backup", async (t) => {
  const save = await found(t);
  const server = await serve(t, save, "--speed", 100, "--snapshot-every", 9999);
  const host = await Client.join(t, server.hostLink, "host");
  const backUp = async () => {
    const out = join(scratch(t), "copy.db");
    const result = await boroughJson("backup", save, out);
    assert.equal((await fastJson("check", out)).hash, result.hash);
    assert.deepEqual([readdirSync(dirname(out)), modeOf(out)], [["copy.db"], 0o600]);
    return { out, ...result };
  };

  await t.test("of a served town is one private file with its last snapshot", async () => {
    await host.must("chat", { text: "before" });
    await host.must("save");
    const { out, live, tick } = await backUp();
    assert.deepEqual([live, tick], [true, sqlValue(save, "SELECT tick FROM world")]);
    assert.equal(sqlValue(out, "SELECT text FROM chat"), "before");
  });

  await t.test("of a crashed town has the journal's commands and bans", async () => {
    await Client.join(t, server.inviteLink, "Bob");
    await host.must("build_road", road);
    await host.must("ban", { name: "Bob" });
    await server.stop("SIGKILL");
    const before = filesOf(save);
    const { out, live, hash } = await backUp();
    assert.deepEqual(filesOf(save), before);
    assert.deepEqual([live, hash], [false, (await fastJson("check", save)).hash]);
    assert.equal(sqlValue(out, lanes), 1);
    assert.equal(sqlValue(out, "SELECT banned FROM player WHERE name = 'Bob'"), 1);
    assert.equal((await fastJson("replay", out, join(scratch(t), "again.db"))).hash, hash);

    copyFileSync(out, save);
    assert.equal((await fastJson("run", save, "--ticks", 0)).hash, hash);
  });

  await t.test("overwrites nothing, and leaves nothing when it fails", async () => {
    const [out, env] = [join(scratch(t), "copy.db"), faultyDisk(t)];
    assertRefused(await borough("backup", save, save), /already exists/);
    writeFileSync(env.DISK_TROUBLE, "full");
    assertRefused(await start(serverProgram, ["backup", save, out], { env }).ended, /disk is full/);
    sql(save, "UPDATE person SET home = 99999 WHERE id = 5");
    assertRefused(await borough("backup", save, out), /town.db is damaged: person 5/);
    assert.deepEqual(readdirSync(dirname(out)), []);
  });
});

test("a server keeps its newest backups, and the last of earlier days", async (t) => {
  const save = await found(t);
  const folder = `${save}.backups`;
  writeFileSync(folder, "in the way");
  const server = await serve(t, save, "--backup-every", 1, "--backups", 4);
  const host = await Client.join(t, server.hostLink, "host");
  await until("the complaint", () => /cannot back up .*Not a directory/.test(server.stderr));

  const at = (time) => `2020-01-${time}0000Z.db`;
  const ready = join(scratch(t), "ready");
  mkdirSync(ready);
  const earlier = join(scratch(t), "earlier.db");
  await fastJson("backup", save, earlier);
  for (const name of ["01T09", "02T09", "02T10", "03T09", "03T10", "03T11"].map(at))
    copyFileSync(earlier, join(ready, name));
  writeFileSync(join(ready, "mine.db"), "");
  writeFileSync(join(ready, `${at("03T12")}.draft-1f`), "");
  rmSync(folder);
  renameSync(ready, folder);
  await until("a backup", () => /backups work again/.test(server.stderr));

  await host.must("build_road", road);
  await host.must("save");
  const made = () => readdirSync(folder).filter((name) => /^(?!2020).*Z\.db$/.test(name));
  await until("another", () => made().length === 2);
  await server.stop();
  assert.deepEqual(readdirSync(folder), [at("02T10"), at("03T11"), ...made(), "mine.db"]);
  const newest = join(folder, made()[1]);
  await fastJson("check", newest);
  assert.deepEqual([sqlValue(newest, lanes), modeOf(newest)], [1, 0o600]);
});

test("a new town under an old one's name leaves the old one's backups alone", async (t) => {
  const save = await found(t);
  const folder = `${save}.backups`;
  const backups = () =>
    (existsSync(folder) ? readdirSync(folder) : []).filter((name) => name.endsWith(".db"));
  const serveUntil = async (what, done) => {
    const server = await serve(t, save, "--backup-every", 1, "--backups", 1, "--snapshot-every", 1);
    await until(what, done);
    await server.stop();
  };
  await serveUntil("a backup", () => backups().length > 0);
  const [old] = backups();
  const bytes = readFileSync(join(folder, old));

  rmSync(save);
  await fastJson("new", save, "--population", 50);
  const seen = new Set([old]);
  await serveUntil("two more", () => (backups().forEach((name) => seen.add(name)), seen.size > 2));
  assert.deepEqual([backups().length, backups()[0]], [2, old]);
  assert.ok(readFileSync(join(folder, old)).equals(bytes));
});
