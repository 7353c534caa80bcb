// `borough export`: pictures, GeoJSON and time-lapses, read back with GDAL.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import {
  assertRefused,
  borough,
  boroughJson,
  fastJson,
  found,
  scratch,
  sqlValue,
  start,
  serverProgram,
} from "./support/programs.mjs";

const run = (program, ...args) => String(execFileSync(program, args.map(String)));
const features = (path) => JSON.parse(readFileSync(path, "utf8")).features;

/** A picture's red, green and blue at a pixel. */
const colourAt = (path, x, y) =>
  run("gdallocationinfo", "-valonly", path, x, y).trim().split("\n").map(Number);

test("a generated town", async (t) => {
  const save = await found(t);
  const saved = readFileSync(save);
  const beside = (name) => join(dirname(save), name);

  await t.test("a PNG shows a building where it stands, by use or by a layer", async () => {
    const at = (axis) => sqlValue(save, `SELECT ${axis} FROM building WHERE kind = 'house'`);
    const [x, y] = [at("x_m"), at("y_m")];
    const view = ["--width", 400, "--frame", [x - 40, y - 30, x + 40, y + 30]];
    await boroughJson("export", save, beside("use.PNG"), ...view);
    await boroughJson("export", save, beside("hunger.png"), "--layer", "Hunger", ...view);
    assert.match(run("gdalinfo", beside("use.PNG")), /Size is 400, 300/);
    assert.deepEqual(colourAt(beside("use.PNG"), 200, 150), [0xe3, 0xa4, 0x83]);
    assert.notDeepEqual(colourAt(beside("hunger.png"), 200, 150), [0xe3, 0xa4, 0x83]);
  });

  await t.test("an SVG's title cannot become markup", async () => {
    await boroughJson("export", save, beside("map.svg"), "--title", "<script>\u001b&");
    const svg = readFileSync(beside("map.svg"), "utf8");
    assert.match(svg, /<svg [^>]*width="1600px" height="1200px"[^]*<\/svg>\n$/);
    assert.doesNotMatch(svg, /<script/);
  });

  await t.test("GeoJSON has every row, and a layer's values", async () => {
    await boroughJson("export", save, beside("map.geojson"), "--layer", "skill");
    const rows = features(beside("map.geojson")).map((feature) => feature.properties);
    for (const table of ["area", "link", "building"])
      assert.equal(
        rows.filter((row) => row.table === table).length,
        sqlValue(save, `SELECT count(*) FROM ${table}`),
      );
    const home = rows.find((row) => row.skill);
    const expected = sqlValue(
      save,
      `SELECT avg(best) FROM (SELECT max(level) AS best FROM person_skill
         JOIN person ON person.id = person_skill.person WHERE home = ${home.row_id}
         AND age >= (SELECT value + 0 FROM rule WHERE section = 'work' AND key = 'from_years')
         AND age < (SELECT value + 0 FROM rule WHERE section = 'work' AND key = 'until_years')
         GROUP BY person.id)`,
    );
    assert.ok(Math.abs(home.skill - expected) < 1e-6, `${home.skill} is not ${expected}`);
  });

  await t.test("a time-lapse has a frame a day, and leaves the save alone", async () => {
    const { files } = await fastJson(
      "export",
      save,
      beside("day.png"),
      "--days",
      2,
      "--width",
      400,
    );
    assert.deepEqual(files, ["day-0000.png", "day-0001.png", "day-0002.png"].map(beside));
    assert.equal(new Set(files.map((file) => readFileSync(file, "hex"))).size, 3);
    assert.ok(readFileSync(save).equals(saved));
  });

  await t.test("nothing is overwritten by mistake, and no part of a file is left", async () => {
    copyFileSync(save, beside("save.png"));
    writeFileSync(beside("mine.svg"), "mine");
    const before = readdirSync(dirname(save));
    assertRefused(await borough("export", save, beside("save.png"), "--force"), /is a database/);
    assertRefused(await borough("export", save, beside("mine.svg")), /already exists.*--force/);
    assertRefused(await borough("export", save, beside("no/map.png")), /No such file/);
    const limited = ["--fsize=40000", serverProgram, "export", save, beside("mine.svg"), "--force"];
    assertRefused(await start("prlimit", limited).ended, /cannot write .*mine.svg/);
    for (const [args, reason] of [
      [[save], /must end in .png/],
      [[beside("a.png"), "--layer", "joy"], /choose from congestion/],
      [[beside("a.png"), "--frame", "1,2,3"], /WEST,SOUTH,EAST,NORTH/],
    ]) {
      const { status, stderr } = await borough("export", save, ...args);
      assert.equal(status, 2);
      assert.match(stderr, reason);
    }
    assert.deepEqual(readdirSync(dirname(save)), before);
    assert.equal(readFileSync(beside("mine.svg"), "utf8"), "mine");
    await boroughJson("export", save, beside("mine.svg"), "--force");
    assert.match(readFileSync(beside("mine.svg"), "utf8"), /<svg/);
  });
});

test("an imported town's GeoJSON lies where its map did", async (t) => {
  const folder = scratch(t);
  const [map, out] = [join(folder, "map.osm"), join(folder, "map.geojson")];
  writeFileSync(
    map,
    `<osm version="0.6"><node id="1" lat="60.1" lon="-24.9"/><node id="2" lat="60.13" lon="-24.8"/>
     <way id="7"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/>
     <tag k="name" v="&quot;Ægir&quot; Way"/></way></osm>`,
  );
  await boroughJson("export", await found(t, "--map", map, "--population", 0), out);
  const [{ properties, geometry }] = features(out);
  assert.deepEqual([properties.name, properties.osm_id], ['"Ægir" Way', 7]);
  for (const [i, degrees] of [-24.9, 60.1, -24.8, 60.13].entries())
    assert.ok(Math.abs(geometry.coordinates.flat()[i] - degrees) < 2e-6, `${geometry.coordinates}`);
  assert.match(readFileSync(out, "utf8"), /OpenStreetMap contributors/);
  assert.match(run("ogrinfo", "-al", "-so", out), /Feature Count: 1\nExtent: \(-24\.(9000|8999)/);
});
