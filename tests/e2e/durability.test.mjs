// Nothing that was acknowledged is lost, however the server ends.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import { crashAfterBuilding, lanes, road } from "./support/faults.mjs";
import { boroughJson, found, scratch, serve, sqlValue, until } from "./support/programs.mjs";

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

test("a new town takes nothing from what a deleted one left behind", async (t) => {
  const save = await found(t);
  await crashAfterBuilding(t, save);
  rmSync(save);
  const { hash } = await boroughJson("new", save, "--population", 50, "--seed", 9);
  assert.equal((await boroughJson("check", save)).hash, hash);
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
