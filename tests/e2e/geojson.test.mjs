// GeoJSON against RFC 7946, with GDAL as the judge of what is valid.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import {
  boroughJson,
  fastJson,
  needsSharedData,
  scratch,
  sharedData,
} from "./support/programs.mjs";
import { Sketch, imported, osm } from "./support/sketch.mjs";

const SQUARE_METRES_PER_SQUARE_DEGREE = 111_195 ** 2;

/** Positive if it runs anticlockwise. */
function ringArea(ring) {
  const [x0, y0] = ring[0];
  const twice = ring
    .slice(1)
    .reduce(
      (sum, [x, y], i) => sum + (ring[i][0] - x0) * (y - y0) - (x - x0) * (ring[i][1] - y0),
      0,
    );
  return (twice / 2) * SQUARE_METRES_PER_SQUARE_DEGREE;
}

const partsOf = ({ type, coordinates }) => (type.startsWith("Multi") ? coordinates : [coordinates]);
const areaOf = (geometry) =>
  partsOf(geometry)
    .flat()
    .reduce((sum, ring) => sum + ringArea(ring), 0);

/** Exports a town, checks what holds of any, and returns the collection. */
async function exported(save) {
  const path = join(dirname(save), "map.geojson");
  await boroughJson("export", save, path);
  const query = "SELECT count(*) AS valid FROM map WHERE ST_IsValid(geometry) = 1";
  const report = String(execFileSync("ogrinfo", ["-q", "-dialect", "sqlite", "-sql", query, path]));
  const collection = JSON.parse(readFileSync(path, "utf8"));
  assert.equal(Number(report.match(/= (\d+)/)[1]), collection.features.length);

  const [west, south, east, north] = collection.bbox;
  for (const { geometry } of collection.features) {
    if (geometry.type.endsWith("Polygon"))
      for (const rings of partsOf(geometry))
        for (const [i, ring] of rings.entries()) assert.equal(ringArea(ring) > 0, i === 0);
    for (const part of partsOf(geometry)) {
      const numbers = part.flat(2);
      for (let i = 0; i < numbers.length; i += 2) {
        const [lon, lat] = [numbers[i], numbers[i + 1]];
        assert.ok(Math.abs(lon) <= 180 && Math.abs(lon - numbers[0]) < 1, `${lon}`);
        assert.ok(west <= east ? lon >= west && lon <= east : lon >= west || lon <= east);
        assert.ok(lat >= south && lat <= north);
      }
    }
  }
  return collection;
}

for (const longitude of [15, 180, -179.9995])
  test(`shapes keep their size at longitude ${longitude}`, async (t) => {
    const sketch = new Sketch(longitude);
    sketch.line(-500, 0, 500, 0, "highway=residential");
    sketch.multipolygon(
      [sketch.square(0, 300, 200)],
      [sketch.square(0, 300, 150)],
      "natural=water",
    );
    sketch.square(0, 300, 50, "natural=water");
    const [a, b, c, d] = [
      [-100, -100],
      [200, -400],
      [-200, -400],
      [100, -100],
    ].map((at) => sketch.node(at));
    sketch.way([a, b, c, d, a], "leisure=park");
    const { features, bbox } = await exported(await imported(t, osm(sketch.objects)));

    const [pond, bowTie, lake, island, road] = features.map((feature) => feature.geometry);
    for (const [geometry, area] of [
      [pond, 2500],
      [bowTie, 50_000],
      [lake, 17_500],
      [island, 22_500],
    ])
      assert.ok(Math.abs(areaOf(geometry) / area - 1) < 0.001, `${areaOf(geometry)} for ${area}`);
    const crosses = longitude !== 15;
    assert.equal(bbox[0] > bbox[2], crosses);
    assert.equal(road.type, crosses ? "MultiLineString" : "LineString");
    const eastward = partsOf(road).map((line) => line.at(-1)[0] - line[0][0]);
    assert.equal(Math.round(eastward.reduce((sum, each) => sum + each) * 111_195), 1000);
  });

test("tangled and tiny outlines across the antimeridian come out valid", async (t) => {
  let state = 7946;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647 - 0.5;
  const sketch = new Sketch(180);
  sketch.line(-500, 0, 500, 0, "highway=residential");
  sketch.line(9, 0, 9, 0, "highway=residential");
  for (let i = 0; i < 300; i++) {
    const size = [0.03, 1, 100, 3000][i % 4];
    const ring = Array.from({ length: 3 + (i % 9) }, () =>
      sketch.node([random() * size, 99 + random() * size]),
    );
    const way = sketch.way([...ring, ring[0]], ["building=yes", "natural=wood", ""][i % 3]);
    if (i % 30 === 2) sketch.multipolygon([way], [sketch.square(0, 99, size / 4)], "natural=water");
  }
  const { features } = await exported(await imported(t, osm(sketch.objects)));
  assert.ok(features.length > 150);
});

test("a generated coast and a clipped extract come out valid", needsSharedData, async (t) => {
  for (const args of [
    ["--seed", 1],
    ["--map", join(sharedData, "osm/kotka.osm.pbf")],
  ]) {
    const save = join(scratch(t), "town.db");
    await fastJson("new", save, "--population", 100, ...args);
    await exported(save);
  }
});
