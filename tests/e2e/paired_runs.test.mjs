// What `what-if` and `compare` say of travel, and how sure they are.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertRefused, borough, boroughJson, fastJson, sql } from "./support/programs.mjs";
import { files, riverTown } from "./support/sketch.mjs";

const CLOSE = 'close_road street="Town Bridge" who=motor until=23:59';
const JUDGED = ["better", "worse", "higher", "lower"];

const effectsOf = ({ columns, rows }) =>
  rows.map((row) => Object.fromEntries(columns.map((name, i) => [name, row[i]])));
const effect = (table, name) => effectsOf(table).find(({ measure }) => measure === name);

test("paired runs", async (t) => {
  const { folder, map, save } = files(t, riverTown("Town Bridge"));
  const rules = ["--set", "clock.day_ticks=7200", "--set", "district.count=2"];
  await fastJson("new", save, "--map", map, "--population", 300, "--study", ...rules);
  const linkOf = (name) => sql(save, `SELECT id FROM link WHERE name = '${name}'`)[0].id;
  const [near, far] = ["Town Bridge", "Far Bridge"].map(linkOf);
  const closed = await fastJson("what-if", save, CLOSE, "--threads", 1);

  await t.test("a closed bridge sends traffic the long way round", () => {
    assert.deepEqual([closed.days, closed.runs], [1, 5]);
    for (const measure of ["driven", "emissions"])
      assert.equal(effect(closed, measure).verdict, "worse", measure);
    const volumes = new Map(closed.volumes);
    assert.ok(volumes.get(near) < 0 && volumes.get(far) > -volumes.get(near) / 2);
    const costs = effectsOf(closed).filter(({ measure }) => measure.endsWith("travel cost"));
    assert.ok(costs.some(({ verdict }) => verdict === "worse"));
    assert.ok(costs.every(({ verdict }) => verdict !== "better"));
    const sections = new Set(effectsOf(closed).map(({ section }) => section));
    assert.deepEqual([...sections], ["town", "travel", "district", "age", "income"]);
  });

  await t.test("exactly what lies beyond its interval is judged", () => {
    const effects = effectsOf(closed);
    assert.ok(effects.some(({ verdict }) => verdict === "unclear"));
    for (const { measure, difference, margin, verdict } of effects)
      assert.equal(JUDGED.includes(verdict), Math.abs(difference) > margin, measure);
  });

  await t.test("fewer than five pairs give no verdict, and no map", async () => {
    const few = await fastJson("what-if", save, CLOSE, "--runs", 2);
    assert.ok(effectsOf(few).every(({ verdict }) => !JUDGED.includes(verdict)));
    assert.deepEqual(few.volumes, []);
  });

  await t.test("comparing a fork says the same, on any number of threads", async () => {
    const [fork, report, changes] = ["closed.db", "report.html", "changes.geojson"].map((name) =>
      join(folder, name),
    );
    await fastJson("fork", save, fork, "--do", CLOSE);
    const options = ["--out", report, "--map", changes, "--threads", 2];
    const { ahead } = await fastJson("compare", save, fork, ...options);
    assert.deepEqual([ahead.rows, ahead.volumes], [closed.rows, closed.volumes]);
    assert.match(readFileSync(report, "utf8"), /data:image\/png[^]*By income/);
    const mapped = JSON.parse(readFileSync(changes, "utf8"))
      .features.filter(({ properties }) => properties.vehicles_change)
      .map(({ properties }) => [properties.row_id, properties.vehicles_change]);
    assert.deepEqual(new Map(mapped), new Map(closed.volumes));
    assertRefused(await borough("what-if", save, CLOSE, "--map", changes), /already exists/);
  });

  await t.test("the pieces of a link that is cut gain no traffic by it", async () => {
    const limit = 'set_limit between="-50,-300;50,-300" street="Town Bridge" kmh=45';
    const { volumes } = await fastJson("what-if", save, limit);
    const before = -new Map(closed.volumes).get(near);
    assert.ok(volumes.every(([, change]) => Math.abs(change) < before / 4));
  });

  await t.test("one pair's figures are those of the town's own records", async () => {
    const one = await boroughJson("what-if", save, "chat text=hello", "--runs", 1);
    await fastJson("run", save, "--days", 1);
    const [recorded] = sql(
      save,
      `SELECT count(person) AS journeys, total(duration_s * (person > 0)) / 3600 AS travelled,
        total(person IS NULL) AS "outsiders' journeys",
        total(co2_g) / 1000 AS emissions,
        100 * total(person AND mode = 'car') / count(person) AS "car share",
        (SELECT total(vehicles * length_m) / 1000 FROM link_hour JOIN link ON link.id = link) AS driven
      FROM journey`,
    );
    for (const [measure, value] of Object.entries(recorded)) {
      const { without, margin, verdict } = effect(one, measure);
      assert.ok(value > 0 && Math.abs(without - value) < 0.06, `${measure}: ${without}, ${value}`);
      assert.deepEqual([margin, verdict], [null, "same"]);
    }
  });
});
