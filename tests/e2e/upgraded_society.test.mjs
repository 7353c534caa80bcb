// A town that the first release wrote gains what it lacked, and lives on without a crash.
import assert from "node:assert/strict";
import { test } from "node:test";
import { oldTown } from "./support/old_saves.mjs";
import { fastJson, sql, sqlValue } from "./support/programs.mjs";

const DAYS = 50;

for (const [name, money] of [
  ["aged", true],
  ["aged_moneyless", false],
]) {
  test(`${name}: owners, rents and new trades, and ${DAYS} days of work and food`, async (t) => {
    const { save } = oldTown(t, name);
    const count = (rows) => sqlValue(save, `SELECT count(*) FROM ${rows}`);
    const [before] = sql(save, "SELECT * FROM daily ORDER BY day DESC LIMIT 1");
    const departed = count("departed");
    await fastJson("apply", save, "set_rule", "rule=shocks.enabled", "value=no");

    assert.equal(count("process WHERE name IN ('machine_works', 'pharmacy')"), 2);
    assert.equal(count("departed WHERE cause = 'unknown' AND trade IS NULL"), departed);
    const retired = "person WHERE age BETWEEN 66 AND 80";
    assert.ok(count(`${retired} AND trade`) > 0.8 * count(retired));
    if (money) {
      assert.ok(count("title") > before.households / 4);
      assert.equal(count("building WHERE id IN (SELECT home FROM person) AND rent_cents = 0"), 0);
    }

    await fastJson("run", save, "--days", DAYS);
    await fastJson("check", save);
    const [after] = sql(
      save,
      `SELECT min(population) AS population, min(employed) AS employed,
         max(1.0 * hungry / population) AS hungry,
         avg(1.0 * unemployed / (employed + unemployed)) AS jobless,
         max(1.0 * unemployed / (employed + unemployed)) AS most_jobless
       FROM daily WHERE day > ${before.day}`,
    );
    const figures = JSON.stringify(after);
    assert.ok(after.population > 0.85 * before.population, figures);
    assert.ok(after.employed > 0.7 * before.employed, figures);
    assert.ok(after.jobless < 0.12 && after.most_jobless < 0.25, figures);
    assert.ok(after.hungry < 0.02, figures);
    assert.equal(count("departed WHERE cause = 'unknown'"), departed);
    assert.ok(count("departed WHERE cause = 'age' AND trade") > 100);
    if (money) assert.ok(count("household WHERE rent_cents > 0") > 0);
  });
}
