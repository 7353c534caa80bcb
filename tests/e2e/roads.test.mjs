// Turn restrictions and roundabouts on hand-made maps, shown by the trips that use them.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { boroughJson, sql, sqlValue } from "./support/programs.mjs";
import { Sketch, imported, osm } from "./support/sketch.mjs";

/** Drives from the first to the second of each pair of map nodes. Returns the mean distance. */
async function drive(save, pairs) {
  const rows = pairs.map(([from, to], i) => `${i},${from},${to}\n`);
  writeFileSync(`${save}.csv`, `depart_s,from_node,to_node\n${rows.join("")}`);
  const ran = await boroughJson("run", save, "--ticks", 1200, "--trips", `${save}.csv`);
  assert.deepEqual([ran.arrived, ran.unroutable], [pairs.length, 0]);
  return ran.mean_route_m;
}

function assertAbout(metres, expected) {
  assert.ok(Math.abs(metres / expected - 1) < 0.06, `${metres} m, not ${expected} m`);
}

/**
 * Streets of 200 m, each a way named for its ends, such as `ab`.
 *
 *         g   h
 *         |   |
 *         e - f - i
 *         |   |   |
 *     a - b - c - d
 */
function blocks() {
  const sketch = new Sketch();
  const ids = {};
  ["abcd", " efi", " gh"].forEach((row, y) => {
    for (const [x, name] of [...row].entries())
      if (name !== " ") ids[name] = sketch.node([x * 200, y * 200]);
  });
  for (const name of "ab bc cd be cf di ef fi eg fh".split(" "))
    ids[name] = sketch.way([ids[name[0]], ids[name[1]]], "highway=residential");
  return { sketch, ...ids };
}

/** Each ban as the names of its first way, its node and its second way. */
function bans(save, ids) {
  const nameOf = (id) => Object.keys(ids).find((name) => ids[name] === id);
  const query = `SELECT a.osm_id a, node.osm_id at, b.osm_id b FROM turn_ban
    JOIN link a ON a.id = from_link JOIN node ON node.id = node JOIN link b ON b.id = to_link`;
  return sql(save, query)
    .map((ban) => Object.values(ban).map(nameOf).join(" "))
    .sort();
}

test("a banned turn forces a detour", async (t) => {
  const { sketch, a, b, e, ab, be } = blocks();
  assertAbout(await drive(await imported(t, osm(sketch.objects)), [[a, e]]), 400);
  sketch.restriction(ab, b, be, "restriction=no_left_turn");
  const save = await imported(t, osm(sketch.objects));
  assertAbout(await drive(save, [[a, e]]), 800);
  assertAbout(await drive(save, [[e, a]]), 400);
});

test("a ban by way of a street holds only for those who came by its first", async (t) => {
  const { sketch, a, b, f, ab, bc, be, cf } = blocks();
  sketch.restriction(ab, b, be, "restriction=no_left_turn");
  sketch.restriction(ab, [bc], cf, "restriction=no_left_turn");
  const save = await imported(t, osm(sketch.objects));
  assert.ok((await drive(save, [[a, f]])) > 750);
  assertAbout(await drive(save, [[b, f]]), 400);
});

test("restrictions become bans, and broken ones or those for a short time do not", async (t) => {
  const { sketch, ...ids } = blocks();
  const { b, c, e, f, ab, bc, cd, be, cf, di, ef, fi, eg, fh } = ids;
  sketch.restriction(ab, b, bc, "restriction=only_straight_on");
  sketch.restriction(cd, c, cf, "restriction:motorcar=no_right_turn");
  sketch.restriction(cd, c, cf, "restriction=no_right_turn");
  sketch.restriction(fh, f, fh, "restriction=no_u_turn");
  sketch.restriction(eg, [ef], fh, "restriction=only_u_turn");
  sketch.restriction(bc, [di, cd], fi, "restriction=no_u_turn");

  sketch.restriction(be, e, ef, "restriction:conditional=no_right_turn @ (07:00-09:00)");
  sketch.restriction(be, e, ef, "restriction=no_right_turn,hour_on=7");
  sketch.restriction(be, e, ef, "restriction=no_right_turn,except=vehicle");
  sketch.restriction(be, e, ef, "restriction=no_right_turn_on_red");
  sketch.restriction(be, e, 9999, "restriction=only_left_turn");
  sketch.restriction(9999, e, ef, "restriction=no_left_turn");
  sketch.restriction(be, 9999, ef, "restriction=no_right_turn");
  sketch.restriction(be, [9999], ef, "restriction=no_right_turn");
  sketch.restriction(be, [], ef, "restriction=no_right_turn");
  sketch.restriction(be, f, fh, "restriction=no_left_turn");

  assert.deepEqual(bans(await imported(t, osm(sketch.objects)), ids), [
    "ab b ab",
    "ab b be",
    "bc c fi",
    "cd c cf",
    "eg e be",
    "eg e cf",
    "eg e ef",
    "eg e eg",
    "eg e fi",
    "fh f fh",
  ]);
});

const around = (radius, count) =>
  Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });

/** From each arm's end, the next arm anticlockwise is a quarter of the ring away. */
async function assertRing(save, ends) {
  const trips = (turn) => [...ends, ...ends].map((end, i) => [end, ends[(i + turn) % 4]]);
  const quarter = (Math.PI * 40) / 2;
  assertAbout(await drive(save, trips(1)), 320 + quarter);
  assertAbout(await drive(save, trips(3)), 320 + 3 * quarter);
}

test("an imported roundabout carries trips one way round", async (t) => {
  const sketch = new Sketch();
  const ring = around(40, 12).map((place) => sketch.node(place));
  const ends = around(200, 4).map((place) => sketch.node(place));
  sketch.way([...ring, ring[0]], "highway=residential,junction=roundabout");
  ends.forEach((end, i) => sketch.way([end, ring[i * 3]], "highway=residential"));
  await assertRing(await imported(t, osm(sketch.objects)), ends);
});

test("a built roundabout replaces a junction with its signals and bans", async (t) => {
  const sketch = new Sketch();
  const centre = sketch.node([0, 0]);
  const ends = around(200, 4).map((place) => sketch.node(place));
  const ways = around(20, 4).map((place, i) =>
    sketch.way([centre, sketch.node(place, "highway=traffic_signals"), ends[i]], "highway=primary"),
  );
  sketch.restriction(ways[0], centre, ways[3], "restriction=no_left_turn");
  const save = await imported(t, osm(sketch.objects));
  await boroughJson("apply", save, "build_roundabout", "node=1", "radius_m=40");
  assert.equal(sqlValue(save, "SELECT count(*) FROM node WHERE control <> 'priority'"), 0);
  assert.equal(sqlValue(save, "SELECT count(*) FROM turn_ban"), 0);
  await assertRing(save, ends);
});
