// Nothing that was acknowledged is lost, however the server ends.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import { assertKept, crashAfterBuilding, filesOf, lanes, road } from "./support/faults.mjs";
import {
  borough,
  boroughJson,
  fastProgram,
  serveWith,
  fastJson,
  found,
  scratch,
  serve,
  sql,
  sqlValue,
  until,
} from "./support/programs.mjs";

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

test("borough sql sees what a crash left in the journal, and changes nothing", async (t) => {
  const save = await found(t);
  await crashAfterBuilding(t, save);
  const before = filesOf(save);
  const { rows, tick } = await boroughJson("sql", save, lanes);
  assert.deepEqual([rows, tick], [[[1]], (await boroughJson("check", save)).tick]);
  assert.deepEqual(filesOf(save), before);
});

for (const suffixes of [[".commands"], [".commands-wal"], [".commands", ".commands-wal"]]) {
  test(`with ${suffixes.join(" and ")} deleted, commands go on and none is lost`, async (t) => {
    const save = await found(t);
    const server = await serve(t, save, "--snapshot-every", 9999);
    const ann = await Client.join(t, server.inviteLink);
    const said = [];
    for (const round of [1, 2]) {
      await ann.must("chat", { text: said[said.push(`before ${round}`) - 1] });
      for (const suffix of suffixes) rmSync(save + suffix);
      await ann.must("chat", { text: said[said.push(`after ${round}`) - 1] });
    }
    await server.stop("SIGKILL");
    await assertKept(t, save, said);
    assert.doesNotMatch(`${readdirSync(dirname(save))}`, /aside|draft/);
  });
}

test("a town whose save is deleted while it is served is kept when the server stops", async (t) => {
  const save = await found(t);
  const server = await serve(t, save, "--snapshot-every", 9999);
  const ann = await Client.join(t, server.inviteLink);
  for (const name of readdirSync(dirname(save))) rmSync(join(dirname(save), name));
  await ann.must("build_road", road);
  assert.match((await server.stop()).stderr, /moved or deleted, so the town is kept as .*aside-1/);
  assert.equal(sqlValue(`${save}.aside-1`, lanes), 1);
  await boroughJson("replay", `${save}.aside-1`);
});

test("neither chat nor commands displace history, and the chat is bounded", async (t) => {
  const rules = ["history.budget_mb=0.3", "history.chat_lines=100", "clock.day_ticks=2880"];
  const quiet = await found(t, ...rules.flatMap((rule) => ["--set", rule]));
  const loud = join(scratch(t), "loud.db");
  copyFileSync(quiet, loud);
  const server = await serve(t, loud, "--speed", 0);
  const host = await Client.join(t, server.hostLink, "host");
  for (let line = 1; line <= 400; line += 10) {
    const texts = Array.from({ length: 10 }, (_, i) => `${line + i} ${"✓".repeat(490)}`);
    await Promise.all(texts.map((text) => host.must("chat", { text })));
  }
  await server.stop();
  for (const save of [quiet, loud]) await fastJson("run", save, "--days", 3);
  for (const table of ["ledger", "life_event", "news"]) {
    const all = `SELECT * FROM ${table}`;
    assert.deepEqual(sql(loud, all), sql(quiet, all));
  }
  assert.ok(sqlValue(loud, "SELECT count(*) FROM ledger") > 0);
  assert.deepEqual(sql(loud, "SELECT count(*) AS lines, min(text + 0) AS first FROM chat"), [
    { lines: 100, first: 301 },
  ]);
  assert.equal(sqlValue(loud, "SELECT count(*) FROM command_log"), 400);
});

test("nor do the records of one demolition, undone and redone without end", async (t) => {
  const rules = ["history.budget_mb=0.2", "clock.day_ticks=2880", "district.count=1"];
  const save = await found(t, ...rules.flatMap((rule) => ["--set", rule]));
  await fastJson("run", save, "--days", 3);
  const own = ["ledger", "life_event", "news", "former_company"];
  const before = own.map((table) => sql(save, `SELECT * FROM ${table}`));
  const homes = sql(save, "SELECT home, count(*) AS people FROM person GROUP BY 1 ORDER BY 2 DESC");
  const shop = sqlValue(save, "SELECT building FROM company WHERE owner");

  const server = await serveWith(fastProgram, t, save, "--speed", 0);
  const host = await Client.join(t, server.hostLink, "host");
  await host.must("demolish_building", { building: shop });
  for (const command of ["save", "undo", "redo", "save", "undo"]) await host.must(command);
  // The fullest whose people have somewhere to go.
  while (!(await host.command("demolish_building", { building: homes[0].home })).ok) homes.shift();
  for (let moves = 0; moves < 8000; moves += 10 * homes[0].people) {
    const commands = Array.from({ length: 10 }, (_, i) => (i % 2 ? "redo" : "undo"));
    await Promise.all(commands.map((command) => host.must(command)));
  }
  await server.stop();
  assert.deepEqual(sql(save, "SELECT * FROM former_company"), before[3]);
  assert.match((await borough("run", save, "--days", 1)).stderr, /oldest detail is dropped/);
  for (const [i, table] of own.entries())
    assert.deepEqual(sql(save, `SELECT * FROM ${table} LIMIT ${before[i].length}`), before[i]);
});
