// `borough matrix`, on a map whose times can be worked out by hand.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { csv, place, sampleFeed, withFeeds } from "./support/feeds.mjs";
import { assertRefused, borough, boroughJson } from "./support/programs.mjs";
import { imported, METRES_PER_DEGREE, osm, Sketch } from "./support/sketch.mjs";

/** A one-way street of 1 km, a way back of 1.8 km, and an island. */
async function town(t) {
  const sketch = new Sketch();
  const [west, east] = [sketch.node([-500, 0]), sketch.node([500, 0])];
  sketch.way([west, east], "highway=residential,oneway=yes,maxspeed=36");
  sketch.way([east, [500, 400], [-500, 400], west], "highway=residential,maxspeed=36");
  sketch.line(-100, -400, 100, -400, "highway=residential");
  return imported(t, osm(sketch.objects));
}

const PLACES = { a: [-300, 0], b: [300, -14], "=c, d": [0, -400] };
const STOPS = { west: [-700, 0], mid: [600, 0], north: [600, 800] };
const degrees = (metres) => (metres / METRES_PER_DEGREE).toFixed(7);
const lines = Object.entries(PLACES).map(([id, [x, y]]) => [`"${id}"`, degrees(x), degrees(y)]);
const CLEAN = ["id,lon,lat", ...lines].join("\n");

function matrix(save, text, ...args) {
  const places = join(dirname(save), "places.csv");
  writeFileSync(places, text);
  return borough("matrix", save, places, ...args);
}

function assertTrip({ stdout }, from, to, seconds, metres) {
  const [, ...found] = new RegExp(`^${from},${to},(\\d+),(\\d+),0$`, "m").exec(stdout);
  assert.ok(Math.abs(found[0] - seconds) <= seconds / 20, `${found[0]} s`);
  assert.ok(Math.abs(found[1] - metres) <= metres / 50, `${found[1]} m`);
}

test("each mode takes its own way at its own speed, and an island has none", async (t) => {
  const save = await town(t);
  const before = await boroughJson("check", save);
  const car = await matrix(save, CLEAN, "--mode", "car");
  assert.equal(car.stdout.split("\n").length, 11);
  assert.match(car.stdout, /^from_id,to_id,seconds,metres,transfers\na,a,0,0,0\n/);
  assert.match(car.stdout, /^a,"'=c, d",,,$/m);
  assertTrip(car, "a", "b", 60 + 10, 614);
  assertTrip(car, "b", "a", 220 + 10, 2214);
  assertTrip(await matrix(save, CLEAN, "--mode", "bicycle"), "a", "b", 114 + 10, 614);
  assertTrip(await matrix(save, CLEAN, "--mode", "walk"), "b", "a", 614 / 1.4, 614);

  const later = await matrix(save, CLEAN, "--mode", "car", "--depart", "6:30", "--threads", 2);
  assert.equal(later.stdout, car.stdout);
  assert.deepEqual(await boroughJson("check", save), before);
});

test("a spreadsheet's file gives the clean one's result, and a bad one its cause", async (t) => {
  const save = await town(t);
  const rows = lines.map(([id, ...place]) =>
    [...place.reverse(), id].join(";").replaceAll(".", ","),
  );
  const saved = ["\ufeffPlaces", "", "Lat;Lon;ID", ...rows, ";;"].join("\r\n");
  assert.equal(
    (await matrix(save, saved, "--mode", "walk")).stdout,
    (await matrix(save, CLEAN, "--mode", "walk")).stdout,
  );
  assertRefused(await matrix(save, `${CLEAN}\na,0,0`, "--mode", "car"), /line 5.*two places/);
  assertRefused(await matrix(save, `${CLEAN}\nfar,9,9`, "--mode", "car"), /line 5.*off the map/);
  assert.equal((await matrix(save, CLEAN, "--mode", "balloon")).status, 2);
  assert.equal((await matrix(save, CLEAN, "--mode", "car", "--depart", "25:00")).status, 2);
});

test("it counts the wait for a ferry, and a cyclist takes the quickest way", async (t) => {
  const sketch = new Sketch();
  const [west, shore, beyond] = [-500, -100, 100].map((x) => sketch.node([x, 0]));
  sketch.way([west, shore], "highway=residential,maxspeed=36");
  sketch.way([west, [-500, 10], [-300, 200], [-100, 10], shore], "highway=cycleway");
  sketch.way([shore, beyond], "route=ferry,motorcar=yes,bicycle=yes,interval=60,duration=00:02");
  sketch.way([beyond, [500, 0]], "highway=residential,maxspeed=36");
  const save = await imported(t, osm(sketch.objects));
  const places = `id,lon,lat\na,${degrees(-480)},0\nb,${degrees(400)},0`;
  assertTrip(await matrix(save, places, "--mode", "car"), "a", "b", 68 + 120 + 1750, 880);
  assertTrip(await matrix(save, places, "--mode", "bicycle"), "a", "b", 129 + 120 + 1750, 880);
});

test("transit keeps to the timetable, with its changes, and walks where that is sooner", async (t) => {
  const trips = { a: ["08:00", "west", "08:03", "mid"], b: ["08:10", "mid", "08:12", "north"] };
  const { save, command } = withFeeds(t, {
    ...sampleFeed(),
    "stops.txt": csv(
      "stop_id,stop_lat,stop_lon",
      ...Object.entries(STOPS).map(([id, at]) => `${id},${place(...at)}`),
    ),
    "trips.txt": csv("route_id,service_id,trip_id", "r1,work,a", "r2,work,b"),
    "stop_times.txt": csv(
      "trip_id,arrival_time,departure_time,stop_id,stop_sequence",
      ...Object.entries(trips).flatMap(([trip, calls]) =>
        [0, 2].map((i) => `${trip},${calls[i]}:00,${calls[i]}:00,${calls[i + 1]},${i}`),
      ),
    ),
    "frequencies.txt": csv("trip_id,start_time,end_time,headway_secs"),
    "transfers.txt": csv("from_stop_id,to_stop_id,transfer_type"),
  });
  await boroughJson(...command, "--study");
  const places = csv(
    "id,lat,lon",
    ...Object.entries(STOPS).map(([id, at]) => `${id},${place(...at)}`),
  );
  const at = (depart) => matrix(save, places, "--mode", "transit", "--depart", depart);
  const early = await at("07:58");
  assertTrip(early, "west", "mid", 300, 1300);
  assert.match(early.stdout, /^west,north,840,\d+,1$/m);
  assertTrip(early, "mid", "west", 1300 / 1.4, 1300);
  assertTrip(await at("08:01"), "west", "mid", 1300 / 1.4, 1300);
});
