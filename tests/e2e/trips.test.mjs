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

test("points in degrees or in metres give the same run as the nodes near them", async (t) => {
  const save = await onStreet(t);
  const run = (text) =>
    boroughJson("run", copyOf(t, save), "--ticks", 60, "--trips", file(t, "trips.csv", text));
  const expected = await run(clean);
  const forms = [
    "depart_s,from_lon,from_lat,to_lon,to_lat\n0,0,0.0002,0.01,0\n10.5,0.0052,0,0.0101,0\n20,0.01,0,0,0\n",
    "Origin Latitude;Origin Longitude;dest_lat;dest_lng;depart_s\n0;0;0;0,01;0\n0;0,0052;0;0,01;10,5\n0;0,01;0;0;20\n",
    "depart_s,from_x_m,from_y_m,to_x_m,to_y_m\n0,-550,30,560,0\n10.5,20,0,500,-9\n20,556,0,-600,0\n5,0,0,9,9\n",
  ];
  for (const form of forms) assert.deepEqual(await run(form), expected, form);
});

test("a flow is spread over its hour, and fractions of vehicles add up", async (t) => {
  const save = await onStreet(t);
  const flows = `hour,origin_node,destination_node,trips,kind
07:00,9000000001,-3,60,
7,-3,-3,500,
${"8,9000000002,-3,0.25,lorry\n".repeat(40)}5,9000000001,-3,3,\n`;
  const { stderr } = await borough("run", save, "--ticks", 1, "--trips", file(t, "od.csv", flows));
  assert.match(stderr, /left out 500 of its trips/);
  assert.deepEqual(
    sql(
      save,
      `SELECT (depart_tick - 2) / 7200 AS hours, kind, count(*) AS trips FROM trip
        GROUP BY 1, 2 ORDER BY 1`,
    ),
    [
      { hours: 1, kind: "car", trips: 60 },
      { hours: 2, kind: "lorry", trips: 10 },
      { hours: 23, kind: "car", trips: 3 },
    ],
  );
  const halves = "SELECT count(*) FROM trip WHERE depart_tick BETWEEN 7202 AND 10801";
  assert.equal(sqlValue(save, halves), 30);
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
    ["hour,from_node,to_node,vehicles\n7:30,-3,-3,1\n", /line 2: hour '7:30' is not a whole hour/],
    ["hour,from_node,to_node,vehicles\n7,-3,-3,-1\n", /vehicles '-1' is not a number from 0/],
    ["hour,from_node,to_node,vehicles\n7,9000000001,-3,1e30\n", /over 10000000 trips/],
    ["hour,from_node,to_node\n7,9000000001,-3\n", /no header line with .*hour and vehicles/],
    [
      "depart_s,from_x,from_y,to_x,to_y\n0,0,0,551200,5636000\n",
      /to_x 551200.*metres east and north/,
    ],
    ["depart_s,from_lon,from_lat,to_lon,to_lat\n0,0,0,0,0.015\n", /lon and lat seem to be swapped/],
    ["depart_s,from_lon,from_lat,to_lon,to_lat\n0,0°,0,0,0\n", /from_lon '0°' is not in decimal/],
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
