// A sweep whose results another program is reading, or has locked.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  atEnd,
  boroughJson,
  fastJson,
  scratch,
  serverProgram,
  sqlValue,
  start,
  until,
} from "./support/programs.mjs";
import { osm, withStreet } from "./support/sketch.mjs";

const SWEEP = `[sweep]
scenario = a.ini
days = 1
seeds = 4
[vary]
clock.day_ticks = 1440
[measures]
seed = SELECT seed / 3.0 FROM world
`;

/** A sweep of which one run is done, and the dump that the whole of it should give. */
async function begun(t) {
  const folder = scratch(t);
  const [file, results, whole] = ["a.sweep", "a.db", "whole.db"].map((name) => join(folder, name));
  writeFileSync(file, SWEEP);
  writeFileSync(join(folder, "a.ini"), "[scenario]\ntitle = A\nmap = a.osm\npopulation = 0");
  writeFileSync(join(folder, "a.osm"), osm(withStreet().objects));
  await fastJson("sweep", file, whole);
  await fastJson("sweep", file, results, "--seeds", 1);
  return { folder, file, results, expected: dump(whole) };
}

const dump = (path) => String(execFileSync("sqlite3", [path, ".dump"]));

/** Has sqlite3 run the statements and stay. Returns a function that ends it. */
async function hold(t, path, statements) {
  const shell = start("sqlite3", ["-cmd", ".timeout 20000", path]);
  const release = () => (shell.child.stdin.end(), shell.ended);
  atEnd(t, release);
  shell.child.stdin.write(`${statements}; SELECT 'held';\n`);
  await until("the lock", () => shell.stdout.includes("held"));
  return release;
}

test("a sweep outlasts a reader who was there before it", async (t) => {
  const { folder, file, results, expected } = await begun(t);
  const release = await hold(t, results, "BEGIN; SELECT count(*) FROM run");
  const sweep = start(serverProgram, ["sweep", file, results]);
  await until("the wait", () => /waiting for another program/.test(sweep.stderr));
  assert.equal(readFileSync(`${results}.pending`, "utf8").trim().split("\n").length, 3);
  await release();
  assert.equal((await sweep.ended).status, 0, sweep.stderr);
  assert.equal(dump(results), expected);
  const files = readdirSync(folder).filter((name) => name.startsWith("a.db"));
  assert.deepEqual(files, ["a.db"]);
});

for (const signal of ["SIGINT", "SIGKILL"])
  test(`runs that end under a writer's lock survive ${signal}`, async (t) => {
    const { file, results, expected } = await begun(t);
    const release = await hold(t, results, "BEGIN IMMEDIATE");
    const sweep = start(serverProgram, ["sweep", file, results]);
    await until("the wait", () => /waiting for another program/.test(sweep.stderr));
    sweep.child.kill(signal);
    const { stderr } = await sweep.ended;
    if (signal === "SIGINT") assert.match(stderr, /interrupted; the finished runs are kept/);
    await release();
    appendFileSync(`${results}.pending`, '{"definition":"torn');
    assert.equal((await boroughJson("sweep", file, results)).new_runs, 0);
    assert.equal(dump(results), expected);
    assert.ok(!existsSync(`${results}.pending`));
  });

test("runs are recorded past a reader who comes during a sweep", async (t) => {
  const { file, results } = await begun(t);
  const sweep = start(serverProgram, ["sweep", file, results, "--seeds", 5000, "--jobs", 1]);
  atEnd(t, () => (sweep.child.kill("SIGINT"), sweep.ended));
  const runs = () => sqlValue(results, "SELECT count(*) FROM run");
  await until("a run", () => runs() > 1);
  await hold(t, results, "BEGIN; SELECT count(*) FROM run");
  const before = runs();
  await until("more runs", () => runs() > before + 1);
});
