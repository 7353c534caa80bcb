// Small maps made for each rule of the import, and damaged copies of one.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { borough, boroughJson, sql, sqlValue } from "./support/programs.mjs";
import { Sketch, files, imported, osm, pbf, village, withStreet } from "./support/sketch.mjs";

function assertRefusal({ status, stderr }, { folder, map }, cause) {
  assert.equal(status, 1, stderr);
  assert.ok(stderr.includes(`${map}: `), stderr);
  assert.match(stderr, cause);
  assert.deepEqual(readdirSync(folder), ["map"]);
}

async function assertRefused(t, content, cause, population = 0) {
  const made = files(t, content);
  const result = await borough("new", made.save, "--map", made.map, "--population", population);
  assertRefusal(result, made, cause);
}

const convert = (xml, format) =>
  execFileSync("osmium", ["cat", "-F", "osm", "-f", format], { input: xml });
const areaKinds = (save) => sql(save, "SELECT kind FROM area ORDER BY id").map((row) => row.kind);

/** Checks that the row made from each case's way has the expected columns. */
function assertRows(rows, cases) {
  for (const { id, tags, expected } of cases) {
    const row = rows.find((each) => each.osm_id === id);
    if (expected) assert.deepEqual(row, { ...row, ...expected }, tags);
    else assert.equal(row, undefined, tags);
  }
}

test("a road's tags give its class, direction, lanes, speed and name", async (t) => {
  const lanes = (up, down) => ({ up, down });
  const style = (name) => ({ style: name });
  const speed = (speed_limit_kmh) => ({ speed_limit_kmh });
  const sketch = new Sketch();
  const cases = Object.entries({
    residential: {
      kind: "street",
      osm_highway: "residential",
      oneway: 0,
      name: null,
      ...speed(30),
    },
    primary_link: { kind: "primary", osm_highway: "primary_link" },
    footway: { kind: "footway", ...lanes(0, 0) },
    service: { kind: "service", ...lanes(1, 1), ...speed(20) },
    proposed: null,
    "residential,area=yes": null,
    "primary,oneway=yes": { oneway: 1, eastward: 1 },
    "primary,oneway=true": { oneway: 1 },
    "primary,oneway=1": { oneway: 1 },
    "primary,oneway=-1,lanes=2": { oneway: 1, eastward: 0, ...lanes(2, 0) },
    "primary,oneway=reversible": { oneway: 1 },
    "primary,oneway=alternating": { oneway: 0 },
    "primary,junction=roundabout": { oneway: 1, roundabout: 1 },
    "primary,junction=circular": { oneway: 1, roundabout: 1 },
    "primary,junction=circular,oneway=no": { oneway: 0, roundabout: 0 },
    motorway: lanes(2, 0),
    "motorway,oneway=no": lanes(2, 2),
    motorway_link: lanes(1, 1),
    "primary,lanes=1": lanes(1, 1),
    "primary,lanes=5": lanes(2, 2),
    "primary,lanes=3,lanes:forward=2": lanes(2, 1),
    "primary,lanes=4,lanes:backward=1": lanes(3, 1),
    "primary,lanes:backward=3": lanes(1, 3),
    "primary,lanes=99": lanes(8, 8),
    "trunk,lanes=-2": lanes(2, 2),
    "primary,cycleway=track": {
      lanes:
        "sidewalk 2, kerb 0.1, cycle down 1.5, traffic down 3.2, line 0.1, traffic up 3.2, cycle up 1.5, kerb 0.1, sidewalk 2",
      right_of_way_m: 20.1,
    },
    "primary,cycleway:left=lane": style("street+cycle_down"),
    "primary,cycleway=shared_lane": style("street"),
    "primary,oneway=-1,cycleway:left=lane": style("street_1+0+cycle_up"),
    "primary,oneway=yes,lanes=2,lanes:bus=1,sidewalk=right": {
      lanes: "verge 2, kerb 0.1, traffic up 3.2, bus up 3.2, kerb 0.1, sidewalk 2",
    },
    "primary,busway:right=lane": { ...lanes(1, 1), ...style("street_2+1+bus_up") },
    "primary,lanes=2,busway=lane": style("street"),
    "primary,sidewalk=no": style("street+shoulder"),
    "primary,sidewalk=no,foot=no,bicycle=no": style("street+verge"),
    "primary,oneway=yes,turn:lanes=left||right": { ...lanes(3, 0), turn_lanes: "left||right" },
    "primary,oneway=yes,lanes=2,turn:lanes=left|through|right,access:lanes=yes|no|yes": {
      turn_lanes: "left|right",
    },
    "primary,lanes=3,turn:lanes:backward=left|": { ...lanes(1, 2), turn_lanes_back: "left|" },
    "primary,oneway=yes,lanes=2,bus:lanes=|designated": style("street_2+0+bus_up"),
    "primary,oneway=yes,cycleway=opposite": { oneway: 1, ...style("street_1+0+cycle_back") },
    "primary,maxspeed=70,maxspeed:backward=30": { ...speed(70), speed_limit_back_kmh: 30 },
    "primary,oneway=-1,maxspeed:backward=30": { ...speed(30), speed_limit_back_kmh: 0 },
    "primary,maxspeed=50,maxspeed:conditional=30 @ (22:00-06:00)": speed(50),
    "primary,maxspeed=50,maxspeed:conditional=30 @ (Mo-Fr 07:00-17:00)": speed(30),
    "primary,maxheight=10'6&quot;,maxweight=3500 kg": { max_height_m: 3.2, max_weight_t: 3.5 },
    "primary,bridge=yes": { layer: 1 },
    "primary,tunnel=yes,layer=-2": { layer: -2 },
    "primary,maxspeed=70": speed(70),
    "primary,maxspeed=25 mph": speed(40),
    "primary,maxspeed=80 km/h": speed(80),
    "primary,maxspeed=40;70": speed(40),
    "primary,maxspeed=DE:urban": speed(50),
    "primary,maxspeed=FR:zone30": speed(30),
    "primary,maxspeed=GB:zone20": speed(32),
    "primary,maxspeed=signals": speed(60),
    "primary,maxspeed=0": speed(60),
    "primary,maxspeed=1e999": speed(60),
    "primary,bridge=viaduct": { bridge: 1, tunnel: 0 },
    "primary,bridge=no,tunnel=yes": { bridge: 0, tunnel: 1 },
    "primary,name= Große&#10;Straße&#x202e;": { name: "Große Straße\ufffd" },
    "primary,name=High Street ; Low Street": { name: "High Street" },
    "primary,ref=B3": { name: "B3" },
  }).map(([tags, expected], i) => ({
    id: sketch.line(0, i * 50, 100, i * 50, `highway=${tags}`),
    tags,
    expected,
  }));

  const save = await imported(t, osm(sketch.objects));
  const query = `SELECT link.*, style.name style, lanes, b.x_m > a.x_m eastward
    FROM link JOIN style ON style.id = link.style
    JOIN node a ON a.id = from_node JOIN node b ON b.id = to_node`;
  const count = (row, way) => row.lanes.split(`traffic ${way}`).length - 1;
  assertRows(
    sql(save, query).map((row) => ({ ...row, ...lanes(count(row, "up"), count(row, "down")) })),
    cases,
  );
});

test("driving on the left mirrors the sides of a road, but not its direction", async (t) => {
  const sketch = new Sketch();
  sketch.line(0, 0, 100, 0, "highway=primary,junction=roundabout,cycleway:left=lane");
  const save = await imported(t, osm(sketch.objects), 0, "--set", "traffic.drive_on_left=yes");
  const query = `SELECT style.name, x_m < 0 eastward
    FROM link JOIN style ON style.id = link.style JOIN node ON node.id = from_node`;
  assert.deepEqual(sql(save, query), [{ name: "street_1+0+cycle_up", eastward: 1 }]);
});

test("a road gives up its reserve where a mapped building stands in it", async (t) => {
  const sketch = new Sketch();
  sketch.way(
    [
      [-100, 0],
      [0, 0],
      [100, 0],
    ],
    "highway=primary",
  );
  sketch.square(-50, 12, 10, "building=yes");
  sketch.square(50, 14, 10, "building=yes");
  const save = await imported(t, osm(sketch.objects));
  assert.deepEqual(sql(save, "SELECT right_of_way_m m FROM link ORDER BY id"), [
    { m: 10.7 },
    { m: 17.1 },
  ]);
});

test("a stop sign controls the junction that it faces", async (t) => {
  const sketch = new Sketch();
  const expected = [];
  for (const [i, [before_m, sign, road, controlled]] of [
    [10, "", "", true],
    [10, ",direction=forward", "", true],
    [10, ",direction=backward", "", false],
    [10, "", ",oneway=-1", false],
    [60, "", "", false],
  ].entries()) {
    const junction = sketch.node([i * 300, 0]);
    sketch.way([[i * 300 - 100, 0], junction, [i * 300 + 100, 0]], "highway=primary");
    const stop = sketch.node([i * 300, before_m], `highway=stop${sign}`);
    sketch.way([[i * 300, 100], stop, junction], `highway=residential${road}`);
    if (controlled) expected.push({ osm_id: junction });
  }
  const save = await imported(t, osm(sketch.objects));
  assert.deepEqual(
    sql(save, "SELECT osm_id FROM node WHERE control = 'stop' ORDER BY id"),
    expected,
  );
});

test("a building's use comes from its tags, land and size", async (t) => {
  const sketch = withStreet();
  const cases = [
    ["yes,name=Rose Cottage", 10, { kind: "house", floors: 2, name: "Rose Cottage" }],
    ["yes", 4, { kind: "shed", floors: 1 }],
    ["yes", 25, { kind: "apartments" }],
    ["yes,building:levels=7", 10, { kind: "apartments", floors: 7 }],
    ["office,height=32 m", 20, { kind: "office", floors: 10 }],
    ["office,height=105 ft", 20, { floors: 10 }],
    ["office,building:levels=many", 20, { floors: 3 }],
    ["garage", 10, { kind: "shed" }],
    ["church", 20, { kind: "civic" }],
    ["yes,amenity=school", 20, { kind: "school" }],
    ["hospital", 30, { kind: "hospital" }],
    ["residential", 20, { kind: "apartments" }],
    ["storage_tank", 20, { kind: "shed" }],
    ["yes,man_made=silo", 20, { kind: "shed" }],
    ["yes,amenity=toilets", 8, { kind: "shed" }],
    ["yes,amenity=parking,building:levels=5", 40, { kind: "shed" }],
    ["industrial,power=substation", 20, { kind: "shed" }],
    ["yes", 8, { kind: "shed" }, (x) => sketch.node([x, 50], "power=transformer")],
    ["yes", 20, { kind: "shed" }, (x) => sketch.square(x, 50, 40, "man_made=wastewater_plant")],
    ["yes", 10, { kind: "industry" }, (x) => sketch.square(x, 50, 40, "landuse=industrial")],
    ["no", 10, null],
  ].map(([tags, size, expected, surround], i) => {
    surround?.(i * 50);
    return { id: sketch.square(i * 50, 50, size, `building=${tags}`), tags, expected };
  });
  const corners = sketch.corners(0, -50, 10);
  cases.push({ id: sketch.way(corners, "building=yes"), tags: "not closed" });
  cases.push({ id: sketch.way([...corners, 9999, corners[0]], "building=yes"), tags: "cut" });

  assertRows(sql(await imported(t, osm(sketch.objects)), "SELECT * FROM building"), cases);
});

test("deleted, superseded and missing objects leave the rest of a way", async (t) => {
  const node = (id, lon, more = "") => `<node id="${id}" lat="0" lon="${lon}" ${more}/>`;
  const way = (id, refs, more = "") =>
    `<way id="${id}" ${more}>${refs.map((ref) => `<nd ref="${ref}"/>`).join("")}
     <tag k="highway" v="primary"/></way>`;
  const save = await imported(
    t,
    osm([
      "<note>From Overpass.</note><meta/>",
      way(-7, [-1, 2, 2, 3, 4, 404, 4, 5, 6, 7, 8]),
      way(8, [-1, 8], 'action="delete"'),
      way(9, [-1, 8], 'version="1"'),
      way(9, [], 'version="2" visible="false"'),
      node(-1, 0.001),
      '<node id="2" lat="0" lon="0.002"><tag k="highway" v="traffic_signals"/></node>',
      node(2, 0.002),
      node(3, 0.003, 'action="delete"'),
      node(4, 0.004),
      node(5, 0.005, 'version="2"'),
      node(5, 0.05, 'version="1"'),
      '<node id="6" visible="false"/>',
      node(7, 0.007),
      node(8, 0.008),
    ]),
  );
  const links = sql(
    save,
    `SELECT link.osm_id way, a.osm_id a, b.osm_id b, round(length_m) m,
       b.control = 'signals' signals
     FROM link JOIN node a ON a.id = from_node JOIN node b ON b.id = to_node ORDER BY link.id`,
  );
  assert.deepEqual(links, [
    { way: -7, a: -1, b: 2, m: 111, signals: 1 },
    { way: -7, a: 4, b: 5, m: 111, signals: 0 },
    { way: -7, a: 7, b: 8, m: 111, signals: 0 },
  ]);
});

test("a way may carry its nodes' places, as from Overpass's out geom", async (t) => {
  const nodes = '<nd ref="1" lat="0" lon="0"/><nd ref="2" lat="0.001" lon="0"/>';
  const way = `<way id="1"><bounds/>${nodes}<tag k="highway" v="primary"/></way>`;
  assert.equal(sqlValue(await imported(t, osm([way])), "SELECT round(length_m) FROM link"), 111);
});

test("a road across the antimeridian keeps its length and its place", async (t) => {
  const sketch = new Sketch(180);
  sketch.line(-100, 0, 300, 0, "highway=primary");
  const save = await imported(t, osm(sketch.objects));
  assert.equal(sqlValue(save, "SELECT round(length_m) FROM link"), 400);
  assert.equal(sqlValue(save, "SELECT round(origin_lon_deg, 4) FROM world"), -179.9991);
});

test("multipolygons are assembled, and holes in water are islands", async (t) => {
  const sketch = withStreet();
  sketch.square(-300, 100, 50, "leisure=park");
  const [a, b, c, d] = sketch.corners(0, 200, 200);
  const shores = [sketch.way([a, b]), sketch.way([c, d, a]), sketch.way([c, b])];
  sketch.multipolygon(shores, [sketch.square(0, 200, 50)], "natural=water");
  sketch.multipolygon([sketch.square(300, 200, 90)], [sketch.square(300, 200, 9)], "natural=wood");
  const save = await imported(t, osm(sketch.objects));
  assert.deepEqual(areaKinds(save), ["park", "water", "island", "forest"]);
  assert.equal(sqlValue(save, "SELECT json_array_length(outline) FROM area WHERE id = 2"), 4);
});

test("a clipped lake is closed only where that drowns nothing", async (t) => {
  for (const [y, expected] of [
    [200, ["water"]],
    [0, []],
  ]) {
    const sketch = withStreet();
    sketch.multipolygon([sketch.way(sketch.corners(0, y, 100)), 9999], [], "natural=water");
    assert.deepEqual(areaKinds(await imported(t, osm(sketch.objects))), expected);
  }
});

test("a river's line runs under a bridge, but stops short of a road", async (t) => {
  for (const [bridge, expected] of [
    ["yes", ["water"]],
    ["no", ["water", "water"]],
  ]) {
    const sketch = new Sketch();
    sketch.line(-500, 0, 500, 0, `highway=primary,bridge=${bridge}`);
    sketch.way(
      [-300, -30, 30, 300].map((y) => [0, y]),
      "waterway=river",
    );
    assert.deepEqual(areaKinds(await imported(t, osm(sketch.objects))), expected);
  }
});

test("the sea lies right of the coastline, and never over the town", async (t) => {
  const coast = (from, to) => {
    const sketch = withStreet();
    sketch.line(from, -100, to, -100, "natural=coastline");
    sketch.square(0, -300, 50, "natural=coastline");
    return osm(sketch.objects);
  };
  const save = await imported(t, coast(-700, 700));
  assert.deepEqual(areaKinds(save), ["water", "island"]);
  const ys = JSON.parse(sqlValue(save, "SELECT outline FROM area")).map(([, y]) => Math.round(y));
  assert.deepEqual([Math.min(...ys), Math.max(...ys)], [-500, -100]);
  assert.deepEqual(areaKinds(await imported(t, coast(700, -700))), []);
});

test("buildings are added beside streets, and beside a motorway only if need be", async (t) => {
  const doors = "SELECT DISTINCT link.kind FROM building JOIN link ON link.id = building.link";
  const sketch = new Sketch();
  const junction = sketch.node([0, 0]);
  sketch.way([[-2000, 0], junction], "highway=motorway");
  assert.deepEqual(sql(await imported(t, osm(sketch.objects), 100), doors), [{ kind: "motorway" }]);
  sketch.way([junction, [800, 0]], "highway=residential");
  assert.deepEqual(sql(await imported(t, osm(sketch.objects), 100), doors), [{ kind: "street" }]);
});

test("one map gives one hash, in any format and order", async (t) => {
  const xml = osm(village());
  const hashes = new Set();
  for (const content of [
    xml,
    osm(village().reverse()),
    osm([...village(), ...village()]),
    `\ufeff${xml.replaceAll("\n", "\r\n")}`,
    gzipSync(xml),
    convert(xml, "pbf"),
    convert(xml, "pbf,pbf_dense_nodes=false,pbf_compression=none,add_metadata=false"),
  ])
    hashes.add((await boroughJson("check", await imported(t, content, 60))).hash);
  assert.equal(hashes.size, 1);
});

test("PBF coordinates follow a block's granularity and offsets", async (t) => {
  const { message, block } = pbf;
  // Signed fields hold twice a positive number.
  const node = (id, lat) => message([1, id * 2], [8, lat * 2], [9, 0]);
  const data = message(
    [1, message([1, ""], [1, "highway"], [1, "primary"])],
    [2, message([1, node(1, 0)], [1, node(2, 2)])],
    [2, message([3, message([1, 1], [2, [1]], [3, [2]], [8, [2, 2]])])],
    [17, 1e6],
    [19, 48e9],
    [20, 15e9],
  );
  const needing = (feature) =>
    Buffer.from([...block("OSMHeader", message([4, feature])), ...block("OSMData", data)]);

  const query = `SELECT round(origin_lat_deg, 5) lat, round(origin_lon_deg, 5) lon, round(length_m) m
    FROM world, link`;
  assert.deepEqual(sql(await imported(t, needing("OsmSchema-V0.6")), query), [
    { lat: 48.001, lon: 15, m: 222 },
  ]);
  await assertRefused(t, needing("Holograms"), /unknown feature "Holograms"/);
});

test("each kind of bad map is refused with its cause", async (t) => {
  const xml = osm(village());
  const far = withStreet();
  far.line(9e5, 0, 9e5, 100, "highway=primary");
  const lane = new Sketch();
  lane.line(0, 0, 30, 0, "highway=residential");
  for (const [content, cause, population] of [
    ["", /the file is empty/],
    ["name,lat,lon\n", /not an OpenStreetMap file/],
    ["<html></html>", /line 1: it starts with <html>/],
    [xml.slice(0, 900), /line \d+: the file is cut short/],
    [gzipSync(xml).subarray(0, -4), /broken gzip: the file is cut short/],
    [convert(xml, "pbf").subarray(0, -9), /broken PBF at block \d+: the file is cut short/],
    [convert(xml, "pbf,pbf_compression=lz4"), /other than zlib/],
    [osm(['<node id="1" lat="91" lon="0"/>']), /line 2: node 1 is not on Earth/],
    [osm(['<node id="1" lat="4,5" lon="0"/>']), /line 2: <node> cannot have lat="4,5"/],
    [osm(["<remark>Query timed out</remark>"]), /Overpass query did not finish/],
    [osm(village().filter((object) => !object.startsWith("<node"))), /no roads: the nodes/],
    [gzipSync(osm([" ".repeat(40e6)])), /expands to over 100 times/],
    [osm(far.objects), /span over 500 km/],
    [osm(lane.objects), /no room .* 50000 people/, 50000],
  ])
    await assertRefused(t, content, cause, population);
});

test("a damaged map is refused or gives a sound town, and never crashes", async (t) => {
  const xml = osm(village());
  let state = 20_240_229;
  const below = (count) => (state = (state * 48_271) % 2_147_483_647) % count;
  for (const sound of [Buffer.from(xml), gzipSync(xml), convert(xml, "pbf,pbf_compression=none")]) {
    let refusals = 0;
    for (let round = 0; round < 24; round++) {
      const bytes = Buffer.from(round % 4 ? sound : sound.subarray(0, below(sound.length)));
      for (let flips = round % 4; flips > 0; flips--) bytes[below(bytes.length)] ^= 1 << below(8);
      const made = files(t, bytes);
      const result = await borough("new", made.save, "--map", made.map, "--population", 0);
      if (result.status === 0) {
        await boroughJson("check", made.save);
      } else {
        assertRefusal(result, made, /broken|no roads|span over|empty|not an Open|this PBF/);
        refusals++;
      }
    }
    assert.ok(refusals >= 6, `only ${refusals} refusals`);
  }
});
