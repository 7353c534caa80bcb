// Maps whose ways and relations carry their own coordinates, or lack them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertRefused,
  borough,
  boroughJson,
  needsSharedData,
  scratch,
  sharedData,
  sql,
} from "./support/programs.mjs";
import { Sketch, files, imported, osm, village, withStreet } from "./support/sketch.mjs";

function found(t, content, ...args) {
  const { map, save } = files(t, content);
  return borough("new", save, "--map", map, "--population", 0, ...args);
}

async function summary(t, content) {
  const { status, stdout, stderr } = await found(t, content, "--json");
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

function withLocations(t, xml, format) {
  const [plain, sorted] = ["plain.osm", "sorted.pbf"].map((name) => join(scratch(t), name));
  writeFileSync(plain, xml);
  execFileSync("osmium", ["sort", plain, "-o", sorted]);
  const args = ["add-locations-to-ways", "--ignore-missing-nodes", "-f", format, sorted];
  return execFileSync("osmium", args, { maxBuffer: 1 << 26 });
}

/** As Overpass writes the tagged objects for `out geom`. */
function outGeom(objects) {
  const find = (type, id) => objects.find((each) => each.startsWith(`<${type} id="${id}"`)) ?? "";
  const place = (id) => find("node", id).match(/lat="\S+" lon="[^"]+"/)?.[0] ?? "";
  const course = (id) =>
    [...find("way", id).matchAll(/<nd ref="(\d+)"/g)].map(([, node]) => `<nd ${place(node)}/>`);
  return objects
    .filter((object) => object.includes("<tag"))
    .map((object) =>
      object
        .replace(/<nd ref="(\d+)"/g, (nd, id) => `${nd} ${place(id)}`)
        .replace(
          /(<member type="way" ref="(\d+)"[^/]*)\/>/g,
          (_, tag, id) => `${tag}>${course(id).join("")}</member>`,
        ),
    );
}

test("locations on ways give the plain file's town", async (t) => {
  const gap = '<way id="900"><nd ref="1"/><nd ref="404"/><tag k="highway" v="primary"/></way>';
  const xml = osm([...village(), gap]);
  const expected = await summary(t, xml);
  for (const format of ["pbf", "osm"])
    assert.deepEqual(await summary(t, withLocations(t, xml, format)), expected, format);
});

test(
  "Krems is whole with locations on its ways, and refused without",
  needsSharedData,
  async (t) => {
    const located = withLocations(t, readFileSync(join(sharedData, "osm/krems.osm")), "pbf");
    assert.equal((await summary(t, located)).road_km.toFixed(1), "93.6");
    const bare = execFileSync("osmium", ["cat", "-F", "pbf", "-f", "pbf"], { input: located });
    assertRefused(await found(t, bare), /334 of its 364 roads lack their nodes/);
  },
);

test("Overpass's out geom gives the plain file's multipolygons", async (t) => {
  const sketch = withStreet();
  const [a, b, c, d] = sketch.corners(0, 200, 200);
  // The road is in the file with its nodes' ids, and the other members are not.
  const rim = [
    sketch.way([a, b], "highway=residential"),
    sketch.way([c, d, a]),
    sketch.way([c, b]),
  ];
  sketch.multipolygon(rim, [], "landuse=forest");
  sketch.multipolygon(
    [sketch.square(300, -200, 90)],
    [sketch.square(300, -200, 9)],
    "natural=water",
  );
  const cropped = sketch.way([[-400, -100], [-300, -100], [-300, -200], 404]);
  sketch.multipolygon([cropped], [], "natural=water");

  const save = await imported(t, osm(outGeom(sketch.objects)));
  const kinds = sql(save, "SELECT kind FROM area ORDER BY id").map((row) => row.kind);
  assert.deepEqual(kinds, ["forest", "water", "island", "water"]);
  const { hash } = await summary(t, osm(sketch.objects));
  assert.equal((await boroughJson("check", save)).hash, hash);
  assert.equal((await summary(t, osm(outGeom(sketch.objects).reverse()))).hash, hash);
});

test("a map that lacks many of its shapes is refused, and one that lacks some says so", async (t) => {
  const lacking = (count, add) => {
    const sketch = withStreet();
    for (let i = 0; i < count; i++) add(sketch, i);
    return sketch;
  };
  const ring = [901, 902, 903, 901];
  for (const [add, cause] of [
    [(sketch) => sketch.way([1, 901], "highway=primary"), /12 of its 13 roads lack their nodes/],
    [(sketch) => sketch.way(ring, "building=yes"), /12 of its 12 buildings lack/],
    [(sketch) => sketch.add("way", "", "<center/>", "building=yes"), /12 of its 12 buildings lack/],
    [(sketch) => sketch.way(ring, "leisure=park"), /12 of its 12 water and green areas lack/],
  ])
    assertRefused(await found(t, osm(lacking(12, add).objects)), cause);

  const sketch = lacking(10, (each) => each.multipolygon([901], [], "natural=water"));
  for (let i = 0; i < 40; i++) sketch.line(0, 10 + i * 20, 99, 10 + i * 20, "highway=primary");
  for (let i = 0; i < 11; i++) sketch.way([901, 902], "highway=primary");
  const { status, stderr } = await found(t, osm(sketch.objects));
  assert.equal(status, 0);
  assert.match(stderr, /11 of the map's 52 roads lack their nodes, and are left out/);
  assert.match(stderr, /10 of the map's 10 multipolygons lack their ways/);
});

test("a road that is cut at the antimeridian is joined again", async (t) => {
  const sketch = new Sketch(180);
  const end = (lon) => sketch.add("node", `lat="0" lon="${lon}"`, "");
  sketch.way([[-300, 0], end(180)], "highway=primary");
  sketch.way([end(-179.9999999), [200, 0]], "highway=primary");
  const { pieces } = await summary(t, osm(sketch.objects));
  assert.deepEqual(
    pieces.map((piece) => Math.round(piece.length_m)),
    [500],
  );
});
