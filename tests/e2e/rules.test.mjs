// The rules file, as people write it.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import {
  assertRefused,
  borough,
  boroughJson,
  fastJson,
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
    clean.replaceAll("= ", "=\u00A0"),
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
    [
      "[school.primary]\nopens = 16:00",
      /line 2: school.primary.opens is after school.primary.closes/,
    ],
    ["[process.mill]\naids = 1 flour", /line 2: \[process.mill\] both uses and makes flour/],
    ["[process.mill]\nbuilding = house", /line 2: \[process.mill\] cannot work there/],
    ["[life]\nmortality_table = none.csv", /line 2: cannot read .*none.csv/],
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
  await fastJson("run", save, "--days", 12);
  assert.deepEqual(sql(save, "SELECT DISTINCT skill FROM worker WHERE process = 'brewery'"), [
    { skill: "cooking" },
  ]);
  assert.ok(
    sqlValue(save, "SELECT sum(output_yesterday) FROM company WHERE name LIKE '% Brewery'") > 100,
  );
  const suppliers = `SELECT k.name FROM stock s JOIN good g ON g.id = s.good
    JOIN company c ON c.id = s.supplier JOIN process k ON k.id = c.process WHERE g.name = 'hops'`;
  assert.equal(sqlValue(save, suppliers), "hop_garden");
});

test("a table of rates is read as people save it, and refused with its line or its gap", async (t) => {
  const rows = Array.from({ length: 100 }, (_, age) => `${age},0.0${age},0.00${age}`);
  const clean = ["age,male_qx,female_qx", ...rows, ""].join("\n");
  const rulesWith = (table) => {
    const path = rulesFile(t, "[life]\nmortality_table = rates.csv\n");
    writeFileSync(join(dirname(path), "rates.csv"), table);
    return path;
  };
  const expected = await hashOf(t, "--rules", rulesWith(clean));
  const forms = [
    `\uFEFFLife table;;\r\n${clean.replaceAll(",", ";").replaceAll(".", ",").replaceAll("\n", "\r\n")}`,
    ["Age,Male qx,Female qx", ...[...rows].reverse()].join("\n\n"),
  ];
  for (const form of forms) assert.equal(await hashOf(t, "--rules", rulesWith(form)), expected);

  const cases = [
    [clean.replace(/^40,.*\n/m, ""), /line 2: .*rates.csv has a gap: no row for age 40/],
    [clean.replace("\n7,0.07", "\n7,-0.07"), /rates.csv line 9: male_qx '-0.07' is not a chance/],
    [`${clean}5,0,0\n`, /rates.csv line 102: age 5 comes twice/],
    ["age,qx\n0,0.1", /no header line with age, male_qx and female_qx/],
  ];
  for (const [table, message] of cases)
    assertRefused(
      await borough("new", join(scratch(t), "a.db"), "--rules", rulesWith(table)),
      message,
    );
});
