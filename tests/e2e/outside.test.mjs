// The world beyond the gateways: commuters, visitors and through traffic.
import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import {
  boroughJson,
  fastJson,
  scratch,
  serve,
  sql,
  sqlValue,
  until,
} from "./support/programs.mjs";
import { imported, osm, Sketch } from "./support/sketch.mjs";

const SUBJECT_BUILDING = 2;

/** A grid of streets with a main road to the south, and a motorway that passes to its north. */
function bypassed() {
  const sketch = new Sketch();
  const steps = [-2, -1, 0, 1, 2];
  const at = new Map(
    steps.flatMap((x) => steps.map((y) => [`${x},${y}`, sketch.node([x * 200, y * 200])])),
  );
  for (const i of steps) {
    for (const key of [(j) => `${i},${j}`, (j) => `${j},${i}`]) {
      const nodes = steps.map((j) => at.get(key(j)));
      sketch.way(nodes, "highway=residential");
    }
  }
  sketch.way([at.get("0,-2"), [0, -1000]], "highway=primary,name=South Road");
  const slipRoads = sketch.node([0, 600]);
  sketch.way([at.get("0,2"), slipRoads], "highway=primary,name=Approach");
  for (const [east, y] of [
    [1, 800],
    [-1, 830],
  ]) {
    const [off, on] = [-300, 300].map((x) => sketch.node([x * east, y]));
    const tags = "oneway=yes,maxspeed=100";
    sketch.way([[-1200 * east, y], off, on, [1200 * east, y]], `highway=motorway,${tags},name=M1`);
    sketch.way([off, slipRoads], "highway=motorway_link,oneway=yes");
    sketch.way([slipRoads, on], "highway=motorway_link,oneway=yes");
  }
  return osm(sketch.objects);
}

const town = (t, population, ...rules) =>
  imported(t, bypassed(), population, ...rules.flatMap((rule) => ["--set", rule]));

const outsiders = (save, purpose) =>
  sqlValue(save, `SELECT count(*) FROM journey WHERE person IS NULL AND purpose = '${purpose}'`);
const lastDay = (save) => sql(save, "SELECT * FROM daily ORDER BY day DESC LIMIT 1")[0];
const fromOutside = (save, category) =>
  sqlValue(save, `SELECT total(outside_cents) FROM ledger WHERE category = '${category}'`);

test("people commute both ways, and the motorway's traffic mostly passes by at speed", async (t) => {
  const save = await town(t, 400);
  const run = await fastJson("run", save, "--days", 2);
  const day = lastDay(save);
  assert.ok(day.working_beyond > 0.1 * day.employed && day.commuters > 0.1 * day.employed);
  assert.ok(outsiders(save, "work") > day.commuters);
  assert.ok(outsiders(save, "shopping") + outsiders(save, "visit") > 20);
  assert.equal(
    sqlValue(save, "SELECT count(*) FROM outsider WHERE purpose = 'work'"),
    day.commuters,
  );

  const balance = fromOutside(save, "wages") / -fromOutside(save, "commuters");
  assert.ok(balance > 0.5 && balance < 2, `wages from beyond are ${balance} of commuters'`);

  const returned = fromOutside(save, "visitors") / -fromOutside(save, "bought_beyond");
  assert.ok(returned > 0.1 && returned < 2, `visitors spend ${returned} of what residents do`);

  const [passing] = sql(
    save,
    `SELECT count(*) AS vehicles, 3.6 * sum(distance_m) / sum(duration_s) AS kmh,
      avg(mode = 'lorry') AS lorries FROM journey WHERE purpose = 'through'
      AND abs(from_x_m - to_x_m) > 2000`,
  );
  const onMotorway = sqlValue(
    save,
    `SELECT count(*) FROM journey WHERE max(from_y_m, to_y_m) > 750
      AND (purpose != 'through' OR abs(from_x_m - to_x_m) < 2000)`,
  );
  assert.ok(passing.vehicles > 3 * onMotorway, `${passing.vehicles} against ${onMotorway}`);
  assert.ok(passing.kmh > 70, `${passing.kmh} km/h`);
  assert.ok(passing.lorries > 0.1 && passing.lorries < 0.25);

  assert.equal((await fastJson("check", save)).hash, run.hash);
});

test("a town without money has its commuters too, and lives", async (t) => {
  const save = await town(t, 300, "economy.money=no", "through.scale=0");
  await fastJson("run", save, "--days", 4);
  const day = lastDay(save);
  assert.ok(day.commuters > 10 && day.working_beyond > 10);
  assert.deepEqual([day.money_cents, day.hungry < 0.05 * day.population], [0, true]);
});

test("a save made amid the outsiders carries on alike", async (t) => {
  const save = await town(t, 200);
  const copy = join(scratch(t), "copy.db");
  copyFileSync(save, copy);
  await boroughJson("run", save, "--ticks", 1500);
  assert.ok(sqlValue(save, "SELECT count(DISTINCT 2 * driving + in_town) FROM outsider") >= 3);
  const { hash } = await fastJson("run", save, "--ticks", 6000);
  assert.equal((await fastJson("run", copy, "--ticks", 7500, "--threads", 1)).hash, hash);
});

test("lorries keep off the road on a Sunday, and the morning is busier than the night", async (t) => {
  const lorries = async (day) => {
    const clock = ["clock.day_ticks=172800", "clock.days_per_year=365", `week.first_day=${day}`];
    const save = await town(t, 50, ...clock);
    await fastJson("run", save, "--ticks", 2);
    return sqlValue(save, "SELECT count(*) FROM outsider WHERE kind = 'lorry'");
  };
  assert.ok((await lorries("tuesday")) > 3 * (await lorries("sunday")));

  const save = await town(t, 50);
  await fastJson("run", save, "--days", 2);
  const inHour = (hour) =>
    sqlValue(
      save,
      `SELECT count(*) FROM journey WHERE purpose = 'through' AND day = 1 AND depart_s / 3600 = ${hour}`,
    );
  assert.ok(inHour(7) > 4 * inHour(2));
});

test("outsiders turn away from a jammed gateway", async (t) => {
  const save = await town(t, 50, "through.scale=10");
  await fastJson("run", save, "--ticks", 1800);
  assert.ok(sqlValue(save, "SELECT sum(turned_away) FROM gateway") > 100);
  assert.ok(sqlValue(save, "SELECT count(*) FROM vehicle WHERE entered_tick = 0") < 120);

  const [worst] = sql(save, "SELECT * FROM gateway ORDER BY turned_away DESC");
  const server = await serve(t, save, "--speed", 0);
  const host = await Client.join(t, server.hostLink, "Ann");
  host.send({ type: "inspect", subject: SUBJECT_BUILDING, id: worst.building });
  await until("the card", () => host.rows("card").length > 3);
  const card = host.rows("card").map((line) => `${line[1]}: ${line[2]}`);
  assert.ok(card.includes(`Passing through: ${worst.passing}`), card.join("\n"));
  assert.match(card.join("\n"), new RegExp(`Turned away: ${worst.turned_away},`));
});

test("those behind a gateway that is cut off take another, and none come to a closed town", async (t) => {
  const save = await town(t, 400);
  const byMotorway = `SELECT count(*) FROM person p JOIN gateway g ON g.id = p.gateway
    WHERE g.kind = 'motorway'`;
  assert.ok(sqlValue(save, byMotorway) > 5);
  await fastJson("run", save, "--ticks", 1200);
  const approach = sqlValue(save, "SELECT id FROM link WHERE name = 'Approach'");
  await boroughJson("apply", save, "demolish_road", `link=${approach}`);
  await fastJson("check", save);
  await fastJson("run", save, "--days", 2);
  assert.equal(sqlValue(save, byMotorway), 0);
  assert.ok(lastDay(save).working_beyond > 10);
  const stillPassing = "SELECT count(*) FROM journey WHERE purpose = 'through' AND day = 1";
  assert.ok(sqlValue(save, stillPassing) > 1000);

  await boroughJson("apply", save, "set_rule", "rule=port.open", "value=no");
  await fastJson("run", save, "--days", 2);
  const { working_beyond, commuters } = lastDay(save);
  assert.deepEqual([working_beyond, commuters], [0, 0]);
  assert.equal(sqlValue(save, "SELECT count(*) FROM outsider"), 0);
  await fastJson("check", save);
});

test("a town with no people has no outsiders, and in another a far point takes a gateway", async (t) => {
  assert.equal((await fastJson("run", await town(t, 0), "--ticks", 600)).trips, 0);

  const save = await town(t, 50);
  const trips = join(scratch(t), "trips.csv");
  writeFileSync(trips, "depart_s,from_x,from_y,to_x,to_y\n500,-40000,0,30000,5000\n");
  await boroughJson("run", save, "--ticks", 1, "--trips", trips);
  const [ends] = sql(
    save,
    `SELECT round(a.x_m / 100) AS start, round(b.x_m / 100) AS end FROM trip
      JOIN node a ON a.id = from_node JOIN node b ON b.id = to_node`,
  );
  assert.deepEqual(ends, { start: -12, end: 12 });
});
