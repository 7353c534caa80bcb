// The subcommands, on stopped saves.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, readdirSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import {
  assertRefused,
  borough,
  boroughJson,
  found,
  scratch,
  serverProgram,
  sql,
  sqlValue,
  start,
  until,
} from "./support/programs.mjs";

test("N ticks, a save, a load and N more give the hash of 2N", async (t) => {
  const [broken, unbroken] = [
    await found(t, "--population", 2000),
    await found(t, "--population", 2000),
  ];
  await boroughJson("run", broken, "--ticks", 900, "--threads", 1);
  assert.ok(sqlValue(broken, "SELECT count(*) FROM vehicle") > 0, "the save holds traffic");
  const second = await boroughJson("run", broken, "--ticks", 900, "--threads", 4);
  const whole = await boroughJson("run", unbroken, "--ticks", 1800);
  assert.deepEqual([second.tick, second.hash], [1800, whole.hash]);
  assert.equal((await boroughJson("check", broken)).hash, whole.hash);
  assert.deepEqual(readdirSync(dirname(broken)), ["town.db"]);

  const other = await found(t, "--population", 2000, "--seed", 2);
  assert.notEqual((await boroughJson("run", other, "--ticks", 1800)).hash, whole.hash);
});

test("run --days stops at midnight, and every day gets a row", async (t) => {
  const save = await found(t, "--population", 1000);
  const run = await boroughJson("run", save, "--days", 2);
  assert.equal(run.tick, 14400 * 1.75);
  assert.ok(run.trips > 100 && run.vehicle_steps > run.trips);
  assert.equal(run.arrived, run.trips);
  const speed = run.mean_route_m / run.mean_travel_s;
  assert.ok(speed > 3 && speed < 17, `${speed} m/s`);
  assert.equal(sqlValue(save, "SELECT sum(trips) FROM daily"), run.trips);

  sql(save, "UPDATE rule SET value = '24' WHERE key = 'day_ticks'");
  await boroughJson("run", save, "--days", 70);
  const last = await boroughJson("run", save, "--days", 70);
  const days = sql(save, "SELECT day, population, hash FROM daily ORDER BY day");
  assert.deepEqual(
    days.map((row) => row.day),
    [...Array(142).keys()],
  );
  assert.deepEqual(days.at(-1), { day: 141, population: last.population, hash: last.hash });
});

test("the save has its fixed names, with strict tables and sound references", async (t) => {
  const save = await found(t);
  await boroughJson("run", save, "--days", 1);
  await boroughJson("apply", save, "chat", "text=hello");
  const fixed = {
    world: "tick, day, seed",
    node: "id, x_m, y_m, osm_id",
    link: "id, from_node, to_node, length_m, oneway, osm_highway",
    building: "id, kind, osm_id",
    person: "id, name, sex, age, health, genome, mother, father",
    person_skill: "person, skill, level",
    process: "id, name",
    company: "id, name",
    school: "id, name",
    employment: "person, company",
    attendance: "person, school",
    daily:
      "day, population, births, deaths, employed, unemployed, pupils, hungry, infected, price_index",
    command_log: "seq, tick, player, command, args",
  };
  for (const [table, columns] of Object.entries(fixed))
    assert.ok(sqlValue(save, `SELECT count(*) FROM (SELECT ${columns} FROM ${table})`) > 0, table);
  assert.deepEqual(sql(save, "PRAGMA foreign_key_check"), []);
  const lax =
    "SELECT name FROM pragma_table_list WHERE type = 'table' AND NOT strict AND name NOT LIKE 'sqlite%'";
  assert.deepEqual(sql(save, lax), []);
  assert.equal(
    sqlValue(save, "SELECT count(*) FROM person_skill WHERE level BETWEEN 1 AND 255"),
    16 * sqlValue(save, "SELECT count(*) FROM person WHERE length(genome) = 16"),
  );
});

test("apply logs what it does, and replay reaches the same hash", async (t) => {
  const save = await found(t);
  await boroughJson("run", save, "--ticks", 700);
  const built = await boroughJson("apply", save, "build_road", "points=-5000,-5000;-5100,-5000");
  assert.deepEqual([built.ok, built.error], [true, null]);
  await boroughJson("apply", save, "demolish_road", "link=3");
  const refused = await borough("apply", save, "demolish_road", "link=3", "--json");
  assert.equal(refused.status, 1);
  assert.deepEqual(JSON.parse(refused.stdout), {
    ok: false,
    error: "there is no link 3",
    summary: null,
  });
  const { hash } = await boroughJson("run", save, "--days", 1);

  const out = join(dirname(save), "again.db");
  assert.equal((await boroughJson("replay", save, out)).hash, hash);
  assert.equal((await boroughJson("replay", out, `${out}2`)).hash, hash);
  assert.deepEqual(
    sql(out, "SELECT seq, tick, player, command, args ->> 'link' AS link FROM command_log"),
    [
      { seq: 1, tick: 700, player: "host", command: "build_road", link: null },
      { seq: 2, tick: 700, player: "host", command: "demolish_road", link: 3 },
    ],
  );
});

test("new never overwrites, and leaves nothing when it fails", async (t) => {
  const folder = scratch(t);
  const save = join(folder, "town.db");
  writeFileSync(save, "my thesis");
  assertRefused(await borough("new", save), /already exists/);
  assert.equal(readFileSync(save, "utf8"), "my thesis");
  assertRefused(await borough("new", join(folder, "no/such.db")), /No such file or directory/);
  const limited = ['ulimit -f 64; exec "$0" new "$1"', serverProgram, join(folder, "big.db")];
  assertRefused(await start("bash", ["-c", ...limited]).ended, /cannot create .*big\.db/);
  assert.deepEqual(readdirSync(folder), ["town.db"]);
});

test("a file that is no usable save is refused by every command and left alone", async (t) => {
  const good = await found(t);
  const spoilers = {
    "not a Borough save": [
      (path) => writeFileSync(path, ""),
      (path) => writeFileSync(path, "Dear diary,\n".repeat(500)),
      (path) => sql(path, "PRAGMA application_id = 0"),
    ],
    "newer version": [(path) => sql(path, "PRAGMA user_version = 999")],
    damaged: [(path) => truncateSync(path, 100_000), (path) => sql(path, "DROP TABLE stock")],
  };
  for (const [reason, ways] of Object.entries(spoilers)) {
    for (const spoil of ways) {
      const path = join(scratch(t), "bad.db");
      copyFileSync(good, path);
      spoil(path);
      const before = readFileSync(path);
      for (const [name, ...args] of [
        ["check"],
        ["run", "--days", 1],
        ["serve", "--port", 0],
        ["apply", "save"],
      ])
        assertRefused(await borough(name, path, ...args), new RegExp(reason));
      assert.ok(before.equals(readFileSync(path)));
      assert.deepEqual(readdirSync(dirname(path)), ["bad.db"]);
    }
  }
  assertRefused(await borough("serve", `${good}x`), /No such file/);
  assertRefused(await borough("check", dirname(good)), /not a Borough save/);
});

test("check names the table, row and rule that an edit broke", async (t) => {
  const good = await found(t, "--population", 2000);
  await boroughJson("run", good, "--ticks", 900);
  const edits = {
    "UPDATE person SET home = 99999 WHERE id = 5": /person 5, home: there is no building 99999/,
    "UPDATE person SET skill_3 = 0 WHERE id = 6": /person 6, skill: 0 is not from 1 to 255/,
    "UPDATE person SET health = 256 WHERE id = 6": /person 6, health: 256 is not from 0 to 255/,
    "UPDATE person SET genome = x'00' WHERE id = 7": /person 7, genome: is not 16 bytes/,
    "UPDATE link SET kind = 'canal' WHERE id = 2": /link 2, kind: 'canal' is not one of/,
    "UPDATE link SET length_m = length_m + 1 WHERE id = 2": /link 2: length_m is not the distance/,
    "UPDATE building SET footprint = '[1]' WHERE id = 3": /building 3, footprint: is not a JSON/,
    "UPDATE vehicle SET route = json_insert(route, '$[#]', 99999)": /vehicle \d+: its route/,
    "DELETE FROM vehicle WHERE shipment IS NULL": /person \d+: their activity does not match/,
    "DELETE FROM stock WHERE id = 1": /company \d+: lacks a stock row/,
    "DELETE FROM world": /must have one row/,
    "UPDATE rule SET value = 'x' WHERE key = 'gap_m'":
      /rule \d+: traffic.gap_m: 'x' is not a number/,
  };
  for (const [edit, message] of Object.entries(edits)) {
    const path = join(scratch(t), "edited.db");
    copyFileSync(good, path);
    sql(path, edit);
    assertRefused(await borough("check", path), message);
  }
  sql(good, "UPDATE person SET name = 'Robert''); DROP TABLE person;--', age = 30 WHERE id = 1");
  await boroughJson("run", good, "--ticks", 10);
  assert.match(sqlValue(good, "SELECT name FROM person WHERE id = 1"), /^Robert'\); DROP/);
});

test("wrong usage exits 2, and help exits 0", async () => {
  const wrong = [
    [],
    ["frobnicate"],
    ["new"],
    ["new", "a", "b"],
    ["new", "a", "--population", "-1"],
    ["new", "a", "--seed", "1x"],
    ["serve", "a", "--prot", 1],
    ["run", "a"],
    ["run", "a", "--days", 1, "--ticks", 1],
    ["apply", "a", "chat", "hello"],
  ];
  for (const args of wrong) {
    const { status, stdout, stderr } = await borough(...args);
    assert.deepEqual([status, stdout], [2, ""], args.join(" "));
    assert.notEqual(stderr, "");
  }
  const help = await borough("apply", "--help");
  assert.equal(help.status, 0);
  assert.match(help.stdout, /build_road points=/);
});

test("a long run shows progress, and saves when interrupted", async (t) => {
  const save = await found(t);
  const run = start(serverProgram, ["run", save, "--days", 1000000]);
  await until("progress", () => /Running: \d+%/.test(run.stderr));
  run.child.kill("SIGINT");
  const { status, stderr } = await run.ended;
  assert.equal(status, 1);
  assert.equal(
    (await boroughJson("check", save)).tick,
    Number(/saved at tick (\d+)/.exec(stderr)[1]),
  );
});
