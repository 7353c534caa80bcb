// The same runs give the same hashes for as long as SIMULATION_VERSION stands. After a change that
// is meant, `PIN_HASHES=1 node --test tests/e2e/pinned_hashes.test.mjs` records the new ones.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fastJson, root, scratch, sqlValue } from "./support/programs.mjs";

const rules = (...settings) => settings.flatMap((setting) => ["--set", setting]);

/** How each town is founded, and then its steps: a number of days, or a command. */
const runs = {
  default: [["--population", 1500, "--seed", 1], 6],
  moneyless: [["--population", 400, "--seed", 2, ...rules("economy.money=off")], 20],
  "true clock": [
    [
      "--population",
      500,
      "--seed",
      3,
      ...rules("clock.day_ticks=172800", "clock.days_per_year=365"),
    ],
    2,
  ],
  "crowded city": [
    ["--population", 3000, ...rules("clock.day_ticks=3600", "clock.residents_per_tick=500")],
    2,
  ],
  played: [
    ["--population", 800, "--seed", 7],
    ["start_season", "days=6", "crisis=blight"],
    ["build_bus_line", "stops=-200,0;200,0"],
    ["set_tax", "district=1", "percent=35"],
    ["start_outbreak", "disease=flu", "cases=10"],
    1,
    ["demolish_road", "link=5"],
    ["undo"],
    ["vaccinate", "district=1"],
    6,
  ],
  scenario: [["--scenario", "bread_shortage"], 3],
};

test("behaviour is what this version of the simulation has pinned", async (t) => {
  const hashes = {};
  let version;
  for (const [name, [options, ...steps]] of Object.entries(runs)) {
    const save = join(scratch(t), "town.db");
    await fastJson("new", save, ...options);
    for (const step of steps) {
      if (Array.isArray(step)) await fastJson("apply", save, ...step);
      else hashes[name] = (await fastJson("run", save, "--days", step, "--threads", 1)).hash;
    }
    version = sqlValue(save, "SELECT simulation_version FROM snapshot");
  }

  const file = join(root, "tests/saves/hashes.json");
  const pins = JSON.parse(readFileSync(file, "utf8"));
  const release = pins[version]?.release;
  if (process.env.PIN_HASHES && !release) {
    pins[version] = { release: null, hashes };
    writeFileSync(file, `${JSON.stringify(pins, null, 2)}\n`);
  }
  const advice = release
    ? `simulation ${version} was released in ${release}; raise SIMULATION_VERSION`
    : "if the change is meant, pin it with PIN_HASHES=1";
  assert.deepEqual(hashes, pins[version]?.hashes, advice);
});
