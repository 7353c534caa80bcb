// Towns that a release wrote open whole, whatever happens on the way.
import assert from "node:assert/strict";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Client, keyOf } from "./support/client.mjs";
import { filesOf } from "./support/faults.mjs";
import {
  OLD_TOWNS,
  assertFacts,
  backupsOf,
  formatOf,
  linkAt,
  oldTown,
  schemaOf,
  twin,
} from "./support/old_saves.mjs";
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
} from "./support/programs.mjs";

const OBSERVER = 0;

/** Returns what it says. */
async function upgrade(save) {
  const { status, stderr } = await borough("run", save, "--ticks", 0);
  assert.equal(status, 0, stderr);
  return stderr;
}

/** What an upgrade changes on purpose. */
const REWRITTEN = {
  snapshot: "*",
  id_sequence: "*",
  rule: ["id"],
  flow: ["id"],
  relic: ["was", "became"],
  vehicle: ["road_tick"],
  person: ["until_tick", "errand", "errand_place"],
};

/** The rules that move to a new default, if a town still has the old one. */
const NEW_DEFAULTS = {
  "work.largest_company": "40",
  "work.learning_per_year": "0.02",
  "work.apprenticeship_per_year": "0.03",
  "school.college.target_level": "240",
  "district.least_reserve": "20000",
  "district.credit_days": "2",
  "district.reserve_days": "4",
  "price.road_labour_days_per_m2": "0.003",
};

/** Asserts that each row of the old save is in the new one, in every column that it had. */
function assertWhole(old, save) {
  const renewed = Object.entries(NEW_DEFAULTS).map(([name, value]) => `'${name}=${value}'`);
  const kept = { rule: `section || '.' || key || '=' || value NOT IN (${renewed})` };
  const columns = sql(
    old,
    `SELECT t.name AS tab, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
     WHERE t.type = 'table' AND t.name NOT GLOB 'start_*'`,
  ).filter(({ tab, name }) => REWRITTEN[tab] !== "*" && !REWRITTEN[tab]?.includes(name));
  const losses = [...new Set(columns.map(({ tab }) => tab))].map((table) => {
    const names = columns.filter(({ tab }) => tab === table).map(({ name }) => name);
    return `SELECT '${table}' AS tab, count(*) AS lost FROM
      (SELECT ${names} FROM old.${table} WHERE ${kept[table] ?? true}
       EXCEPT SELECT ${names} FROM main.${table})`;
  });
  losses.push(`SELECT 'next ids', count(*) FROM old.id_sequence o JOIN id_sequence n USING (name)
    WHERE n.next_id < o.next_id`);
  assert.ok(losses.length > 60);
  const query = `ATTACH '${old}' AS old; SELECT * FROM (${losses.join(" UNION ALL ")}) WHERE lost`;
  assert.deepEqual(sql(save, query), []);
}

test("each town of format 1 opens whole, is backed up, lives on and replays", async (t) => {
  const schema = schemaOf(await found(t, "--population", 50));
  assert.deepEqual(
    schema.map(({ name }) => name).filter((name) => name.startsWith("start")),
    ["start"],
  );
  for (const name of OLD_TOWNS) {
    await t.test(name, async () => {
      const { save, facts } = oldTown(t, name);
      const old = twin(t, save);
      const said = await upgrade(save);
      assert.match(said, /upgraded \S+town.db from format 1; it is kept as it was in \S+\.db\n/);
      assert.match(said, /new rule history.chat_lines = 10000\n/);
      assert.deepEqual(readdirSync(dirname(save)), ["facts.json", "town.db", "town.db.backups"]);
      assert.deepEqual([formatOf(save), schemaOf(save)], [2, schema]);
      assertFacts(save, facts);
      if (name !== "killed") assertWhole(old, save);

      const [backup, ...others] = backupsOf(save);
      assert.deepEqual([formatOf(backup), statSync(backup).mode & 0o777, others], [1, 0o600, []]);
      assert.deepEqual(schemaOf(backup), schemaOf(old));
      assertWhole(old, backup);
      assert.equal((await fastJson("check", backup)).hash, (await fastJson("check", save)).hash);

      const later = await fastJson("run", save, "--days", 3);
      assert.ok(later.population >= sqlValue(old, "SELECT count(*) FROM person") * 0.9);
      const replay = await fastJson("replay", save);
      assert.equal(replay.hash, later.hash);
      assert.equal(replay.from_tick, facts.tick);
      assert.match(
        replay.restart,
        /another version of the simulation \(1\)|upgraded from format 1/,
      );
      assert.equal(backupsOf(save).length, 1);
    });
  }
});

test("a rule moves to its new default only if it was left at the old one", async (t) => {
  const values = (save) =>
    sql(
      save,
      `SELECT value FROM rule WHERE section || '.' || key IN ('${Object.keys(NEW_DEFAULTS).join("', '")}')
       ORDER BY section, key`,
    ).map(({ value }) => value);
  const [usual, own] = [oldTown(t, "founded").save, oldTown(t, "founded").save];
  sql(own, "UPDATE rule SET value = '0.07' WHERE section = 'work' AND key = 'learning_per_year'");
  await Promise.all([upgrade(usual), upgrade(own)]);
  assert.deepEqual(values(usual), values(await found(t, "--population", 0)));
  assert.ok(values(own).includes("0.07"));
});

test("commands that only read leave an old save as it is", async (t) => {
  const { save, facts } = oldTown(t, "killed");
  const [before, out] = [filesOf(save), scratch(t)];
  const { hash, tick } = await boroughJson("check", save);
  assert.equal(tick, facts.tick);
  const lanes = "SELECT name FROM link WHERE name LIKE '%st Lane' ORDER BY id";
  assert.deepEqual((await boroughJson("sql", save, lanes)).rows, [["First Lane"], ["Last Lane"]]);
  for (const command of ["backup", "replay", "fork"]) {
    const copy = join(out, `${command}.db`);
    await fastJson(command, save, copy);
    assert.deepEqual([formatOf(copy), (await fastJson("replay", copy)).hash], [2, hash]);
  }
  assertFacts(join(out, "backup.db"), facts);
  await fastJson("export", save, join(out, "map.svg"));
  await fastJson("apply", save, "deeds");
  assert.deepEqual(filesOf(save), before);
  assert.equal((await fastJson("run", save, "--ticks", 0)).hash, hash);
});

test("links, keys, bans and receipts hold, from the save or from its journal", async (t) => {
  for (const name of ["access", "killed"]) {
    const { save, facts } = oldTown(t, name);
    const server = await serve(t, save, "--speed", 0);
    const link = (kind) => linkAt(server, facts.links[kind]);
    const host = await Client.join(t, link("host"), "host");
    assert.match(await host.must("links"), /Grandmother's ✓/);
    assert.equal((await Client.join(t, link("observer"), "Eve")).joined.role, OBSERVER);
    assert.equal((await Client.join(t, link("invite"), "Dan")).joined.role, OBSERVER);
    assert.match((await Client.turnedAway(t, link("revoked"), "Fay")).reason, /revoked/);
    assert.match((await Client.turnedAway(t, link("invite"), "Bob")).reason, /banned/);
    const cat = await Client.join(t, link("invite"), "Cat");
    assert.match((await cat.command("chat", { text: "hello" })).error, /muted/);
    assert.equal((await Client.greet(t, link("invite"), "Ann", keyOf("Zed"))).joined.ok, false);

    const ann = (await Client.join(t, link("invite"), "Ann")).visit("Ann's first visit");
    await ann.must("take_district");
    await server.stop();
    const taken = "SELECT count(*) FROM command_log WHERE command = 'take_district'";
    assert.equal(sqlValue(save, taken), 1);
  }
});

test("what was open to undo and redo still is", async (t) => {
  const { save, facts } = oldTown(t, "undo");
  const { building } = JSON.parse(facts.commands[1].args);
  const server = await serve(t, save, "--speed", 0);
  const ann = await Client.join(t, linkAt(server, facts.links.invite), "Ann");
  const state = `SELECT (SELECT group_concat(name) FROM link WHERE name IN
      ('Open Lane', 'Undone Lane')) AS lanes,
    (SELECT count(*) > 0 FROM link WHERE speed_limit_kmh = 17) AS limited,
    (SELECT count(*) FROM building WHERE id = ${building}) AS standing`;
  const now = async () => (await ann.must("save"), sql(save, state)[0]);
  await ann.must("redo");
  assert.deepEqual(await now(), { lanes: "Open Lane,Undone Lane", limited: 1, standing: 0 });
  for (let left = 4; left > 0; left--) await ann.must("undo");
  assert.deepEqual(await now(), { lanes: null, limited: 0, standing: 1 });
  await server.stop();
  await fastJson("replay", save);
});

test("a season that was running comes to its end, beside the last one's table", async (t) => {
  const { save } = oldTown(t, "season");
  await fastJson("run", save, "--days", 3);
  assert.deepEqual(
    sql(save, "SELECT count(*) AS n, max(stewards) AS who FROM standing GROUP BY season"),
    [
      { n: 4, who: null },
      { n: 4, who: "Ann" },
    ],
  );
});

test("a journalled command that no longer applies is reported, and the rest go on", async (t) => {
  const { save, facts } = oldTown(t, "killed");
  const [road, ...later] = facts.commands.slice(1);
  const next = later.at(-1);
  sql(
    `${save}.commands`,
    `UPDATE command_log SET args = json_set(args, '$.style', 'gone') WHERE seq = ${road.seq};
     INSERT INTO command_log VALUES (${next.seq + 1}, ${next.tick}, 'Ann', 'undo', '{}'),
       (${next.seq + 2}, ${next.tick}, 'Cat', 'abolished', '{}'),
       (${next.seq + 3}, ${next.tick}, 'Dan', 'chat', '{"text": "the last"}')`,
  );
  const fork = join(scratch(t), "fork.db");
  await fastJson("fork", save, fork);
  const said = await upgrade(save);
  assert.match(said, /Ann's command 2 \(build_road\) cannot be repeated: .*gone/);
  assert.match(said, /Ann's command \d+ \(undo\) is left out/);
  assert.match(said, /Cat's command \d+ \(abolished\) cannot be repeated/);
  for (const town of [save, fork]) {
    assert.deepEqual(sql(town, "SELECT name FROM link WHERE name LIKE '%st Lane'"), [
      { name: "Last Lane" },
    ]);
    assert.equal(sqlValue(town, "SELECT text FROM chat ORDER BY id DESC"), "the last");
    assert.equal(sqlValue(town, "SELECT count(*) FROM command_log"), next.seq + 3);
    assert.equal(sqlValue(town, "SELECT count(*) FROM news WHERE text LIKE 'After the re%'"), 3);
    const { hash } = await fastJson("run", town, "--days", 1);
    const replay = await fastJson("replay", town);
    assert.deepEqual([replay.hash, replay.from_tick], [hash, facts.tick]);
  }
});

test("a journalled undo or revert does what it did when it was acknowledged", async (t) => {
  const recovered = async (...commands) => {
    const { save, facts } = oldTown(t, "killed");
    const { seq, tick } = facts.commands.at(-1);
    const rows = commands.map((command, i) => `(${seq + 1 + i}, ${tick}, ${command})`);
    sql(`${save}.commands`, `INSERT INTO command_log VALUES ${rows}`);
    assert.doesNotMatch(await upgrade(save), /cannot be repeated/);
    const lanes = "SELECT group_concat(name) FROM link WHERE name LIKE '%st Lane'";
    return sql(save, `SELECT (${lanes}) AS lanes, tax_percent AS tax FROM district`)[0];
  };
  const tax = `'Ann', 'set_tax', '{"district": 0, "percent": 35}'`;
  assert.deepEqual(await recovered(tax, `'Ann', 'undo', '{}'`), { lanes: "First Lane", tax: 35 });
  assert.deepEqual(await recovered(tax, `'host', 'revert', '{"name": "Ann", "from_deed": 0}'`), {
    lanes: null,
    tax: 35,
  });
});

test("a town that was left paused stays so, and a banned steward governs no more", async (t) => {
  const clockAfter = async (name, edit) => {
    const { save } = oldTown(t, name);
    if (edit) sql(save, edit);
    await (await serve(t, save)).stop();
    const stewards = "SELECT count(*) FROM steward";
    return Object.values(sql(save, `SELECT paused, ticks_per_s, (${stewards}) FROM setting`)[0]);
  };
  const paused = `INSERT INTO command_log VALUES (2, 0, 'host', 'set_speed', '{"ticks_per_s": 2}'),
    (3, 0, 'host', 'pause', '{}');`;
  assert.deepEqual(await clockAfter("killed"), [1, 1000, 1]);
  assert.deepEqual(await clockAfter("access", paused), [1, 2, 1]);
  assert.deepEqual(await clockAfter("access", "UPDATE player SET banned = 1"), [0, 10, 0]);
  // The release ran a paused town again when it was restarted.
  assert.deepEqual(
    await clockAfter("season", paused.replace("2, 0", "92, 0").replace("3, 0", "93, 0")),
    [0, 10, 1],
  );
});

test("a town keeps its own rules and ids, and gains what it has never heard of", async (t) => {
  // The town is made one from before repairs, garages, flu, grants, parks and avenues.
  const before = `
    DELETE FROM rule WHERE key IN ('spoils_per_day', 'park_reach_m') OR section IN
      ('good.repairs', 'process.garage', 'disease.flu', 'style.avenue', 'building.park');
    DELETE FROM good WHERE name = 'repairs'; UPDATE good SET id = id - 1 WHERE name = 'beer';
    DELETE FROM disease WHERE name = 'flu'; UPDATE disease SET id = 1;
    UPDATE strain SET disease = 1;
    CREATE TEMP TABLE garage AS SELECT id FROM process WHERE name = 'garage';
    CREATE TEMP TABLE gone AS SELECT id FROM company WHERE process IN garage;
    UPDATE world SET money_cents = money_cents - (SELECT total(cash_cents) FROM company WHERE id IN gone);
    UPDATE person SET company = NULL WHERE company IN gone;
    DELETE FROM stock WHERE company IN gone; DELETE FROM company WHERE id IN gone;
    DELETE FROM process_skill WHERE process IN garage; DELETE FROM process WHERE id IN garage;
    UPDATE process SET id = id - 1 WHERE id > (SELECT id FROM garage);
    UPDATE process_skill SET process = process - 1 WHERE process > (SELECT id FROM garage);
    UPDATE company SET process = process - 1 WHERE process > (SELECT id FROM garage);
    UPDATE stock SET good = 20 WHERE good = 21; UPDATE shipment SET good = 20 WHERE good = 21;
    UPDATE household SET lacks = NULL;
    UPDATE id_sequence SET next_id = next_id - 1 WHERE name IN ('good', 'process', 'disease');
    DELETE FROM style WHERE name = 'avenue'; DELETE FROM demand WHERE kind = 'park';
    DELETE FROM flow WHERE category = 'grants'; UPDATE flow SET id = id - 1 WHERE district;
    UPDATE id_sequence SET next_id = (SELECT max(id) + 1 FROM flow) WHERE name = 'flow';
    UPDATE id_sequence SET next_id = next_id - 1 WHERE name = 'demand';`;
  const rule = (save, name) =>
    sql(save, `SELECT value FROM rule WHERE section || '.' || key = '${name}'`)[0]?.value;

  await t.test("by name", async () => {
    const { save } = oldTown(t, "rules");
    // A section of the town's own, under the name of a default.
    sql(save, `${before} DELETE FROM rule WHERE section = 'good.cheese' AND key = 'food'`);
    const old = twin(t, save);
    const said = await upgrade(save);
    for (const line of [
      ...["good.repairs", "process.garage", "disease.flu", "style.avenue"].map(
        (section) => `new rules [${section}]`,
      ),
      "new rule good.bread.spoils_per_day = 0.02",
      "new rule land.park_reach_m = 450",
      "new rule building.park.width_m = 44",
    ])
      assert.equal(said.split(`borough: ${line}\n`).length, 2, `${line} in ${said}`);
    assertWhole(old, save);
    assert.deepEqual(
      ["work.until_years", "port.import_share", "good.cheese.food"].map((name) => rule(save, name)),
      ["67", "0.4", undefined],
    );
    const price = "SELECT world_price_cents FROM good WHERE name = 'repairs'";
    assert.equal(sqlValue(save, price), sqlValue(oldTown(t, "rules").save, price));
    assert.equal(sqlValue(save, "SELECT count(*) FROM style WHERE name = 'avenue'"), 1);

    await fastJson("apply", save, "start_outbreak", "disease=flu", "cases=3");
    await fastJson("apply", save, "set_rule", "rule=good.repairs.wanted_per_day", "value=0.5");
    const { hash } = await fastJson("run", save, "--days", 20);
    const trades = "SELECT DISTINCT p.name FROM company c JOIN process p ON p.id = c.process";
    const names = sql(save, trades).map(({ name }) => name);
    assert.ok(names.includes("garage") && names.includes("brewery"), `${names}`);
    assert.equal((await fastJson("replay", save)).hash, hash);
  });

  await t.test("but for a trade whose skill it lacks", async () => {
    const { save } = oldTown(t, "rules");
    sql(
      save,
      `${before} UPDATE rule SET value = replace(value, 'driving', 'sailing');
       UPDATE skill SET name = 'sailing' WHERE name = 'driving'`,
    );
    const said = await upgrade(save);
    assert.match(said, /\[process.garage\] do not fit .* there is no skill 'driving'/);
    assert.match(said, /\[good.repairs\] do not fit .* no process makes it/);
    assert.match(said, /new rules \[disease.flu\]\n/);
    assert.equal(rule(save, "process.garage.title"), undefined);
    await fastJson("run", save, "--days", 1);
  });
});

test("what a user has added to the schema stays", async (t) => {
  const { save } = oldTown(t, "stopped");
  sql(
    save,
    `CREATE TABLE notes (text); INSERT INTO notes VALUES ('mine');
     CREATE VIEW sizes AS SELECT population, "my note" FROM daily, worker LIMIT 1;
     ALTER TABLE daily ADD COLUMN "my note" TEXT; UPDATE daily SET "my note" = 'a fine day';
     CREATE INDEX by_births ON daily (births)`,
  );
  await fastJson("run", save, "--days", 1);
  assert.equal(sqlValue(save, "SELECT text FROM notes"), "mine");
  assert.equal(sqlValue(save, `SELECT "my note" FROM sizes`), "a fine day");
  assert.equal(sqlValue(save, "SELECT count(*) FROM daily INDEXED BY by_births"), 6);
});

test("an upgrade that cannot be made says why, and changes nothing", async (t) => {
  for (const [edit, reason] of [
    ["CREATE TABLE start (mine)", /cannot be upgraded from format 1.*start already exists/],
    ["DELETE FROM id_sequence WHERE name = 'news'", /needs the name of your table news/],
    ["UPDATE person SET home = 99999 WHERE id = 5", /is damaged: person 5, home/],
    ["UPDATE rule SET value = 'soon' WHERE key = 'until_years'", /damaged: rule \d+/],
    ["PRAGMA user_version = 3", /newer version of Borough \(format 3; this one reads 2\)/],
  ]) {
    const { save } = oldTown(t, "access");
    sql(save, edit);
    const before = filesOf(save);
    assertRefused(await borough("run", save, "--ticks", 0), reason);
    assert.deepEqual(filesOf(save), before);
  }

  const { save } = oldTown(t, "killed");
  writeFileSync(`${save}.backups`, "in the way");
  const before = filesOf(save);
  assert.match((await borough("run", save, "--ticks", 0)).stderr, /cannot upgrade .*directory/);
  assert.deepEqual(filesOf(save), before);

  sql(`${save}.commands`, "PRAGMA user_version = 3");
  assertRefused(await borough("run", save, "--ticks", 0), /journal .* newer version .*format 3/);
});
