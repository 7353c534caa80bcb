// Staged causes, the petitions and chains that they produce, and whether answering them pays.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import { fastJson, fastProgram, serve, serveWith, sqlValue, until } from "./support/programs.mjs";
import { EVERYONE_DRIVES, foundFast, millTownMap, street } from "./support/staging.mjs";

/** Splits a command as a player would type it, if no value holds a space. */
function typed(line) {
  const [name, ...words] = line.split(" ");
  return [name, Object.fromEntries(words.map((word) => word.split("=")))];
}

const petitionsOf = (client) =>
  client.rows("petition").map(([id, , , text, people, , remedy]) => ({ id, text, people, remedy }));

/** Stages a cause, and waits for a petition of this title whose chain ends as expected. */
async function stage(t, { title, cause, chain, mend, remedy = /^/, rules = [] }) {
  const save = await foundFast(
    t,
    600,
    // Years pass before the remedy, which the treasury must still be able to pay for.
    ["district.count=1", "caretaker.enabled=no", "district.least_reserve=200000", ...rules],
    "--map",
    millTownMap(t),
  );
  const places = { bridge: street(save, "Mill Bridge"), side: street(save, "Side Street") };
  const server = await serve(t, save, "--speed", 0);
  const ann = await Client.join(t, server.hostLink, "Ann");
  await ann.must("take_district");
  await ann.must(...cause(places));
  await ann.must("set_speed", { ticks_per_s: 40000 });

  let told = "";
  const petition = await until(`a petition of ${title}`, async () => {
    const raised = petitionsOf(ann).find(({ text }) => text === title);
    if (raised) told = (await ann.command("why", { subject: "petition", id: raised.id })).summary;
    return chain.test(told) && remedy.test(raised?.remedy) && raised;
  }).catch((error) => assert.fail(`${error.message}; last told:\n${told}`));
  t.diagnostic(told);
  assert.ok(petition.people > 0);
  await ann.must(...(mend ? mend(places) : typed(petition.remedy)));
  await until("it to close", () => !petitionsOf(ann).some(({ text }) => text === title));
  await server.stop();
  assert.ok(sqlValue(save, `SELECT count(*) FROM news WHERE text LIKE 'Settled%${title}'`) > 0);
}

test("a cut road", (t) =>
  stage(t, {
    title: "Empty shelves",
    cause: ({ bridge }) => ["demolish_road", { link: bridge.id }],
    chain:
      /could get no bread.*\n.*Bakery ran out of bread.*\n.*Bakery has no flour.*\n(.*\n)?.* is cut off.*\n.*Ann used demolish_road.*\n$/,
    mend: ({ bridge }) => ["build_road", { points: bridge.ends, bridge: "yes" }],
  }));

test("no teachers", (t) =>
  stage(t, {
    title: "No school place",
    cause: () => ["set_budget", { service: "schools", percent: 0 }],
    chain:
      /has no school place.*\n.*has teachers for only 0 pupils.*\n.*pays for 0% of the teachers.*\n.*Ann used set_budget.*\n$/,
  }));

test("high tax", (t) =>
  stage(t, {
    title: "High tax",
    cause: () => ["set_tax", { percent: 45 }],
    chain: /resents the tax.*\n.*takes a tax of 45%.*\n.*Ann used set_tax.*\n$/,
  }));

test("a closed port", (t) =>
  stage(t, {
    title: "Empty shelves",
    cause: () => ["set_rule", { rule: "port.open", value: "no" }],
    chain: /could get no tools.*\n(.*\n)*.* ore.*\n.*The gateways are closed.*\n$/,
    mend: () => ["set_rule", { rule: "port.open", value: "yes" }],
  }));

test("a jammed junction", (t) =>
  stage(t, {
    title: "A long way to work or school",
    rules: EVERYONE_DRIVES,
    remedy: /^set_junction/,
    cause: ({ side }) => [
      "set_junction",
      { node: side.start, control: "signals", plan: "5 E W; 150 N" },
    ],
    chain:
      /takes \d+ minutes.*\n(.*\n)?.*held up at the junction of .*Side Street.*\n.*Ann used set_junction.*\n$/,
  }));

const SEASON_DAYS = 12;

async function answerPetitions(steward) {
  const lines = await steward.must("petitions");
  for (const [, remedy] of lines.matchAll(/\[(.*)\]$/gm)) await steward.command(...typed(remedy));
}

const policies = {
  petitions: { every: 3, act: answerPetitions },
  nothing: { act: () => {} },
  "no tax": { act: (steward) => steward.must("set_tax", { percent: 0 }) },
  "top tax": { act: (steward) => steward.must("set_tax", { percent: 100 }) },
  "zone everything": {
    async act(steward) {
      for (let y = -600; y <= 600; y += 300)
        await steward.command("zone", { points: `-900,${y};900,${y}`, radius_m: 200 });
    },
  },
};

async function play(t, start, name) {
  const { every = SEASON_DAYS, act } = policies[name];
  const save = `${start}-${name}`;
  copyFileSync(start, save);
  for (let day = 0; day < SEASON_DAYS; day += every) {
    const server = await serveWith(fastProgram, t, save, "--speed", 0);
    await act(await Client.join(t, server.inviteLink, "Ann"));
    await server.stop();
    await fastJson("run", save, "--days", every, "--threads", 1);
  }
  return sqlValue(save, "SELECT score FROM standing");
}

test("over ten seeds, answering petitions beats doing nothing, and no trivial policy beats it", async (t) => {
  const scores = Object.fromEntries(Object.keys(policies).map((name) => [name, []]));
  for (let seed = 1; seed <= 10; seed++) {
    const start = await foundFast(t, 400, ["district.count=1"], "--seed", seed);
    const server = await serveWith(fastProgram, t, start, "--speed", 0);
    await (await Client.join(t, server.inviteLink, "Ann")).must("take_district");
    await server.stop();
    await fastJson("run", start, "--days", 4, "--threads", 1);
    await fastJson("apply", start, "start_season", `days=${SEASON_DAYS}`);
    await Promise.all(
      Object.keys(policies).map(async (name) => scores[name].push(await play(t, start, name))),
    );
  }
  const total = (name) => scores[name].reduce((sum, score) => sum + score);
  const wins = (name) =>
    scores.petitions.filter((score, seed) => score > scores[name][seed]).length;
  for (const name of Object.keys(policies))
    t.diagnostic(`${name}: mean ${(total(name) / 10).toFixed(1)}, beaten ${wins(name)} times`);
  assert.ok(wins("nothing") >= 9);
  for (const name of ["no tax", "top tax", "zone everything"])
    assert.ok(total("petitions") > total(name), name);
});
