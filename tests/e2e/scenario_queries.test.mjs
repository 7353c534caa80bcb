// Queries that are heavy, fail, or mistake names for text.
import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import {
  assertRefused,
  borough,
  boroughJson,
  fastJson,
  scratch,
  serve,
  sql,
  sqlValue,
  until,
} from "./support/programs.mjs";

const HEAD = `[rules]
clock.day_ticks = 1440
caretaker.enabled = no
[scenario]
title = Trial
population = 30
`;
const COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";
/** A text of 512 KB in `text`. */
const LONG = `long(text) AS (SELECT 'a' UNION ALL SELECT text || text FROM long WHERE length(text) < 5e5),
    longest(text) AS (SELECT max(text) FROM long)`;

function file(t, name, text) {
  const path = join(scratch(t), name);
  writeFileSync(path, text);
  return path;
}

async function town(t, cues) {
  const save = join(scratch(t), "town.db");
  await fastJson("new", save, "--scenario", file(t, "trial.ini", HEAD + cues));
  return save;
}

const cuesDone = (save) =>
  sql(save, "SELECT name, tick FROM cue WHERE done ORDER BY id").map(Object.values);

test("a served town answers, ticks and stops while a query runs without end", async (t) => {
  // Each call of instr takes a second or so, and counts as one step.
  const endless = `${COUNTING}, ${LONG} SELECT count(*) FROM n
    WHERE (SELECT instr(text, substr(text, 250000 + i) || 'b') FROM longest)`;
  for (const keys of [
    `when = SQL`,
    `when = SELECT 0\nshow = SQL`,
    `when = SELECT 1\nfor_each = SQL`,
  ]) {
    const save = await town(
      t,
      `[event taxed]
when = SELECT tax_percent = 11 FROM district
[goal heavy]
after = taxed
text = Wait
${keys.replace("SQL", endless)}`,
    );
    const server = await serve(t, save, "--speed", 0);
    const host = await Client.join(t, server.hostLink);
    await host.must("set_tax", { district: 1, percent: 11 });
    await until("the goal", () => host.rows("cue").length === 1);
    await host.must("set_speed", { ticks_per_s: 1000 });
    await host.must("resume");
    await until("three hours", async () => {
      await host.must("save");
      return sqlValue(save, "SELECT tick FROM world") > 540;
    });
    const { status, stderr } = await server.stop();
    assert.equal(status, 0);
    assert.doesNotMatch(stderr, /scenario's/);
    assert.equal((await fastJson("replay", save)).hash, (await fastJson("check", save)).hash);
  }
});

test("a slow goal that is met at the deadline's midnight counts in a served town", async (t) => {
  const save = await town(
    t,
    `days = 1
[goal last]
at = day 1
text = Last out
when = ${COUNTING} SELECT count(*) FROM (SELECT i FROM n LIMIT 1500000)
for_each = SELECT id FROM district
do = set_tax district={id} percent=12`,
  );
  await fastJson("run", save, "--ticks", 1070);
  const server = await serve(t, save, "--speed", 500);
  const host = await Client.join(t, server.hostLink);
  await until("the end", () => host.rows("scenario")[0]?.[4]);
  await server.stop();
  assert.equal(sqlValue(save, "SELECT outcome FROM scenario"), "won");
  assert.equal(sqlValue(save, "SELECT tax_percent FROM district"), 12);
  assert.equal((await fastJson("replay", save)).hash, (await fastJson("check", save)).hash);
});

test("a slow gauge's reading reaches the players of a paused town", async (t) => {
  const save = await town(
    t,
    `[goal taxes]
text = Taxes
when = SELECT 0
show = ${COUNTING} SELECT max(tax_percent) FROM district, (SELECT i FROM n LIMIT 700000)`,
  );
  const server = await serve(t, save, "--speed", 0);
  const host = await Client.join(t, server.hostLink);
  await until("the first reading", () => host.rows("cue")[0]?.[3]);
  await host.must("set_tax", { district: 1, percent: 11 });
  await until("the next reading", () => host.rows("cue")[0][3] === "11");
});

test("a query is stopped at its limit of memory", async (t) => {
  const save = await town(
    t,
    `[event greedy]
at = day 0 06:05
for_each = ${COUNTING}, ${LONG} SELECT i FROM (SELECT i FROM n LIMIT 700), longest ORDER BY text || i
do = set_tax district=1 percent=12`,
  );
  const { status, stderr } = await borough("run", save, "--ticks", 10);
  assert.equal(status, 0);
  assert.match(stderr, /event 'greedy': the query was stopped at its limit of memory/);
});

test("a query that has failed is tried again, whether or not the town is reloaded", async (t) => {
  const whole = await town(
    t,
    `[event later]
at = day 0 06:30
when = SELECT json(iif(tick < 170, 'broken', '1')) + 0 FROM world`,
  );
  const parts = join(scratch(t), "parts.db");
  copyFileSync(whole, parts);
  const { stderr } = await borough("run", whole, "--ticks", 300);
  assert.equal(stderr.match(/event 'later': malformed JSON/g).length, 1);
  assert.deepEqual(cuesDone(whole), [["later", 180]]);
  await fastJson("run", parts, "--ticks", 150);
  assert.equal(
    (await fastJson("run", parts, "--ticks", 150)).hash,
    (await fastJson("check", whole)).hash,
  );
});

test("a mistyped name in double quotes is not taken for text", async (t) => {
  const query = 'SELECT count(*) FROM person WHERE "aeg" > 5';
  const cause = /no such column: aeg.*'single quotes'/;
  const save = await town(t, "");
  assertRefused(await borough("sql", save, query), cause);
  assert.deepEqual((await boroughJson("sql", save, 'SELECT "day" FROM world')).rows, [[0]]);

  const server = await serve(t, save, "--speed", 0);
  const guest = await Client.join(t, server.inviteLink);
  assert.match((await guest.command("sql", { query })).error, cause);

  const out = join(scratch(t), "out.db");
  for (const key of ["when", "show", "for_each"]) {
    const scenario = file(t, "bad.ini", `${HEAD}[goal a]\ntext = A\nat = day 1\n${key} = ${query}`);
    assertRefused(await borough("new", out, "--scenario", scenario), /line 10: no such column/);
  }
  const sweep = file(t, "bad.sweep", `[sweep]\ndays = 1\n[measures]\nold = ${query}`);
  assertRefused(await borough("sweep", sweep, out), /line 4: no such column: aeg/);
});

test("a town whose scenario has text in double quotes plays on, and says so once", async (t) => {
  const save = await town(t, "[event old]\nwhen = SELECT 0\n[event too]\nwhen = SELECT 0");
  sql(save, `UPDATE cue SET condition = 'SELECT iif(tick > 70, "yes", "no") = ''yes'' FROM world'`);
  const { stderr } = await borough("run", save, "--ticks", 200);
  assert.equal(stderr.match(/event 'old': this town goes on reading it as text.*: yes/g).length, 1);
  assert.equal(stderr.match(/event 'too': this town goes on/g).length, 1);
  assert.deepEqual(cuesDone(save), [
    ["old", 120],
    ["too", 120],
  ]);
});
