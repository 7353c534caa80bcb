// Where a day is a true day, a new town's weekdays are alike.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { fastJson, needsSharedData, scratch, sharedData, sql } from "./support/programs.mjs";

const [DAYS, WEEKDAYS] = process.env.BOROUGH_LONG_TESTS ? [28, 20] : [5, 5];

test("a new town's trips and jobless hold steady from day to day", needsSharedData, async (t) => {
  const save = join(scratch(t), "town.db");
  const rules = [
    "clock.days_per_year=365",
    "clock.day_ticks=172800",
    "shocks.enabled=no",
    "through.scale=0",
    "mapped_lines.run=no",
  ];
  await fastJson(
    ...["new", save, "--map", join(sharedData, "osm/bad-hersfeld.osm.pbf"), "--population", 3000],
    ...rules.flatMap((rule) => ["--set", rule]),
  );
  await fastJson("run", save, "--days", DAYS);
  const days = sql(
    save,
    `SELECT sum(journeys) AS trips, 100.0 * unemployed / (employed + unemployed) AS jobless
     FROM daily JOIN journey_day USING (day) WHERE district AND day % 7 < 5 GROUP BY day`,
  );
  const mean = days.reduce((sum, day) => sum + day.trips, 0) / days.length;
  assert.equal(days.length, WEEKDAYS);
  for (const { trips, jobless } of days) {
    assert.ok(Math.abs(trips / mean - 1) < 0.03, JSON.stringify(days));
    assert.ok(Math.abs(jobless - days[0].jobless) < 1, JSON.stringify(days));
  }
});
