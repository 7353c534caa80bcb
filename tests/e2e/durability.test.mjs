// Nothing that was acknowledged is lost, however the server ends.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "./support/client.mjs";
import {
  atEnd,
  borough,
  boroughJson,
  found,
  scratch,
  serve,
  sql,
  sqlValue,
  start,
  until,
} from "./support/programs.mjs";

const road = { points: "5000,5000;5100,5000", name: "Lasting Lane" };
const lanes = "SELECT count(*) FROM link WHERE name = 'Lasting Lane'";

/** Builds the road and dies with it in the journal alone. */
async function crashAfterBuilding(t, save) {
  const server = await serve(t, save, "--speed", 200, "--snapshot-every", 9999);
  const ann = await Client.join(t, server.inviteLink);
  await until("some ticks", () => ann.tick > 20);
  await ann.must("build_road", road);
  await server.stop("SIGKILL");
}

/** Keeps a sqlite3 shell open on the save. */
function shell(t, save) {
  const sqlite = start("sqlite3", ["-cmd", ".timeout 20000", save]);
  atEnd(t, () => (sqlite.child.kill(), sqlite.ended));
  let count = 0;
  return (statement) => {
    const mark = `done ${++count}`;
    sqlite.child.stdin.write(`${statement}; SELECT '${mark}';\n`);
    return until("sqlite3", () => sqlite.stdout.includes(mark));
  };
}

for (const signal of ["SIGINT", "SIGTERM"]) {
  test(`${signal} saves, and leaves one file`, async (t) => {
    const save = await found(t);
    const server = await serve(t, save, "--speed", 200);
    const ann = await Client.join(t, server.inviteLink);
    await ann.must("build_road", road);
    const seen = await until("some ticks", () => ann.tick > 20 && ann.tick);
    assert.equal((await server.stop(signal)).status, 0);
    assert.deepEqual(readdirSync(dirname(save)), ["town.db"]);
    assert.ok(sqlValue(save, "SELECT tick FROM world") >= seen);
    assert.equal(sqlValue(save, lanes), 1);
  });
}

test("snapshots come by themselves while sqlite3 reads along", async (t) => {
  const save = await found(t);
  await serve(t, save, "--snapshot-every", 1);
  const ticks = new Set();
  await until(
    "three snapshots",
    () => ticks.add(sqlValue(save, "SELECT tick FROM world")).size > 3,
  );
  assert.ok(sqlValue(save, "SELECT count(*) FROM worker") > 100);
});

test("after kill -9, check recovers in memory and serve for good", async (t) => {
  const save = await found(t);
  await crashAfterBuilding(t, save);
  const files = () =>
    ["", "-wal", ".commands", ".commands-wal"].map((suffix) => readFileSync(save + suffix));
  const before = files();
  const checked = await boroughJson("check", save);
  assert.ok(checked.tick > 20);
  assert.deepEqual(files(), before);
  assert.equal((await boroughJson("replay", save, join(scratch(t), "out.db"))).hash, checked.hash);

  const server = await serve(t, save, "--speed", 0);
  assert.equal(sqlValue(save, lanes), 1);
  await server.stop();
  assert.equal((await boroughJson("check", save)).hash, checked.hash);
  assert.deepEqual(readdirSync(dirname(save)), ["town.db"]);
});

test("killed at any moment, it keeps each acknowledged command once", async (t) => {
  const save = await found(t, "--population", 1000);
  const acknowledged = [];
  let sent = 0;
  for (let round = 0; round < 10; round++) {
    const server = await serve(t, save, "--speed", 300);
    const ann = await Client.join(t, server.inviteLink);
    const chatter = async () => {
      for (;;) {
        const text = `line ${++sent}`;
        if (sent % 7 === 0) await ann.command("demolish_road", { link: sent / 7 });
        if (sent % 5 === 0) await ann.command("save");
        if ((await ann.command("chat", { text })).ok) acknowledged.push(text);
      }
    };
    const chatting = Promise.allSettled([chatter(), chatter(), chatter()]);
    await sleep(100 + ((round * 137) % 400));
    await server.stop("SIGKILL");
    await chatting;
    await boroughJson("check", save);
  }
  const { hash } = await boroughJson("run", save, "--ticks", 0);
  const kept = sql(save, "SELECT text FROM chat").map((row) => row.text);
  assert.ok(acknowledged.length > 10);
  assert.equal(new Set(kept).size, kept.length);
  assert.deepEqual(
    acknowledged.filter((text) => !kept.includes(text)),
    [],
  );
  assert.equal((await boroughJson("replay", save, `${save}2`)).hash, hash);
});

test("a journal from another copy is set aside, not replayed", async (t) => {
  const save = await found(t);
  const backup = join(scratch(t), "backup.db");
  copyFileSync(save, backup);
  await crashAfterBuilding(t, save);
  for (const suffix of ["-wal", "-shm"]) rmSync(save + suffix);
  copyFileSync(backup, save);

  const { status, stderr } = await borough("run", save, "--ticks", 1);
  assert.equal(status, 0);
  assert.match(stderr, /another copy of the save; it is kept as .*aside-1/);
  assert.equal(sqlValue(save, lanes), 0);
  assert.equal(
    sqlValue(`${save}.commands.aside-1`, "SELECT command FROM command_log"),
    "build_road",
  );
});

test("a new town takes nothing from what a deleted one left behind", async (t) => {
  const save = await found(t);
  await crashAfterBuilding(t, save);
  rmSync(save);
  const { hash } = await boroughJson("new", save, "--population", 50, "--seed", 9);
  assert.equal((await boroughJson("check", save)).hash, hash);
});

test("a change made with sqlite3 while serving is kept aside, never mixed in", async (t) => {
  const save = await found(t);
  const server = await serve(t, save, "--speed", 0);
  const ann = await Client.join(t, server.inviteLink);
  sql(save, "UPDATE link SET name = 'Lasting Lane' WHERE id = 1");
  await ann.must("save");
  await ann.must("save");
  assert.deepEqual([sqlValue(save, lanes), sqlValue(`${save}.aside-1`, lanes)], [0, 1]);
  assert.equal((await server.stop()).stderr.match(/another program changed/g).length, 1);
});

test("while sqlite3 holds the write lock, play goes on, and saving resumes after", async (t) => {
  const save = await found(t);
  const server = await serve(t, save);
  const ann = await Client.join(t, server.inviteLink);
  const sqlite = shell(t, save);
  await sqlite("BEGIN IMMEDIATE");
  const saving = ann.command("save");
  await ann.must("build_road", road);
  assert.equal((await saving).ok, false);
  await until("the warning", () => /cannot save/.test(ann.town.warning));

  await sqlite("ROLLBACK");
  await until("the warning to go", () => ann.town.warning === "");
  assert.equal(sqlValue(save, lanes), 1);
});

test("while the journal cannot be written, nothing is acknowledged", async (t) => {
  const save = await found(t);
  const server = await serve(t, save, "--speed", 0, "--snapshot-every", 9999);
  const ann = await Client.join(t, server.inviteLink);
  const limitFiles = (bytes) =>
    execFileSync("prlimit", [`--pid=${server.child.pid}`, `--fsize=${bytes}:`]);

  limitFiles(1);
  const building = ann.command("build_road", road);
  await until("the warning", () => /refuses commands/.test(ann.town.warning));
  assert.match((await ann.command("chat", { text: "hello" })).error, /cannot write its journal/);
  assert.ok(!ann.received.some((message) => message.type === "result" && message.ok));

  limitFiles("unlimited");
  assert.ok((await building).ok);
  await server.stop("SIGKILL");
  await boroughJson("run", save, "--ticks", 1);
  assert.equal(sqlValue(save, lanes), 1);
});
