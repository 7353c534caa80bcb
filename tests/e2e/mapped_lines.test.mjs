// Without a feed, a town runs the lines that its map describes.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { gridMap, timetable } from "./support/feeds.mjs";
import {
  boroughJson,
  fastJson,
  needsSharedData,
  scratch,
  sharedData,
  sql,
  sqlValue,
} from "./support/programs.mjs";
import { files, imported, osm } from "./support/sketch.mjs";

const MISSING = 99_999;

/** Bus 7 comes from the west and turns north. Bus 8 is in the older scheme, and lists no stops. */
function mapWithRoutes() {
  const { sketch, way } = gridMap();
  const stop = (x, y, name) => sketch.node([x, y], `highway=bus_stop,name=${name}`);
  const ways = (...ids) => ids.map((id) => ["way", id]);
  const main = [
    way(-1500, 0, -800, 0),
    way(-800, 0, -400, 0),
    way(-400, 0, 0, 0),
    way(0, 0, 0, 400),
  ];
  const [mill, hill] = [stop(-600, -8, "Mill"), stop(8, 300, "Hill")];
  const tags = "route=bus,ref=7,public_transport:version=2,colour=#0f0";
  sketch.route(
    [
      ["node", MISSING, "stop"],
      ["node", sketch.node([-600, 0]), "stop"],
      ["node", mill, "platform"],
      ["node", hill, "platform_exit_only"],
      ...ways(MISSING, ...main),
    ],
    `${tags},name=Bus 7: Westby - Hill`,
  );
  sketch.route(
    [["node", hill, "platform"], ["node", mill, "platform"], ...ways(...main.reverse(), MISSING)],
    `${tags},interval=00:20`,
  );
  stop(-200, -808, "Pond");
  stop(300, -808, "Farm");
  sketch.route(ways(way(-400, -800, 0, -800), way(0, -800, 400, -800)), "route=bus,ref=8");
  sketch.route(ways(MISSING), "route=bus,name=Far away");
  const halt = sketch.node([100, 1000], "railway=station,name=Halt");
  sketch.way([[-4000, 1000], halt, [4000, 1000]], "railway=rail,usage=main,name=Valley Line");
  return osm(sketch.objects);
}

const courses = (save) =>
  sql(
    save,
    `SELECT l.name || ' ' || direction || ' every ' || (headway_s / 60) || ': ' || (
       SELECT group_concat(iif(edge, 'edge', name) || iif(pickup = 'none', ' only off', ''), ', ')
       FROM course_stop JOIN stop s ON s.id = stop WHERE course = c.id) text
     FROM course c JOIN line l ON l.id = line JOIN departure d ON d.course = c.id`,
  ).map(({ text }) => text);

test("route relations and railways become lines, which export and import again", async (t) => {
  const { folder, map, save } = files(t, mapWithRoutes());
  const { transit } = await boroughJson("new", save, "--map", map, "--population", 20);
  assert.deepEqual(courses(save), [
    "Bus 7 0 every 30: edge, Mill, Hill only off",
    "Bus 7 1 every 20: Hill, Mill, edge",
    "Line 8 0 every 30: Pond, Farm",
    "Line 8 1 every 30: Farm, Pond",
    "Valley Line 0 every 60: edge, Halt, edge",
    "Valley Line 1 every 60: edge, Halt, edge",
  ]);
  assert.equal(sqlValue(save, "SELECT colour FROM line WHERE short_name = '7'"), 0x00ff00);
  assert.deepEqual(transit.sources[0].left_out[0].examples, ["Far away"]);

  const [feed, again] = [join(folder, "out.zip"), join(folder, "again.db")];
  await boroughJson("export", save, feed);
  await boroughJson("new", again, "--map", map, "--population", 0, "--gtfs", feed);
  assert.deepEqual(timetable(again, 8), timetable(save, 8));
});

test("a town with nobody in it, or with the rule off, has none", async (t) => {
  for (const options of [[0], [20, "--set", "mapped_lines.run=no"]])
    assert.deepEqual(courses(await imported(t, mapWithRoutes(), ...options)), []);
});

test("Bad Hersfeld has its buses and its trains", needsSharedData, async (t) => {
  const save = join(scratch(t), "town.db");
  const map = join(sharedData, "osm/bad-hersfeld.osm.pbf");
  await fastJson("new", save, "--map", map, "--population", 200);
  const count = (mode) =>
    sqlValue(save, `SELECT count(*) FROM course JOIN line l ON l.id = line WHERE mode = '${mode}'`);
  assert.ok(count("bus") >= 38 && count("train") >= 4, `${count("bus")} and ${count("train")}`);
});
