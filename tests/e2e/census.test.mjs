// Towns settled by a census, and census files as people save them.
import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { borough, boroughJson, sql } from "./support/programs.mjs";
import { Sketch, files, osm } from "./support/sketch.mjs";

const WEST_DEG = 100;
const lon = (xM) => (WEST_DEG + xM / 111_195).toFixed(6);

/** Three points 800 m apart along a street, of which only the last has a mapped home. */
const TRACTS = [
  { x: -800, population: 1100, jobs: 0, schools: 2 },
  { x: 0, population: 0, jobs: 90, schools: 0 },
  { x: 800, population: 100, jobs: 30, schools: 1 },
];
const clean = (tracts = TRACTS) =>
  "lon,lat,population,jobs,schools\n" +
  tracts.map((p) => `${lon(p.x)},0.0001,${p.population},${p.jobs},${p.schools}\n`).join("");

function prepare(t, census) {
  const sketch = new Sketch(WEST_DEG);
  sketch.line(-1200, 0, 1200, 0, "highway=residential");
  sketch.square(800, 30, 40, "building=apartments,building:levels=9");
  const { folder, map, save } = files(t, osm(sketch.objects));
  const path = join(folder, "census.csv");
  writeFileSync(path, census);
  return { save, command: ["new", save, "--map", map, "--census", path] };
}

/** A sum for each tract. */
const byTract = (save, count, table, column) =>
  sql(
    save,
    `SELECT total(iif(x_m < -400, ${count}, 0)) a, total(iif(abs(x_m) <= 400, ${count}, 0)) b,
       total(iif(x_m > 400, ${count}, 0)) c FROM ${table} JOIN building x ON x.id = ${column}`,
  ).flatMap(Object.values);

function assertShares(got, expected) {
  const sum = (list) => list.reduce((a, b) => a + b);
  for (const [i, value] of expected.entries())
    assert.ok(Math.abs(got[i] / sum(got) - value / sum(expected)) < 0.1, `${got} for ${expected}`);
}

test("people, jobs and schools are where the census has them", async (t) => {
  const { save, command } = prepare(t, clean());
  const founded = await boroughJson(...command);
  assert.deepEqual([founded.population, founded.population_from], [1200, "census"]);
  assertShares(byTract(save, 1, "person", "home"), [1100, 0, 100]);
  assert.ok(founded.mapped_residents >= 80, "the mapped block is lived in");
  const firms = "(SELECT * FROM company WHERE id NOT IN (SELECT company FROM school))";
  assertShares(byTract(save, "staff", firms, "building"), [0, 90, 30]);
  // Adults' colleges come on top.
  const schools = byTract(save, 1, "school", "building");
  assert.ok(schools[0] >= 2 && schools[2] >= 1 && founded.schools <= 6, `${schools}`);
  await boroughJson("check", save);
});

test("--population scales a census, and an empty cell is unknown", async (t) => {
  const { save, command } = prepare(
    t,
    clean([
      { x: -800, population: 330, jobs: "", schools: "" },
      { x: 0, population: 330, jobs: 50, schools: "" },
      { x: 800, population: "", jobs: 0, schools: "" },
    ]),
  );
  assert.equal((await boroughJson(...command, "--population", 500)).population, 500);
  assertShares(byTract(save, 1, "person", "home"), [2, 2, 1]);
  assert.ok(byTract(save, "staff", "company", "building")[0] > 40);
});

test("a census as a spreadsheet saves it gives the same town", async (t) => {
  const rows = [...TRACTS].reverse();
  const saved =
    "\uFEFFCensus of 2010;;;;\r\n\r\nSchools;Latitude;Jobs;LON;Population\r\n" +
    rows
      .map((p) => {
        const people = p.population.toLocaleString("de");
        return `${p.schools};0,0001;${p.jobs};${lon(p.x).replace(".", ",")};${people}\r\n;;;;\r\n`;
      })
      .join("");
  const hashes = [];
  for (const census of [clean(), saved])
    hashes.push((await boroughJson(...prepare(t, census).command, "--population", 120)).hash);
  assert.equal(hashes[0], hashes[1]);
});

test("a census that does not fit the map says why", async (t) => {
  for (const [census, cause] of [
    [clean().replace("lon,lat", "lat,lon"), /lon and lat seem to be swapped/],
    ["lon,lat,population\n13.4,52.5,10\n", /no point on the map: lon 13.4, lat 52.5 is off/],
    ["lon,lat,population\n480123,6670000,10\n", /line 2: lon '480123' is not in decimal degrees/],
    ["lon,lat,population\n100,0,-3\n", /line 2: population '-3' is not a number from 0/],
    ["lon,lat,population\n100,0,0\n", /has no population on the map/],
    ["lon,lat,population\n100,0,9000000\n", /9000000 people.*--population/],
    ["lon,lat,people\n100,0,5\n", /no header line with lon, lat and population/],
  ]) {
    const { save, command } = prepare(t, census);
    const { status, stderr } = await borough(...command);
    assert.equal(status, 1);
    assert.match(stderr, cause);
    assert.ok(!existsSync(save));
  }
  const overhanging = `lon,lat,population\n100,0,20\n${lon(1500)},0,10\n${lon(9000)},0,99\n`;
  const { stdout, stderr } = await borough(...prepare(t, overhanging).command);
  assert.match(stderr, /left out 1 of its 3 points/);
  assert.match(stdout, /population 30,/);
});
