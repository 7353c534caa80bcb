// `borough run --trips`, and real maps under load.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import {
  assertRefused,
  borough,
  boroughJson,
  fastJson,
  found,
  needsSharedData,
  scratch,
  serverProgram,
  sharedData,
  sql,
  sqlValue,
  start,
} from "./support/programs.mjs";
import { PUBLIC_ROAD, legalTrips } from "./support/trips.mjs";

function file(t, name, text) {
  const path = join(scratch(t), name);
  writeFileSync(path, text);
  return path;
}

function copyOf(t, save) {
  const path = join(scratch(t), "copy.db");
  copyFileSync(save, path);
  return path;
}

const street = `<osm version="0.6">
  <node id="9000000001" lat="0" lon="0"/><node id="9000000002" lat="0" lon="0.005"/>
  <node id="-3" lat="0" lon="0.01"/>
  <way id="1"><nd ref="9000000001"/><nd ref="9000000002"/><nd ref="-3"/>
    <tag k="highway" v="secondary"/><tag k="oneway" v="yes"/></way></osm>`;
const onStreet = (t) => found(t, "--map", file(t, "street.osm", street), "--population", 0);
const clean = "depart_s,from_node,to_node\n0,9000000001,-3\n10.5,9000000002,-3\n20,-3,9000000001\n";

test("trips run between map nodes, last across runs, and replay", async (t) => {
  const save = await onStreet(t);
  const first = await boroughJson(
    "run",
    save,
    "--ticks",
    10,
    "--trips",
    file(t, "trips.csv", clean),
  );
  assert.deepEqual([first.trips, first.arrived, first.mean_travel_s], [1, 0, null]);
  const rest = await boroughJson("run", save, "--ticks", 400);
  assert.deepEqual([rest.trips, rest.unroutable, rest.arrived], [2, 1, 2]);
  assert.ok(Math.abs(rest.mean_route_m - (1112 + 556) / 2) < 5, `${rest.mean_route_m} m`);
  assert.ok(rest.mean_travel_s > 55 && rest.mean_travel_s < 75, `${rest.mean_travel_s} s`);
  assert.equal((await boroughJson("replay", save, `${save}2`)).hash, rest.hash);
});

test("however a trip file is saved, it gives the same run", async (t) => {
  const save = await onStreet(t);
  const run = (text) =>
    boroughJson("run", copyOf(t, save), "--ticks", 60, "--trips", file(t, "trips.csv", text));
  const expected = await run(clean);
  const forms = [
    `\uFEFF${clean.replaceAll("\n", "\r\n")}`,
    clean.replaceAll("\n", "\r").toUpperCase(),
    `Morning trips;;\n;;\n${clean.replaceAll(",", ";")};;\n`,
    clean.replaceAll(",", ";").replace("10.5", "10,5").replaceAll("9000000001", "9.000.000.001"),
    clean.replaceAll(",", "\t").trim(),
    clean.replaceAll("_", " ").replaceAll("-3", "\u00A0-3.0"),
    'note,to_node, from_node ,depart_s,kind\n"a, b",-3,9000000001,0,\n\n,"-3",9000000002,10.5,CAR\n,9000000001,-3,20,\n',
  ];
  for (const form of forms) assert.deepEqual(await run(form), expected, form);
});

test("a bad trip file is refused with its line, and the save is untouched", async (t) => {
  const save = await onStreet(t);
  const before = readFileSync(save);
  const cases = [
    [`${clean}\n5,9000000001,77\n`, /trips\.csv line 6: to_node 77 is not on any/],
    [`${clean}-1,-3,-3\n`, /line 5: depart_s '-1' is not a number of seconds/],
    [`${clean}5,9E+09,-3\n`, /line 5: from_node '9E\+09' is not a node's id/],
    [`${clean}5,-3\n`, /line 5: to_node '' is not/],
    [`${clean}1,5,9000000001,-3\n`, /line 5: .*more fields than the header/],
    [`${clean}5,-3,"-3\n`, /line 5: a quotation is never closed/],
    ["depart_s,from_node,to_node,kind\n0,-3,-3,tank\n", /line 2: 'tank' is not one of car/],
    ["0,9000000001,-3\n", /no header line/],
    [Buffer.from(clean, "utf16le"), /save it as CSV UTF-8/],
  ];
  for (const [text, message] of cases)
    assertRefused(
      await borough("run", save, "--ticks", 9, "--trips", file(t, "trips.csv", text)),
      message,
    );
  assert.ok(before.equals(readFileSync(save)));
  assert.deepEqual(readdirSync(dirname(save)), ["town.db"]);
});

test("one hash on 1, 2 and 4 threads, and without vector instructions", async (t) => {
  const save = await found(t, "--population", 40000, "--set", "clock.day_ticks=1440");
  const hashes = new Set();
  for (const [program, threads] of [
    [serverProgram, 1],
    [serverProgram, 2],
    [serverProgram, 4],
    [`${serverProgram}-scalar`, 1],
  ]) {
    const args = ["run", copyOf(t, save), "--ticks", 200, "--threads", threads, "--json"];
    const run = JSON.parse((await start(program, args).ended).stdout);
    assert.ok(run.trips - run.arrived > 10000, "enough traffic to be shared among threads");
    hashes.add(run.hash);
  }
  assert.equal(hashes.size, 1);
});

const maps = [
  "phoenix-interchange.osm",
  "nagoya.osm",
  "austin.osm",
  "krems.osm",
  "kotka.osm.pbf",
  "monaco.osm.pbf",
  "columbus.osm.pbf",
];
for (const map of maps) {
  test(`on ${map} every trip arrives, and more of them clear`, needsSharedData, async (t) => {
    const save = join(scratch(t), "town.db");
    await fastJson("new", save, "--map", join(sharedData, "osm", map), "--population", 0);
    const km = sqlValue(save, `SELECT sum(length_m) / 1000 FROM link WHERE ${PUBLIC_ROAD}`);
    // Five times the load on Columbus takes minutes.
    for (const perKm of km < 1000 || process.env.BOROUGH_LONG_TESTS ? [10, 50] : [10]) {
      const count = Math.round(km * perKm);
      const copy = copyOf(t, save);
      const trips = file(t, "trips.csv", legalTrips(save, count, 600));
      const run = await fastJson("run", copy, "--ticks", 1200, "--trips", trips);
      await fastJson("check", copy);
      const rest = await fastJson("run", copy, "--ticks", 1440 * perKm);
      assert.deepEqual([run.unroutable + rest.unroutable, run.arrived + rest.arrived], [0, count]);
      t.diagnostic(`${perKm} a km: ${sql(copy, "SELECT id FROM incident").length} gridlocks`);
    }
  });
}
