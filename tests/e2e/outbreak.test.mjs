// Outbreaks against the record and against theory, and on a server with players.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import {
  boroughJson,
  fastJson,
  found,
  needsSharedData,
  root,
  scratch,
  serve,
  sharedData,
  sql,
  sqlValue,
  until,
} from "./support/programs.mjs";

const boarding = ["--rules", join(root, "examples/boarding-school.ini")];
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

/** Founds a town, applies commands, runs it, and gives its save. */
async function study(t, founding, commands, days) {
  const save = join(scratch(t), "study.db");
  await fastJson("new", save, ...founding);
  for (const command of commands) await fastJson("apply", save, ...command.split(" "));
  await fastJson("run", save, "--days", days, "--threads", 1);
  return save;
}

test("the boarding school peaks as it did in 1978", needsSharedData, async (t) => {
  const record = readFileSync(join(sharedData, "epidemic/boarding-school-1978.csv"), "utf8");
  const rows = record.trim().split("\n").slice(1);
  const [day, height] = rows
    .map((row) => row.split(",").map(Number))
    .sort((a, b) => b[1] - a[1])[0];
  const peaks = [];
  for (let seed = 1; seed <= 11; seed++) {
    const founding = ["--population", 763, "--seed", seed, ...boarding];
    const save = await study(t, founding, ["start_outbreak disease=flu cases=1"], 11);
    const [peak] = sql(
      save,
      `SELECT day - 0.25 AS day, ill, (SELECT count(*) FROM person) AS pupils
       FROM epidemic ORDER BY ill DESC LIMIT 1`,
    );
    assert.equal(peak.pupils, 763);
    if (peak.ill > 30) peaks.push(peak);
  }
  const found = [median(peaks.map((peak) => peak.ill)), median(peaks.map((peak) => peak.day))];
  t.diagnostic(`${peaks.length} take off, and peak at ${found[0]} on day ${found[1].toFixed(1)}`);
  assert.ok(peaks.length >= 5);
  assert.ok(Math.abs(found[0] - height) <= 0.2 * height && Math.abs(found[1] - day) <= 2);
});

test("a well-mixed group's final size is the SIR equation's", async (t) => {
  const [people, cases] = [3000, 30];
  for (const r0 of [1.5, 2, 3]) {
    let expected = 1;
    for (let i = 0; i < 200; i++) expected = 1 - (1 - cases / people) * Math.exp(-r0 * expected);
    const sizes = [];
    for (let seed = 1; seed <= 3; seed++) {
      const rules = [
        "contact.rounds_per_day=288",
        "disease.flu.infectious_days=0.05",
        `disease.flu.transmission_per_day=${20 * r0}`,
      ].flatMap((rule) => ["--set", rule]);
      const founding = ["--population", people, "--seed", seed, ...boarding, ...rules];
      const save = await study(t, founding, [`start_outbreak cases=${cases}`], 3);
      sizes.push(sqlValue(save, "SELECT count(*) FROM infection") / people);
    }
    t.diagnostic(`R0 ${r0}: ${mean(sizes).toFixed(3)} against ${expected.toFixed(3)}`);
    assert.ok(Math.abs(mean(sizes) - expected) < 0.04);
  }
});

test("closing schools lowers the peak", async (t) => {
  const rules = [
    "clock.day_ticks=4800",
    "clock.days_per_year=365",
    "district.count=1",
    "shocks.enabled=no",
    "relief.fights_outbreaks=no",
  ];
  const peaks = [[], []];
  for (let seed = 1; seed <= 2; seed++) {
    const founding = ["--population", 1000, "--seed", seed, ...rules.flatMap((r) => ["--set", r])];
    for (const [closed, order] of [[], ["close_schools days=30"]].entries()) {
      const save = await study(t, founding, ["start_outbreak cases=30", ...order], 18);
      peaks[closed].push(sqlValue(save, "SELECT max(ill) FROM epidemic"));
      const atSchool = "SELECT count(*) FROM infection WHERE venue IN ('school', 'class')";
      assert.equal(sqlValue(save, atSchool) === 0, closed === 1);
    }
  }
  t.diagnostic(`open: ${peaks[0]}; closed: ${peaks[1]}`);
  assert.ok(mean(peaks[1]) < 0.85 * mean(peaks[0]));
});

test("an outbreak on a server", async (t) => {
  const rules = ["district.count=1", "outbreak.carries_per_day=1", "clock.day_ticks=2400"];
  const save = await found(t, ...rules.flatMap((rule) => ["--set", rule]));
  let server = await serve(t, save, "--speed", 0);
  const host = await Client.join(t, server.hostLink, "host");
  const ann = await Client.join(t, server.inviteLink, "Ann");
  const bob = await Client.join(t, server.inviteLink, "Bob");
  ann.look(0, 0, 3000);

  await t.test("the host alone starts it and moves its sliders", async () => {
    assert.match((await ann.command("start_outbreak")).error, /only the host/);
    await host.must("start_outbreak", { disease: "flu", cases: 12 });
    await until("the ill", () => ann.rows("patient").length === 12);
    assert.deepEqual(ann.rows("disease")[0].slice(0, 5), [1, "flu", true, 0, 12]);
    for (const [, , rule, , low, high, , value] of ann.rows("slider")) {
      for (const each of [low, high, value]) await host.must("set_rule", { rule, value: each });
    }
    await host.must("set_rule", { rule: ann.rows("slider")[0][2], value: 9 });
    await until("the slider", () => ann.rows("slider")[0][7] === 9);
  });

  await t.test("a held person is nobody else's, and is put back when the holder goes", async () => {
    const [first, second] = ann.rows("patient").map((row) => row[1]);
    await bob.must("pick_up", { person: first });
    await until("the hold", () => ann.rows("held")[0]?.[1] === "Bob");
    assert.match((await ann.command("pick_up", { person: first })).error, /Bob is holding/);
    assert.match((await host.command("carry", { person: first })).error, /Bob is holding/);
    bob.socket.terminate();
    await until("the release", () => ann.rows("held").length === 0);
    await ann.must("pick_up", { person: first });
    await ann.must("put_back");
    await ann.must("pick_up", { person: first });
    await ann.must("carry", { to: "home" });
    assert.match((await ann.command("pick_up", { person: second })).error, /allowance/);
  });

  await t.test("the curve rises by the hour, and a card traces a case to its source", async () => {
    await ann.must("close_schools", { days: 5 });
    await until("the closure", () => ann.rows("shutdown").length > 0);
    await host.must("set_speed", { ticks_per_s: 3000 });
    await until("a day", () => ann.rows("epidemic").length > 30);
    await host.must("pause");
    await until("the pause", () => ann.town.speed === 0);
    const [before, after] = ann.rows("epidemic").slice(-2);
    assert.deepEqual([after[2] - before[2], after[7] > 12], [60, true]);
    const [, person] = await until("a later case", () =>
      ann.rows("patient").find(([id]) => id > 12),
    );
    ann.send({ type: "inspect", subject: 1, id: person });
    await until("the card", () => ann.rows("card").length > 3);
    const card = ann.rows("card").map((line) => line[2]);
    assert.match(card.join("\n"), /has flu.*\n.* caught flu-\d+ from [^]* was a first case of/);
  });

  await t.test("a crash leaves nobody held, and a replay gives the same town", async () => {
    await host.must("pick_up", { person: ann.rows("patient")[0][1] });
    await server.stop("SIGKILL");
    server = await serve(t, save, "--speed", 3000);
    const again = await Client.join(t, server.hostLink, "host");
    await until("more ticks", () => again.tick > host.tick + 600);
    assert.deepEqual(again.rows("held"), []);
    await server.stop();
    assert.deepEqual(
      sql(save, "SELECT player FROM command_log WHERE command = 'put_back'").map((r) => r.player),
      ["Bob", "Ann", "host"],
    );
    const replayed = await boroughJson("replay", save, join(dirname(save), "again.db"));
    assert.equal(replayed.hash, (await boroughJson("check", save)).hash);
  });

  await t.test("the manual's query gives the transmission tree", () => {
    const manual = readFileSync(join(root, "docs/outbreaks.md"), "utf8");
    const query = manual.match(/```sql\n([^]*?)```/)[1];
    const tree = sql(save, query.replace("illness = 1", "source IS NULL"));
    assert.equal(tree.length, sqlValue(save, "SELECT count(*) FROM infection"));
    assert.ok(tree.at(-1).generation >= 1);
  });
});
