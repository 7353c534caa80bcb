// Who may use each way of a map, shown by the routes that they take.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { boroughJson, sql, sqlValue } from "./support/programs.mjs";
import { Sketch, imported, osm } from "./support/sketch.mjs";

const VEHICLES = ["bicycle", "car", "lorry", "bus"];
const ALL = VEHICLES.join(" ");
const STREET = "highway=residential";

/** Takes [second, from, to, kind]. */
function run(save, trips, ticks) {
  const rows = trips.map((trip) => `${trip.join()}\n`);
  writeFileSync(`${save}.csv`, `depart_s,from_node,to_node,kind\n${rows.join("")}`);
  return boroughJson("run", save, "--ticks", ticks, "--trips", `${save}.csv`);
}

/** From a to d is 600 m by three short ways, each with a side street, and 1,400 m round them. */
function shortCut(sketch, y, tags, nodeTags) {
  const [a, b, p, q, c, d] = [0, 100, 230, 370, 500, 600].map((x) => sketch.node([x, y]));
  const [first, last] = [sketch.way([a, b], STREET), sketch.way([c, d], STREET)];
  const middle = sketch.node([300, y], nodeTags);
  const via = [
    sketch.way([b, p], STREET),
    sketch.way([p, middle, q], tags),
    sketch.way([q, c], STREET),
  ];
  for (const [node, x] of [
    [p, 230],
    [q, 370],
  ])
    sketch.way([node, [x, y - 60]], `${STREET},oneway=yes`);
  const round = sketch.way([b, [100, y + 400], [500, y + 400], c], STREET);
  return { a, b, d, first, via, last, round };
}

/** Each case says who takes the short cut eastwards, and who westwards if they differ. */
async function assertShortCuts(t, cases) {
  const sketch = new Sketch();
  const trips = cases.flatMap(({ way = STREET, node, ban }, i) => {
    const cut = shortCut(sketch, i * 600, way, node);
    ban?.(sketch, cut);
    return VEHICLES.flatMap((kind) => [
      [0, cut.a, cut.d, kind],
      [0, cut.d, cut.a, kind],
    ]);
  });
  const save = await imported(t, osm(sketch.objects));
  assert.equal((await run(save, trips, 1)).unroutable, 0);
  const short = sql(
    save,
    `SELECT vehicle.kind, goal.osm_id goal FROM vehicle JOIN node goal ON goal.id = to_node
    WHERE NOT EXISTS (SELECT 1 FROM json_each(route) JOIN link ON link.id = abs(value) WHERE length_m > 300)`,
  );
  const takers = (goal) =>
    VEHICLES.filter((kind) => short.some((row) => row.kind === kind && row.goal === goal)).join(
      " ",
    );
  for (const [i, { east, west = east, ...given }] of cases.entries()) {
    const [, from, to] = trips[i * 2 * VEHICLES.length];
    assert.deepEqual([takers(to), takers(from)], [east, west], `${i}: ${JSON.stringify(given)}`);
  }
}

test("access tags, one-way exemptions and limits decide who takes a way", async (t) => {
  const street = (tags, east, west) => ({ way: `${STREET},${tags}`, east, west });
  const other = (tags, east, west) => ({ way: `highway=${tags}`, east, west });
  await assertShortCuts(t, [
    street("access=private", ""),
    street("access=no,psv=yes,bicycle=designated", "bicycle bus"),
    street("vehicle=no,motorcar=yes", "car"),
    street("motor_vehicle=destination", "bicycle"),
    street("motorcar=no", "bicycle bus"),
    street("hgv=no,bicycle=nonsense", "bicycle car bus"),
    street("motor_vehicle:backward=no", ALL, "bicycle"),
    street("oneway=yes,oneway:bicycle=no", ALL, "bicycle"),
    street("oneway=-1,oneway:psv=no", "bus", ALL),
    street("oneway=yes,bus:backward=yes,cycleway=opposite", ALL, "bicycle bus"),
    street("oneway:bicycle=yes", ALL, "car lorry bus"),
    street("oneway=reversible,oneway:conditional=-1 @ (06:00-20:00)", "", ALL),
    street("maxheight=3.4", "bicycle car bus"),
    street("maxweight=7.5", "bicycle car"),
    street("maxweight:forward=7.5,maxweight:bus=none", "bicycle car bus", ALL),
    street("motor_vehicle:conditional=no @ (weight&gt;7.5)", "bicycle car"),
    street("motor_vehicle:conditional=no @ (Mo-Sa 06:00-20:00; Su 10:00-12:00)", "bicycle"),
    street("motor_vehicle:conditional=no @ (22:00-06:00); no @ snow; no @ Dec-Feb", ALL),
    other("service", ALL),
    other("service,service=parking_aisle", "bicycle"),
    other("track", "bicycle"),
    other("cycleway,oneway=yes", "bicycle", ""),
    other("path", "bicycle"),
    other("footway,access=yes", ""),
    other("pedestrian,bicycle=yes,bus=yes", "bicycle bus"),
    other("busway", "bus"),
    other("trunk,motorroad=yes", "car lorry bus"),
    other("tertiary,sidewalk=no", ALL),
  ]);
});

test("barriers and restrictions stop whom they should", async (t) => {
  const byWays =
    (tags) =>
    (sketch, { first, via, last }) =>
      sketch.restriction(first, via, last, tags);
  const atNode =
    (tags) =>
    (sketch, { first, b, via }) =>
      sketch.restriction(first, b, via[0], tags);
  await assertShortCuts(t, [
    { node: "barrier=bollard", east: "bicycle" },
    { node: "barrier=bollard,psv=yes", east: "bicycle bus" },
    { node: "barrier=gate", east: ALL },
    { node: "barrier=lift_gate,motor_vehicle=private", east: "bicycle" },
    { node: "barrier=kissing_gate", east: "" },
    { node: "barrier=height_restrictor,maxheight=2", east: "bicycle car" },
    {
      ban: atNode("restriction=no_straight_on,except=bicycle;psv"),
      east: "bicycle bus",
      west: ALL,
    },
    { ban: atNode("restriction:hgv=no_straight_on"), east: "bicycle car bus", west: ALL },
    {
      ban: byWays("restriction=no_straight_on,except=bus;bicycle"),
      east: "bicycle bus",
      west: ALL,
    },
    { ban: byWays("restriction=only_straight_on"), east: ALL },
    {
      ban: (sketch, { first, round, last }) =>
        sketch.restriction(first, [round], last, "restriction=only_left_turn"),
      east: "",
      west: ALL,
    },
  ]);
});

test("a private road leads to its own addresses, and a ferry's cars wait for it", async (t) => {
  const sketch = new Sketch();
  const [a, b, c, d] = [0, 300, 900, 1200].map((x) => sketch.node([x, 0]));
  sketch.way([a, b], STREET);
  sketch.way([b, c], "route=ferry,motor_vehicle=yes,duration=00:02,interval=5");
  sketch.way([c, d], `${STREET},access=private`);
  sketch.way([b, [300, 500], [300, 900_000]], "route=ferry");
  const save = await imported(t, osm(sketch.objects));
  assert.equal(sqlValue(save, "SELECT count(*) FROM link"), 3);
  const ran = await run(save, [[100, a, d, "car"]], 1100);
  // It boards at 300 s, sails for 120 s and drives for 36 s.
  assert.ok(Math.abs(100 + ran.mean_travel_s - 456) < 30, `${ran.mean_travel_s} s`);
});

test("signs, mini-roundabouts and arrows decide who waits, and where", async (t) => {
  const sketch = new Sketch();
  const crossroads = (x, { centre, before, main = "highway=primary" }) => {
    const middle = sketch.node([x, 0], centre);
    const [west, east, north, south] = [
      [-300, 0],
      [300, 0],
      [0, 300],
      [0, -300],
    ].map(([dx, y]) => sketch.node([x + dx, y]));
    const ways = [
      sketch.way([west, sketch.node([x - 12, 0], before), middle], main),
      sketch.way([north, middle, south], "highway=tertiary,lanes=4"),
    ];
    sketch.way([middle, east], "highway=primary");
    return { west, east, north, south, ways };
  };
  const [plain, ...yielding] = [
    {},
    { before: "highway=give_way" },
    { before: "highway=stop" },
    { centre: "highway=mini_roundabout" },
  ].map((tags, i) => crossroads(i * 1000, tags));
  const arrows = crossroads(-1000, {
    centre: "highway=traffic_signals",
    main: "highway=primary,oneway=yes,turn:lanes=left|left|through;right",
  });
  const trips = Array.from({ length: 40 }, (_, i) => [
    ...[plain, ...yielding].flatMap(({ west, east, north, south }) => [
      [i * 4, west, east, "car"],
      [i * 4, north, south, "car"],
    ]),
    [i * 4, arrows.west, arrows.north, "car"],
  ]).flat();
  const save = await imported(t, osm(sketch.objects));
  await run(save, trips, 300);
  const on = (what, way) =>
    sqlValue(
      save,
      `SELECT ${what} FROM vehicle JOIN link ON link.id = link WHERE osm_id = ${way} AND motion != 'parked'`,
    );
  const speeds = ({ ways }) => ways.map((way) => on("avg(speed_m_per_s)", way));
  assert.ok(speeds(plain)[0] > 1.5 * speeds(plain)[1], `${speeds(plain)}`);
  for (const [main, side] of yielding.map(speeds)) assert.ok(side > 1.5 * main, `${main}, ${side}`);
  assert.equal(on("count(DISTINCT lane)", `${arrows.ways[0]} AND lane > 0`), 2);
});

test("driveways and crossing paths hardly slow a main road", async (t) => {
  const drive = async (sides) => {
    const sketch = new Sketch();
    const xs = Array.from({ length: 61 }, (_, i) => i * 20 + ((i * i) % 13));
    const nodes = xs.map((x) => sketch.node([x, 0]));
    sketch.way(nodes, "highway=primary,maxspeed=50");
    for (let i = 1; sides.length && i < 60; i++)
      sketch.way([[xs[i], 30], nodes[i], [xs[i], -5]], `highway=${sides[i % sides.length]}`);
    const save = await imported(t, osm(sketch.objects));
    const ran = await run(
      save,
      Array.from({ length: 50 }, (_, i) => [i * 3, nodes[0], nodes[60], "car"]),
      700,
    );
    assert.equal(ran.arrived, 50);
    return ran.mean_travel_s;
  };
  const alone = await drive([]);
  assert.equal(await drive(["footway"]), alone);
  const among = await drive(["service,service=driveway", "service", "cycleway"]);
  assert.ok(among < 1.15 * alone, `${among} s, against ${alone} s`);
});

test("a square is crossed, a doubled road is one, and a door is where it can be reached", async (t) => {
  const sketch = new Sketch();
  const street = [-500, 0, 500].map((x) => sketch.node([x, 0]));
  sketch.way(street, `${STREET},name=Kept`);
  sketch.way([...street].reverse(), STREET);
  sketch.way([street[0], [0, 0], street[2]], STREET);
  const corners = sketch.corners(0, 400, 100);
  const square = sketch.way([...corners, corners[0]], "highway=pedestrian,area=yes");
  sketch.way([street[1], corners[0]], "highway=footway");
  sketch.way([corners[2], [100, 600]], "highway=steps");
  sketch.line(200, 60, 300, 60, "highway=service");
  const houses = [
    sketch.square(250, 70, 10, "building=house"),
    sketch.square(0, 460, 10, "building=house"),
  ];

  const save = await imported(t, osm(sketch.objects));
  const column = (query) => sql(save, query).map((row) => Object.values(row)[0]);
  assert.deepEqual(column("SELECT name FROM link WHERE kind = 'street'"), ["Kept", "Kept"]);
  assert.deepEqual(
    column(`SELECT round(length_m) FROM link WHERE osm_id = ${square}`),
    [100, 100, 100, 100, 141],
  );
  assert.deepEqual(
    column(
      `SELECT link.kind FROM building JOIN link ON link.id = link WHERE building.osm_id IN (${houses}) ORDER BY building.osm_id`,
    ),
    ["street", "pedestrian"],
  );
});

test("any mixture of tags gives a sound town", async (t) => {
  let seed = 18;
  const pick = (words) => {
    const list = words.split("/");
    seed = (seed * 48271) % 2147483647;
    return list[seed % list.length];
  };
  const mode = () => pick("foot/vehicle/bicycle/motorcar/hgv/psv/bus");
  const ending = () => pick("//:forward/:backward");
  const kinds = [
    () => `${mode()}${ending()}=${pick("yes/no/private/delivery")}`,
    () =>
      `${mode()}:conditional=${pick("no @ (/yes @ Mo-/no @ 7:0/@;@/no @ weight&gt;/no @ 00:00-24:00")}`,
    () => `oneway${pick(`//:${mode()}`)}=${pick("yes/-1/no")}`,
    () => `lanes${pick("//:bus")}${ending()}=${pick("1/2/8/99")}`,
    () =>
      `turn:lanes${ending()}=${pick("|/left|;|right/reverse/||||||||||||||||||||||||||||||||||||")}`,
    () => `${pick("cycleway/busway")}=${pick("lane/opposite_lane")}`,
    () => pick("sidewalk=no/junction=roundabout/layer=-9/maxweight=1e9/maxheight=0.001/access=no"),
  ];
  const sketch = new Sketch();
  const nodes = Array.from({ length: 400 }, (_, i) =>
    sketch.node(
      [(i % 20) * 14, Math.floor(i / 20) * 25],
      pick(
        "/////barrier=bollard/barrier=gate/highway=stop/highway=traffic_signals/highway=mini_roundabout",
      ),
    ),
  );
  for (let i = 0; i < 2 * 380; i++) {
    const highway = pick(
      "motorway/primary/residential/service/busway/pedestrian/cycleway/path/steps",
    );
    const tags = [1, 2, 3, 4].map(() => kinds[pick("0/1/2/3/4/5/6")]());
    sketch.way([nodes[i >> 1], nodes[(i >> 1) + (i % 2 ? 20 : 1)]], `highway=${highway},${tags}`);
  }
  const save = await imported(t, osm(sketch.objects));
  const trips = nodes.map((node, i) => [i / 4, node, nodes[(i + 43) % 400], VEHICLES[i % 4]]);
  const ran = await run(save, trips, 300);
  assert.ok(ran.arrived > 20, `${ran.arrived} arrived`);
  assert.equal((await boroughJson("check", save)).hash, ran.hash);
});
