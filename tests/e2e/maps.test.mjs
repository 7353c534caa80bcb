// Real maps, and the osm-testdata cases, from the shared data.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  borough,
  boroughJson,
  needsSharedData,
  scratch,
  sharedData,
  sql,
  sqlValue,
} from "./support/programs.mjs";
import { PUBLIC_ROAD } from "./support/trips.mjs";

const maps = join(sharedData, "osm");

/** The length of the longest set of links that share nodes. */
function largestPieceKm(save) {
  const links = sql(
    save,
    `SELECT from_node a, to_node b, length_m m FROM link WHERE ${PUBLIC_ROAD}`,
  );
  const parent = new Map();
  const rootOf = (node) => {
    for (let up; (up = parent.get(node)); node = up) parent.set(node, parent.get(up) ?? up);
    return node;
  };
  for (const { a, b } of links) if (rootOf(a) !== rootOf(b)) parent.set(rootOf(a), rootOf(b));
  const metres = new Map();
  for (const { a, m } of links) metres.set(rootOf(a), (metres.get(rootOf(a)) ?? 0) + m);
  return Math.max(...metres.values()) / 1000;
}

const waterM2 = (save) =>
  sql(save, "SELECT outline FROM area WHERE kind = 'water'").reduce((sum, { outline }) => {
    const ring = JSON.parse(outline);
    const twice = ring.reduce(
      (total, [x, y], i) => total + ring.at(i - 1)[0] * y - x * ring.at(i - 1)[1],
      0,
    );
    return sum + Math.abs(twice) / 2;
  }, 0);

for (const { name, population = 300, waterKm2, banned } of [
  { name: "phoenix-interchange.osm", population: 5000, banned: 20 },
  { name: "nagoya.osm" },
  { name: "austin.osm" },
  { name: "krems.osm", waterKm2: 3 },
  { name: "kotka.osm.pbf" },
  { name: "monaco.osm.pbf", waterKm2: 25, banned: 30 },
  { name: "columbus.osm.pbf" },
]) {
  test(`${name} imports as measured, and its residents set out`, needsSharedData, async (t) => {
    const expected = JSON.parse(readFileSync(join(maps, "expected.json"))).maps[name];
    const save = join(scratch(t), "town.db");
    await boroughJson("new", save, "--map", join(maps, name), "--population", population);

    const [got] = sql(
      save,
      `WITH road AS (SELECT * FROM link WHERE ${PUBLIC_ROAD})
       SELECT sum(length_m) / 1000 road_km, sum(length_m * oneway) / 1000 oneway_km,
         (SELECT count(osm_id) FROM building WHERE NOT osm_relation) buildings,
         (SELECT sum(control = 'signals') FROM node) traffic_signals,
         (SELECT abs(min(x_m) + max(x_m)) + abs(min(y_m) + max(y_m)) FROM node
          WHERE id IN (SELECT from_node FROM road UNION SELECT to_node FROM road)) off_centre_m
       FROM road`,
    );
    got.largest_component_km = largestPieceKm(save);
    for (const key of ["road_km", "oneway_km", "largest_component_km"])
      assert.ok(Math.abs(got[key] / expected[key] - 1) < 0.002, `${key} is ${got[key]}`);
    assert.equal(got.buildings, expected.buildings);
    assert.equal(got.traffic_signals, expected.traffic_signals);
    if (banned) assert.ok(sqlValue(save, "SELECT count(*) FROM turn_ban") >= banned);
    assert.ok(got.off_centre_m < 0.03);
    assert.equal(sqlValue(save, "SELECT credit FROM world"), "© OpenStreetMap contributors");
    if (waterKm2) assert.ok(waterM2(save) > waterKm2 * 1e6, `${waterM2(save)} m² of water`);

    const ran = await boroughJson("run", save, "--ticks", 1500);
    assert.equal(ran.population, population);
    assert.ok(sqlValue(save, "SELECT trips + walks FROM world") > 0);
    assert.equal((await boroughJson("check", save)).hash, ran.hash);
  });
}

test(
  "valid osm-format cases lack only roads, and the rest are broken",
  needsSharedData,
  async (t) => {
    const cases = join(sharedData, "osm-format");
    const folder = scratch(t);
    const verdicts = readFileSync(join(cases, "expected.csv"), "utf8")
      .trim()
      .split(/\r?\n/)
      .slice(1);
    assert.equal(verdicts.length, 20);
    for (const [name, valid] of verdicts.map((line) => line.split(","))) {
      const map = join(cases, `${name}.osm`);
      const { status, stderr } = await borough("new", join(folder, "town.db"), "--map", map);
      assert.equal(status, 1, name);
      assert.ok(stderr.includes(map), stderr);
      assert.match(
        stderr,
        valid === "yes" ? /no roads/ : /broken OSM XML at line \d+|file is empty/,
      );
    }
    assert.deepEqual(readdirSync(folder), []);
  },
);
