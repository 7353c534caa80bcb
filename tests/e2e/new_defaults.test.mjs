// Rules that were written before a default good or process existed give what they gave then.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { oldTown } from "./support/old_saves.mjs";
import { assertRefused, borough, fastJson, scratch, sql } from "./support/programs.mjs";

const NEW_GOODS = ["machines", "chemicals", "medicines", "electronics"];
const NEW_PROCESSES = ["machine_works", "chemical_works", "pharmacy", "electronics_works"];

const section = (save, name) =>
  Object.fromEntries(
    sql(save, `SELECT key, value FROM rule WHERE section = '${name}'`).map(Object.values),
  );
/** In order of id, after the 20 that there have always been. */
const later = (save, table) =>
  sql(save, `SELECT name FROM ${table} WHERE id > 20 ORDER BY id`).map(({ name }) => name);

function write(t, name, text) {
  const path = join(scratch(t), name);
  writeFileSync(path, text);
  return path;
}

async function foundWith(t, ...args) {
  const save = join(scratch(t), "town.db");
  return { save, ...(await borough("new", save, "--population", 20, ...args)) };
}

async function fromFile(t, text, ...args) {
  const town = await foundWith(t, "--rules", write(t, "own.ini", text), ...args);
  assert.equal(town.status, 0, town.stderr);
  return town;
}

/** The old town has a [good.beer] and a [process.brewery] of its own. */
async function upgraded(t, edit) {
  const { save } = oldTown(t, "rules");
  sql(save, edit);
  const { status, stderr } = await borough("run", save, "--ticks", 0);
  assert.equal(status, 0, stderr);
  return { save, stderr };
}

const renamed = (table, from, to) => `
  UPDATE rule SET section = replace(section, '${from}', '${to}'), value = replace(value, '${from}', '${to}');
  UPDATE ${table} SET name = '${to}' WHERE name = '${from}';`;

const trade = (good, process) => `[good.${good}]\nwanted_per_day = 0.5\n
[process.${process}]\nbuilding = industry\nskills = cooking\noutputs = 20 ${good}\n`;

const NO_ENGINEERING = `[skills]
names = farming, milling, baking, forestry, carpentry, masonry, metalwork, weaving, cooking, \
trading, accounting, medicine, teaching, sailing, driving, art
[process.mill]\nskills = milling\n[process.sawmill]\nskills = carpentry\n`;

test("new defaults come after a user's own sections, whose ids stay", async (t) => {
  for (const { save } of [await fromFile(t, trade("beer", "brewery")), await upgraded(t, "")]) {
    assert.deepEqual(later(save, "good"), ["beer", ...NEW_GOODS, "driving"]);
    assert.deepEqual(later(save, "process"), ["brewery", ...NEW_PROCESSES, "operator"]);
  }
});

test("a user's good wins, and what needed the default of that name is left out", async (t) => {
  for (const { save, stderr } of [
    await fromFile(t, trade("machines", "brewery")),
    await upgraded(t, renamed("good", "beer", "machines")),
  ]) {
    assert.deepEqual(Object.keys(section(save, "good.machines")), ["wanted_per_day"]);
    assert.deepEqual(later(save, "good"), ["machines", "driving"]);
    assert.deepEqual(later(save, "process"), ["brewery", "operator"]);
    assert.match(stderr, /own \[good.machines\] takes the place of the new default/);
    assert.match(stderr, /\[process.pharmacy\] do not fit .* has its own \[good.machines\]/);
    assert.match(stderr, /\[process.electronics_works\] do not fit .* needs chemicals/);
    assert.match(stderr, /\[good.electronics\] do not fit .* no process makes it/);
    await fastJson("run", save, "--days", 1);
  }
  const { save } = await fromFile(t, "[good.medicines]\nwanted_per_day = 0.1\nimport_price = 5");
  assert.deepEqual(section(save, "good.medicines"), { wanted_per_day: "0.1", import_price: "5" });
});

test("a user's process wins, and a good that only the default made is left out", async (t) => {
  const others = [...NEW_PROCESSES, "operator"].filter((name) => name !== "pharmacy");
  for (const { save, stderr } of [
    await fromFile(t, trade("beer", "pharmacy")),
    await upgraded(t, renamed("process", "brewery", "pharmacy")),
  ]) {
    const { tier, least_level, outputs, inputs = "" } = section(save, "process.pharmacy");
    assert.deepEqual([tier, least_level, outputs], [undefined, undefined, "20 beer"]);
    assert.doesNotMatch(inputs, /machines/);
    assert.deepEqual(later(save, "process"), ["pharmacy", ...others]);
    assert.deepEqual(later(save, "good"), [
      "beer",
      "machines",
      "chemicals",
      "electronics",
      "driving",
    ]);
    assert.match(stderr, /\[good.medicines\] do not fit/);
  }
  const set = ["--set", "process.pharmacy.least_level=9"];
  const { save } = await fromFile(t, trade("beer", "pharmacy") + trade("ale", "inn"), ...set);
  assert.deepEqual(later(save, "process"), ["pharmacy", "inn", ...others]);
  assert.deepEqual(section(save, "process.pharmacy"), {
    building: "industry",
    skills: "cooking",
    outputs: "20 beer",
    least_level: "9",
  });
});

test("without a skill, the chain that rests on it is left out", async (t) => {
  const scenario = `[scenario]\ntitle = Sails\nrules = ${write(t, "own.ini", NO_ENGINEERING)}\n`;
  for (const { save, stderr } of [
    await fromFile(t, NO_ENGINEERING),
    await foundWith(t, "--scenario", write(t, "sails.ini", scenario)),
    await upgraded(t, renamed("skill", "engineering", "sailing")),
  ]) {
    assert.match(stderr, /\[process.machine_works\] do not fit .* no skill 'engineering'/);
    assert.equal(section(save, "great_work.university").skills, "medicine, teaching, sailing");
    for (const name of NEW_GOODS) assert.deepEqual(section(save, `good.${name}`), {});
    for (const name of NEW_PROCESSES) assert.deepEqual(section(save, `process.${name}`), {});
    await fastJson("run", save, "--days", 1);
  }
});

test("a line of a new section changes only that line", async (t) => {
  const rules = (save) => sql(save, "SELECT section, key, value FROM rule ORDER BY id");
  const usual = rules((await foundWith(t)).save);
  const changes = {
    "process.pharmacy.least_level": "150",
    "process.machine_works.outputs": "3 machines",
    "good.machines.boost": "0.5",
    "good.electronics.wanted_per_day": "0.01",
    "good.chemicals.wanted_per_day": "0",
  };
  const lines = Object.entries(changes).map((change) => change.join("="));
  const expected = usual.map(({ section, key, value }) => ({
    section,
    key,
    value: changes[`${section}.${key}`] ?? value,
  }));
  for (const { save, stderr } of [
    await foundWith(t, ...lines.flatMap((line) => ["--set", line])),
    await fromFile(t, lines.join("\n").replace(/^(\w+\.\w+)\./gm, "[$1]\n")),
  ]) {
    assert.doesNotMatch(stderr, /default|left out/);
    assert.deepEqual(rules(save), expected);
  }
  const all = await fromFile(t, (await borough("rules")).stdout);
  assert.doesNotMatch(all.stderr, /default|left out/);
  assert.deepEqual(rules(all.save), usual);
});

test("a mistake in a new section is refused, and not left out", async (t) => {
  for (const [setting, reason] of [
    ["process.pharmacy.skills=magic", /--set process.pharmacy.skills=magic: .* no skill 'magic'/],
    ["good.machines.equips=farm,mill", /equips: 'mill' is not one of house, apartments/],
    ["good.tools.equips=farm", /good.tools.equips: needs a used_per_shift above 0/],
  ])
    assertRefused(await foundWith(t, "--set", setting), reason);
});

test("a sweep's rules win likewise, and it says so once", async (t) => {
  const own = write(t, "own.ini", trade("machines", "brewery"));
  const scenario = write(t, "own-town.ini", `[scenario]\ntitle = Own\nrules = ${own}\n`);
  const sweep = write(
    t,
    "sweep.ini",
    `[sweep]\nscenario = ${scenario}\npopulation = 20\ndays = 1\nseeds = 1
[vary]\ndistrict.tax_percent = 20, 30\n[measures]\ngoods = SELECT count(*) FROM good\n`,
  );
  const results = join(scratch(t), "results.db");
  const { status, stderr } = await borough("sweep", sweep, results);
  assert.equal(status, 0, stderr);
  assert.equal(stderr.split("own [good.machines] takes the place").length, 2, stderr);
  assert.deepEqual(sql(results, "SELECT value AS goods FROM tidy"), [{ goods: 22 }, { goods: 22 }]);
});
