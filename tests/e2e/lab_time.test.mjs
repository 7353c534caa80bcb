// Replay, forks, comparison and editing by hand.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import {
  assertRefused,
  borough,
  boroughJson,
  fastJson,
  found,
  scratch,
  serve,
  sql,
  sqlValue,
  until,
} from "./support/programs.mjs";

const DAY = 2400;
const FIRST_MIDNIGHT = (DAY * 3) / 4;
const shortDays = ["--population", 150, "--set", `clock.day_ticks=${DAY}`];
const farRoad = (y) => `5000,${y};5050,${y}`;

test("a town's past", async (t) => {
  const save = await found(t, ...shortDays);
  const beside = (name) => join(dirname(save), name);
  const copy = (name) => (copyFileSync(save, beside(name)), beside(name));
  const early = await fastJson("run", save, "--ticks", 500);
  await fastJson("run", save, "--days", 2);
  await fastJson("apply", save, "build_road", `points=${farRoad(5000)}`, "name=<b>Far</b>");
  const end = await fastJson("run", save, "--days", 1);

  await t.test("replays to any tick, checking each day", async () => {
    const whole = await boroughJson("replay", save);
    assert.deepEqual([whole.hash, whole.days_checked, whole.restart], [end.hash, 3, null]);
    assert.equal(
      (await fastJson("replay", save, beside("500.db"), "--tick", 500)).hash,
      early.hash,
    );
    assert.equal((await fastJson("check", beside("500.db"))).hash, early.hash);
    assertRefused(await borough("replay", save, "--day", 9), /only reached day 3/);
  });

  await t.test("a replay that differs names the first tick and table", async () => {
    const path = copy("log.db");
    sql(path, "UPDATE command_log SET args = json_set(args, '$.name', 'Other')");
    assertRefused(
      await borough("replay", path, beside("never.db")),
      new RegExp(
        `tick ${FIRST_MIDNIGHT + 2 * DAY} .*tables? .*link.*tick ${FIRST_MIDNIGHT + DAY}$`,
      ),
    );
    assert.ok(!existsSync(beside("never.db")));
    assert.notEqual((await fastJson("replay", path, "--unchecked")).hash, end.hash);
    sql(path, "UPDATE daily SET hash = 'wrong' WHERE day = 0");
    assertRefused(await borough("replay", path), new RegExp(`tick ${FIRST_MIDNIGHT} .*daily`));
  });

  for (const [name, edit, reason] of [
    ["edited.db", "UPDATE person SET health = 77", /edited by hand at tick \d+, in table person$/],
    ["older.db", "UPDATE snapshot SET simulation_version = 0", /another version/],
  ]) {
    await t.test(`${name} says so, and replays from that point`, async () => {
      const path = copy(name);
      sql(path, edit);
      assert.match((await fastJson("check", path)).restart, reason);
      assert.equal((await fastJson("replay", path)).from_tick, end.tick);
      assert.match((await borough("apply", path, "chat", "text=hi")).stderr, /later point/);
      const { hash } = await fastJson("run", path, "--days", 1);
      const again = await boroughJson("replay", path, `${path}2`);
      assert.deepEqual([again.hash, again.from_tick, again.days_checked], [hash, end.tick, 1]);
      assert.match(again.restart, reason);
      for (const table of ["daily", "command_log", "life_event"])
        assert.deepEqual(
          sql(`${path}2`, `SELECT * FROM ${table}`),
          sql(path, `SELECT * FROM ${table}`),
        );
      assert.equal((await fastJson("replay", `${path}2`)).hash, hash);
      assertRefused(await borough("fork", path, `${path}3`, "--day", 1), /cannot go back/);
    });
  }

  await t.test("a fork with no change stays identical", async () => {
    const fork = beside("same.db");
    assert.equal((await fastJson("fork", save, fork, "--day", 1, "--catch-up")).hash, end.hash);
    const result = await boroughJson(
      "compare",
      save,
      fork,
      "--runs",
      0,
      "--out",
      beside("same.html"),
    );
    assert.deepEqual([result.identical, result.people, result.parting_day], [true, [], null]);
  });

  await t.test("a fork with changes replays, and its report says what differs", async () => {
    const fork = beside("<taxed>.db");
    const changes = ["--do", "set_tax district=1 percent=80", "--set", "life.illness_per_day=0.5"];
    const forked = await boroughJson("fork", save, fork, "--day", 1, ...changes);
    assert.equal(forked.tick, FIRST_MIDNIGHT);
    const { hash } = await fastJson("run", fork, "--days", 2);
    assert.equal((await fastJson("replay", fork)).hash, hash);

    const result = await boroughJson(
      "compare",
      save,
      fork,
      "--runs",
      0,
      "--out",
      beside("report.html"),
    );
    assert.deepEqual([result.identical, result.parting_day], [false, 1]);
    assert.ok(result.figures.happiness[1] < result.figures.happiness[0]);
    assert.equal(result.tables.find(({ name }) => name === "link").only_a, 1);
    const html = readFileSync(beside("report.html"), "utf8");
    assert.ok(html.includes(result.people[0].name) && html.includes("<polyline"));
    assert.doesNotMatch(html, /<taxed>|<b>Far|<script|src=|href=/);
  });

  await t.test("nothing is written over, or left by a refusal", async () => {
    writeFileSync(beside("thesis.html"), "mine");
    assertRefused(
      await borough("compare", save, save, "--out", beside("thesis.html")),
      /not a report/,
    );
    assertRefused(await borough("fork", save, beside("thesis.html")), /already exists/);
    assert.equal(readFileSync(beside("thesis.html"), "utf8"), "mine");
    assertRefused(
      await borough("fork", save, beside("no.db"), "--set", "economy.money=off"),
      /founded/,
    );
    assertRefused(await borough("fork", save, beside("no.db"), "--do", "pause"), /does not change/);
    assert.ok(!existsSync(beside("no.db")));
  });
});

test("a new school differs, at first only in the people whom it reaches", async (t) => {
  const save = await found(t, "--population", 400, "--set", "caretaker.enabled=no");
  const fork = `${save}.school`;
  await fastJson("run", save, "--days", 1);
  const [{ x_m: x, y_m: y }] = sql(save, "SELECT x_m, y_m FROM node ORDER BY x_m DESC LIMIT 1");
  await fastJson("apply", save, "build_road", `points=${x},${y};${x + 150},${y}`);
  await fastJson("fork", save, fork, "--do", `build_building kind=school at=${x + 110},${y + 24}`);
  for (const town of [save, fork]) await fastJson("run", town, "--days", 1);

  const { people, tables } = await fastJson(
    "compare",
    save,
    fork,
    "--runs",
    0,
    "--out",
    `${save}.html`,
  );
  assert.equal(tables.find(({ name }) => name === "school").only_b, 1);
  const school = "(SELECT max(id) FROM school)";
  const reached = sql(
    fork,
    `SELECT id FROM person WHERE school = ${school} OR company = (SELECT company FROM school WHERE id = ${school})`,
  );
  const changed = people.filter(({ differs }) => differs.some((what) => what !== "happiness"));
  assert.ok(reached.length > 0);
  for (const { id } of reached) assert.ok(changed.some(({ b }) => b === id));
  // The other schools teach what is scarce, which depends on who is studying what.
  const pupils = sql(fork, "SELECT id FROM person WHERE school IS NOT NULL").map(({ id }) => id);
  const upset = changed.filter(
    ({ b, differs }) =>
      !pupils.includes(b) || differs.some((what) => !/skills|happiness/.test(what)),
  );
  assert.ok(upset.length < reached.length + 40, `${upset.length} for ${reached.length}`);
  assert.ok(!changed.some(({ differs }) => /partner|children/.test(differs.join())));
});

test("three players and a crash replay to the same hash, and a live town forks", async (t) => {
  const save = await found(t, ...shortDays, "--set", "district.count=1");
  let roads = 0;
  const play = async (server) => {
    const players = await Promise.all(
      ["Ann", "Bo", "Cy"].map((name) => Client.join(t, server.inviteLink, name)),
    );
    for (const player of players) {
      const from = await until("a frame", () => player.tick);
      await until("some ticks", () => player.tick > from + 400);
      await player.must("build_road", { points: farRoad(5000 + 100 * roads++) });
    }
    return players[0];
  };
  const first = await serve(t, save, "--speed", 4000);
  await play(first);
  await first.stop("SIGKILL");
  const second = await serve(t, save, "--speed", 4000);
  await (await play(second)).must("save");

  const fork = `${save}.fork`;
  const forked = await boroughJson("fork", save, fork);
  assert.equal((await fastJson("replay", fork)).hash, forked.hash);
  assert.equal(sqlValue(fork, "SELECT count(*) FROM command_log WHERE command = 'build_road'"), 6);
  for (const table of ["token", "player", "identity", "receipt"])
    assert.equal(sqlValue(fork, `SELECT count(*) FROM ${table}`), 0);
  await fastJson("export", save, `${save}.geojson`);
  assert.doesNotMatch((await second.stop()).stderr, /another program/);

  const replayed = await fastJson("replay", save);
  assert.deepEqual([replayed.hash, replayed.from_tick], [(await fastJson("check", save)).hash, 0]);
  assert.ok(replayed.days_checked > 0);
});

test("the start can be had as a save, and a damaged one is refused by name", async (t) => {
  const save = await found(t);
  const { hash } = await fastJson("check", save);
  await fastJson("apply", save, "chat", "text=at the very first tick");
  await fastJson("run", save, "--ticks", 500);
  const start = join(scratch(t), "start.db");
  await boroughJson("replay", save, start, "--start");
  assert.equal((await fastJson("check", start)).hash, hash);
  assert.equal(sqlValue(start, "SELECT count(*) FROM chat"), 0);

  for (const packed of [
    "NULL",
    "substr(packed, 1, 500)",
    "CAST(substr(packed, 1, 500) || x'00' || substr(packed, 502) AS BLOB)",
    "(SELECT packed FROM start WHERE name = 'link')",
  ]) {
    const damaged = join(scratch(t), "damaged.db");
    copyFileSync(save, damaged);
    sql(damaged, `UPDATE start SET packed = ${packed} WHERE name = 'person'`);
    assertRefused(await borough("replay", damaged), /is damaged: start, person/);
    await fastJson("run", damaged, "--ticks", 1);
  }
});
