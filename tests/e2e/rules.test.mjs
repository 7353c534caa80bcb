// The rules file, as people write it.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertRefused,
  borough,
  boroughJson,
  found,
  scratch,
  sql,
  sqlValue,
} from "./support/programs.mjs";

function rulesFile(t, text) {
  const path = join(scratch(t), "town.ini");
  writeFileSync(path, text);
  return path;
}

const hashOf = async (t, ...args) => (await boroughJson("check", await found(t, ...args))).hash;

test("however a rules file is saved or typed, it gives the same town", async (t) => {
  const clean = "[clock]\nday_ticks = 7200\n[travel]\ncar_overhead_s = 50\n";
  const expected = await hashOf(t, "--rules", rulesFile(t, clean));
  assert.notEqual(expected, await hashOf(t));
  const forms = [
    `\uFEFF${clean.replaceAll("\n", "\r\n")}`,
    clean.replaceAll("\n", "\r"),
    clean.toUpperCase().trim(),
    "# My town\n\n[ travel ]\n\tcar_overhead_s: '50' ; near\n\n  [clock]\n  day_ticks=7200 # short\n",
  ];
  for (const form of forms)
    assert.equal(await hashOf(t, "--rules", rulesFile(t, form)), expected, form);
  assert.equal(
    await hashOf(t, "--set", "clock.day_ticks=7200", "--set", "travel.car_overhead_s=50"),
    expected,
  );
  assert.equal(
    await hashOf(t, "--rules", rulesFile(t, (await borough("rules")).stdout)),
    await hashOf(t),
  );
});

test("a bad rule is refused with its line, and leaves no save", async (t) => {
  const cases = [
    ["[clock]\n\nday_tiks = 100", /town\.ini line 3: .*did you mean 'day_ticks'/],
    ["[clok]\nday_ticks = 100", /line 2: .*did you mean \[clock\]/],
    ["[clock]\ngreen_s = 9", /line 2: .*belongs in \[traffic\]/],
    ["day_ticks = 100", /line 1: .*before any \[section\]/],
    ["[clock]\nday_ticks", /line 2: expected \[section\], key = value/],
    ["[clock]\nday_ticks = 14,400", /line 2: .*with no comma/],
    ["[clock]\nday_ticks = 3", /line 2: .*at least 24/],
    ["[clock]\nday_ticks = 100\nDAY_TICKS = 200", /line 3: .*already set in .* line 2/],
    ["[life]\npairing_per_year = -1", /line 2: .*not a number from 0 to 1/],
    ["[school]\nopens = 16:00", /line 2: school.opens is after school.closes/],
    ["[road.canal]\nlanes = 1", /line 2: 'canal' is not one of motorway/],
    ["[process.mill]\ninputs = 2 grian", /line 2: .*did you mean 'grain'/],
    ["[process.mill]\nskills = miling", /line 2: .*did you mean 'milling'/],
    ["[process.pub]\nbuilding = shop", /line 2: \[process.pub\] needs the key 'skills'/],
    ["[process.farm]\ninputs = 1 bread", /line 2: .*no chain of processes can supply/],
    ["[good.gold]\nwanted_per_day = 1", /line 2: .*no process makes it/],
    [
      "[good.tin]\n[process.mine]\nbuilding = farm\nskills = art\noutputs = 1 tin",
      /line 5: .*no \[good.tin\]/,
    ],
    [`[clock]\n# ${"x".repeat(3000)}`, /line 2: longer than/],
    [Buffer.from("\uFEFF[clock]\n", "utf16le"), /save it as UTF-8/],
  ];
  const folder = scratch(t);
  const save = join(folder, "town.db");
  for (const [text, message] of cases)
    assertRefused(await borough("new", save, "--rules", rulesFile(t, text)), message);
  assertRefused(
    await borough("new", save, "--set", "work.shift=5"),
    /--set work.shift=5: .*'shift_minutes'/,
  );
  assertRefused(await borough("new", save, "--rules", join(folder, "none.ini")), /No such file/);
  assert.deepEqual(readdirSync(folder), []);
});

test("a chain added in the rules alone is founded, staffed and supplied", async (t) => {
  const rules = `[good.hops]
wanted_per_day = 0
[good.beer]
wanted_per_day = 1
[process.hop_garden]
building = farm
skills = farming
outputs = 10 hops
[process.brewery]
title = Brewery
building = industry
skills = cooking
inputs = 5 hops, 10 grain
outputs = 20 beer`;
  const save = await found(t, "--rules", rulesFile(t, rules));
  await boroughJson("run", save, "--days", 10);
  assert.deepEqual(sql(save, "SELECT DISTINCT skill FROM worker WHERE process = 'brewery'"), [
    { skill: "cooking" },
  ]);
  assert.ok(
    sqlValue(save, "SELECT sum(output_yesterday) FROM company WHERE name LIKE '% Brewery'") > 100,
  );
});
