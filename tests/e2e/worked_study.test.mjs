// The manual's study runs as it is written.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fastProgram, root, scratch, sharedData, sql, start } from "./support/programs.mjs";
import { riverTown } from "./support/sketch.mjs";

const MAP = "bad-hersfeld.osm.pbf";
const study = readFileSync(join(root, "docs/studies.md"), "utf8").split(/^## /m)[1];
const script = [...study.matchAll(/```sh\n(.*?)```/gs)].map(([, lines]) => lines).join("");
const [, bridge] = /close_road street="(.*?)"/.exec(script);

// The real map takes minutes, so a village of 60 with a bridge of that name usually stands in.
test("the worked study", async (t) => {
  const folder = scratch(t);
  const realMap = join(sharedData, "osm", MAP);
  const isReal = process.env.BOROUGH_LONG_TESTS && existsSync(realMap);
  const lines = isReal ? script : script.replace(/--population \d+/, "--population 60");
  if (isReal) copyFileSync(realMap, join(folder, MAP));
  else writeFileSync(join(folder, MAP), riverTown(bridge));
  const env = { PATH: `${dirname(fastProgram)}:${process.env.PATH}` };
  const { status, stdout, stderr } = await start("sh", ["-ec", lines], { cwd: folder, env }).ended;
  assert.equal(status, 0, stderr);
  assert.match(stdout, /^driven .* worse$/m);
  for (const [, picture] of study.matchAll(/!\[.*?\]\((.*?)\)/g))
    assert.ok(
      existsSync(join(folder, picture)) && existsSync(join(root, "docs", picture)),
      picture,
    );

  // It began at midnight, and nobody came, went or grew older.
  const [town] = sql(
    join(folder, "town.db"),
    `SELECT world.tick, d.births + d.deaths AS changes,
      d.population = (SELECT count(*) FROM person) AS same,
      (SELECT min(hour) FROM link_hour) AS first_hour FROM world, daily d`,
  );
  assert.deepEqual(town, { tick: 172800, changes: 0, same: 1, first_hour: 0 });
});
