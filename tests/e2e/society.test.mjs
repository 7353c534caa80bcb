// Towns left to themselves, and what a player's actions do to them. bench/society has the long runs.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  fastJson,
  scratch,
  needsSharedData,
  sharedData,
  sql,
  sqlValue,
} from "./support/programs.mjs";
import { foundFast, millTownMap, street } from "./support/staging.mjs";

const run = (save, days) => fastJson("run", save, "--days", days, "--threads", 1);
const within = (value, low, high, what) =>
  assert.ok(value >= low && value <= high, `${what}: ${value}`);
const economies = [
  ["with money", []],
  ["without money", ["economy.money=off"]],
];

function assertSteady(save) {
  const [days] = sql(
    save,
    `SELECT min(1.0 * population / peak) AS kept, max(1.0 * hungry / population) AS hungry,
      avg(1.0 * unemployed / (employed + unemployed)) AS jobless, min(price_index) AS cheapest,
      max(price_index) AS dearest, max(1.0 * deaths / population) AS deaths,
      1.0 * sum(opened) / sum(companies) AS opened, 1.0 * sum(closed) / sum(companies) AS closed
    FROM (SELECT *, max(population) OVER (ORDER BY day) AS peak FROM daily) WHERE day > 30`,
  );
  within(days.kept, 0.75, 1, "population against its peak");
  within(days.jobless, 0.02, 0.12, "unemployment");
  within(days.hungry, 0, 0.02, "hunger");
  within(days.cheapest, 0.5, 2, "prices");
  within(days.dearest, 0.5, 2, "prices");
  within(days.deaths, 0, 0.04, "deaths");
  within(days.opened, 0.01, 0.1, "companies opened");
  within(days.closed, 0.01, 0.1, "companies closed");
}

test("a town of 500 keeps steady for a lifetime", async (t) => {
  const save = await foundFast(t, 500);
  await run(save, 90);
  await fastJson("check", save);
  assertSteady(save);

  await t.test("its people and its money add up, day by day", () => {
    const faults = `SELECT count(*) FROM daily d JOIN daily before ON before.day = d.day - 1
      WHERE d.population != before.population + d.births - d.deaths + d.arrivals - d.departures
        OR d.money_cents != before.money_cents + d.outside_cents
        OR d.outside_cents != (SELECT sum(outside_cents) FROM ledger WHERE day = d.day)`;
    assert.equal(sqlValue(save, faults), 0);
  });

  await t.test("everyone who ever lived there has a biography and a family tree", () => {
    assert.equal(
      sqlValue(save, "SELECT count(*) FROM everyone"),
      sqlValue(save, "SELECT next_id - 1 FROM id_sequence WHERE name = 'person'"),
    );
    const generations = `WITH RECURSIVE line(id, depth) AS (SELECT id, 1 FROM person
      UNION SELECT mother, depth + 1 FROM line JOIN everyone USING (id) WHERE mother) SELECT max(depth) FROM line`;
    assert.ok(sqlValue(save, generations) >= 4);
    const events = sql(save, "SELECT DISTINCT kind FROM life_event").map(({ kind }) => kind);
    for (const kind of [
      "born",
      "arrived",
      "enrolled",
      "hired",
      "lost_job",
      "paired",
      "had_child",
      "moved",
      "fell_ill",
      "founded_company",
      "retired",
      "died",
    ])
      assert.ok(events.includes(kind), kind);
  });

  await t.test(
    "the caretaker has laid streets, zoned and opened schools, and homes have grown",
    async () => {
      const founded = join(scratch(t), "founded.db");
      await fastJson("replay", save, founded, "--start");
      const grown = (table, where = "1") => {
        const count = `SELECT count(*) FROM ${table} WHERE ${where}`;
        return sqlValue(save, count) - sqlValue(founded, count);
      };
      assert.ok(grown("person") > 1000 && grown("link") > 10 && grown("school") > 0);
      assert.ok(
        grown("building", "kind = 'clinic'") > 0 && grown("building", "kind = 'apartments'") > 0,
      );
      assert.equal(sqlValue(save, "SELECT count(*) FROM command_log"), 0);
    },
  );
});

test("a town that turns its day in slices, as a city does, keeps steady", async (t) => {
  const save = await foundFast(t, 500, ["clock.residents_per_tick=150"]);
  await run(save, 60);
  assertSteady(save);
});

test("a town without money keeps steady", async (t) => {
  const save = await foundFast(t, 500, ["economy.money=off"]);
  await run(save, 70);
  assertSteady(save);
  assert.equal(sqlValue(save, "SELECT count(*) FROM ledger"), 0);
});

test("Krems keeps steady with its port closed", needsSharedData, async (t) => {
  const save = await foundFast(
    t,
    800,
    ["port.open=no"],
    "--map",
    join(sharedData, "osm/krems.osm"),
  );
  await run(save, 60);
  assertSteady(save);
  assert.equal(sqlValue(save, "SELECT sum(arrivals + departures) FROM daily"), 0);
});

test("real rates give real lifespans", needsSharedData, async (t) => {
  const tables = [
    `life.mortality_table=${sharedData}/demography/us-2017-life-table.csv`,
    `life.fertility_table=${sharedData}/demography/us-2017-fertility.csv`,
  ];
  const save = await foundFast(t, 1000, ["port.open=no", "caretaker.enabled=no", ...tables]);
  await run(save, 60);
  const age = (sex) =>
    sqlValue(save, `SELECT avg(age) + 0.5 FROM departed WHERE fate = 'died' AND sex = '${sex}'`);
  within(age("male"), 73, 79, "men's age at death");
  within(age("female"), 78, 84, "women's age at death");
});

test("history keeps to its budget, dropping old detail first", async (t) => {
  const save = await foundFast(t, 300);
  await run(save, 39);
  const bytes = () =>
    sqlValue(
      save,
      `SELECT sum(pgsize) FROM dbstat WHERE name GLOB '*_year' OR name GLOB '*_event' OR name IN
        ('ledger', 'news', 'former_company', 'delivered', 'incident', 'infection', 'epidemic', 'shock', 'chronicle', 'chronicle_link')`,
    );
  const budget = Math.round(0.93 * bytes());
  await fastJson("apply", save, "set_rule", "rule=history.budget_mb", `value=${budget / 1e6}`);
  await run(save, 1);
  const events = (kinds) =>
    sql(
      save,
      `SELECT min(day) AS first, count(*) AS count FROM life_event WHERE kind IN (${kinds})`,
    )[0];
  assert.ok(events("'hired', 'moved'").first > 5 && events("'hired', 'moved'").count > 0);
  assert.equal(events("'born', 'paired'").first, 0);
  within(bytes(), budget / 2, budget, "bytes of history");
  assert.equal(sqlValue(save, "SELECT count(*) FROM daily"), 40);
});

for (const [economy, rules] of economies) {
  const still = [...rules, "caretaker.enabled=no"];

  test(`${economy}, building starts on newly zoned land within the hour`, async (t) => {
    const save = await foundFast(t, 600, still, "--map", millTownMap(t));
    const [west, east] = street(save, "Row 500")
      .ends.split(";")
      .map((end) => end.split(",").map(Number));
    await fastJson(
      "apply",
      save,
      "build_road",
      `points=${west};${west[0]},${west[1] + 150};${east[0]},${west[1] + 150}`,
    );
    await run(save, 3);
    const zoned = await fastJson(
      "apply",
      save,
      "zone",
      `points=${west[0]},${west[1] + 100}`,
      "use=homes",
    );
    assert.match(zoned.summary, /the town wants now/);
    await fastJson("run", save, "--ticks", 600);
    const sites = sql(save, "SELECT id FROM building WHERE state = 'site'").map(({ id }) => id);
    assert.ok(sites.length > 0);
    await run(save, 4);
    assert.ok(sqlValue(save, `SELECT count(*) FROM person WHERE home IN (${sites})`) > 0);
  });

  test(`${economy}, a school shows in skills on its first day, and in output within 15`, async (t) => {
    // Children's schools: those for young adults cost years of work before they repay them.
    const children = ["school.trade.applying=0", "school.university.applying=0"];
    const without = await foundFast(t, 1500, [...still, ...children]);
    const schools = sql(
      without,
      "SELECT b.id, x_m, y_m FROM school s JOIN building b ON b.id = s.building",
    );
    for (const { id } of schools)
      await fastJson("apply", without, "demolish_building", `building=${id}`);
    const taught = `${without}2`;
    copyFileSync(without, taught);
    for (let count = 0; count < schools.length; count++) await fastJson("apply", taught, "undo");

    const learnt =
      "SELECT avg(level) FROM person_skill s JOIN person p ON p.id = s.person WHERE age BETWEEN 7 AND 17";
    await Promise.all([without, taught].map((save) => run(save, 1)));
    const attained = "SELECT avg(attainment) FROM person WHERE age BETWEEN 7 AND 17";
    const gain = (measure) => sqlValue(taught, measure) - sqlValue(without, measure);
    t.diagnostic(`skills: ${gain(learnt)}; attainment: ${gain(attained)}`);
    assert.ok(gain(attained) > 5);
    // Lessons go to a few subjects, so the mean of all 16 moves less.
    assert.ok(gain(learnt) > 2);
    await Promise.all([without, taught].map((save) => run(save, 14)));
    // For each worker, teachers included: how many are in work goes with the business cycle.
    const output = "SELECT avg(output_cents / employed) FROM daily WHERE day >= 12";
    t.diagnostic(
      `output per worker: ${sqlValue(taught, output) / sqlValue(without, output)} times`,
    );
    assert.ok(sqlValue(taught, output) > 1.03 * sqlValue(without, output));
  });

  test(`${economy}, cutting the road to the mills empties the bakeries, and mending it fills them`, async (t) => {
    const save = await foundFast(t, 600, rules, "--map", millTownMap(t));
    const flour = `SELECT total(amount) / (SELECT count(*) FROM person) FROM stock s JOIN good g ON g.id = s.good
      JOIN company c ON c.id = s.company JOIN process k ON k.id = c.process WHERE k.name = 'bakery' AND g.name = 'flour'`;
    const short =
      "SELECT count(*) FROM household h JOIN good g ON g.id = h.lacks WHERE g.name = 'bread'";
    await run(save, 2);
    const stocked = sqlValue(save, flour);
    assert.ok(stocked > 1 && sqlValue(save, short) === 0);
    const bridge = street(save, "Mill Bridge");
    await fastJson("apply", save, "demolish_road", `link=${bridge.id}`);
    await run(save, 9);
    assert.ok(
      sqlValue(save, flour) < stocked / 8 && sqlValue(save, short) > 20,
      `${sqlValue(save, flour)}`,
    );
    await fastJson("apply", save, "build_road", `points=${bridge.ends}`, "bridge=yes");
    // The farms have shed their hands meanwhile, and hiring takes time.
    await run(save, 18);
    assert.ok(
      sqlValue(save, flour) > 0.3 && sqlValue(save, short) === 0,
      `${sqlValue(save, flour)} of flour, ${sqlValue(save, short)} short`,
    );
  });
}
