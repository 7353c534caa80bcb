// An inland town, which trades where its main roads leave the map.
import assert from "node:assert/strict";
import { test } from "node:test";
import { borough, boroughJson, fastJson, sql, sqlValue } from "./support/programs.mjs";
import { imported, osm, Sketch } from "./support/sketch.mjs";

/** A grid of streets. A main road leaves it to the west, and a dual carriageway to the east; one to
 * the north takes no lorries, and one ends in the middle of the town. */
function inland() {
  const sketch = new Sketch();
  const steps = [-2, -1, 0, 1, 2];
  const at = new Map(
    steps.flatMap((x) => steps.map((y) => [`${x},${y}`, sketch.node([x * 250, y * 250])])),
  );
  for (const i of steps) {
    for (const key of [(j) => `${i},${j}`, (j) => `${j},${i}`]) {
      const nodes = steps.map((j) => at.get(key(j)));
      sketch.way(nodes, "highway=residential");
    }
  }
  sketch.way([at.get("-2,0"), [-1200, 0]], "highway=primary,name=West Road");
  sketch.way([at.get("2,0"), [700, -20], [1200, -20]], "highway=trunk,oneway=yes,name=A1");
  sketch.way([[1100, 20], [700, 20], at.get("2,0")], "highway=trunk,oneway=yes,name=A1");
  sketch.way([at.get("0,2"), [0, 1200]], "highway=primary,hgv=no");
  sketch.way([at.get("0,0"), [100, 100]], "highway=primary");
  return osm(sketch.objects);
}

const gateways = (save) =>
  sql(save, "SELECT id, name FROM building WHERE kind IN ('gateway', 'port') ORDER BY name");

const OUTSIDE_LOADS = `SELECT DISTINCT b.name FROM shipment s JOIN building b
  ON b.id IN (s.from_building, s.to_building) WHERE b.kind = 'gateway' ORDER BY 1`;

test("its goods come and go by its gateways, and by those that are left", async (t) => {
  const save = await imported(t, inland(), 600);
  const names = gateways(save).map(({ name }) => name);
  assert.deepEqual(names, ["A1, Gateway east", "West Road, Gateway west"]);

  const used = new Set();
  for (let day = 0; day < 4; day++) {
    assert.equal((await fastJson("run", save, "--days", 1)).unroutable, 0);
    await fastJson("run", save, "--ticks", 3000);
    for (const { name } of sql(save, OUTSIDE_LOADS)) used.add(name);
  }
  assert.deepEqual([...used].sort(), names);

  const wayOut = sqlValue(save, "SELECT min(id) FROM link WHERE name = 'A1'");
  await boroughJson("apply", save, "demolish_road", `link=${wayOut}`);
  await fastJson("run", save, "--days", 1);
  await fastJson("run", save, "--ticks", 3000);
  assert.deepEqual(sql(save, OUTSIDE_LOADS), [{ name: "West Road, Gateway west" }]);
  await boroughJson("check", save);
});

test("port.open closes them, and none can be built", async (t) => {
  const save = await imported(t, inland(), 300, "--set", "port.open=no");
  await fastJson("run", save, "--days", 2);
  await fastJson("run", save, "--ticks", 3000);
  assert.deepEqual(sql(save, OUTSIDE_LOADS), []);
  const { stderr } = await borough("apply", save, "build_building", "kind=gateway", "at=100,-100");
  assert.match(stderr, /where a main road leaves the map/);
});
