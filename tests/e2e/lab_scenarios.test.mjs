// Scenarios, sweeps, and the manual that describes them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import {
  assertRefused,
  borough,
  boroughJson,
  fastJson,
  fastProgram,
  root,
  scratch,
  serve,
  sql,
  sqlValue,
  start,
  until,
} from "./support/programs.mjs";

const HEAD = "[scenario]\ntitle = Trial\npopulation = 120\n";
const SCENARIO = `${HEAD}days = 2
[parameters]
tax = 30
[rules]
clock.day_ticks = 1440
caretaker.enabled = no
[event noon]
at = day 0 12:05
say = Noon has
  passed.
for_each = SELECT id FROM district
do = set_tax district={id} percent={tax}  # For everyone.
[goal road]
after = noon
text = Build a road
show = SELECT count(*) FROM node WHERE x_m > 4000
when = SELECT count(*) FROM node WHERE x_m > 4000
do = start_season days=3
`;

function write(folder, name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

test("a scenario acts through the command log, and can be won or lost", async (t) => {
  const folder = scratch(t);
  const [save, idle] = ["town.db", "idle.db"].map((name) => join(folder, name));
  const file = write(folder, "trial.ini", SCENARIO);
  const { hash } = await boroughJson("new", save, "--scenario", file, "--set", "tax=33");
  const untidy = SCENARIO.replace("[goal road]", "[Goal  Road]").replace(
    "after = noon",
    'AFTER =\u00A0"noon"',
  );
  write(folder, "trial.ini", `\uFEFF${untidy.replace(/^/gm, "\t").replaceAll("\n", "\r\n\r\n")}`);
  assert.equal((await fastJson("new", idle, "--scenario", file, "--set", "tax=33")).hash, hash);

  assert.equal((await boroughJson("run", idle, "--days", 2)).scenario, "lost");
  assert.deepEqual(sql(idle, "SELECT tick, command FROM command_log").map(Object.values), [
    [365, "cue"],
    [365, "set_tax"],
    [2520, "cue"],
  ]);
  assert.equal(sqlValue(idle, "SELECT tax_percent FROM district"), 33);

  await fastJson("run", save, "--ticks", 400);
  const server = await serve(t, save, "--speed", 0);
  const ann = await Client.join(t, server.inviteLink);
  await until("the goal's reading", () => ann.rows("cue")[1]?.[3] === "0");
  assert.deepEqual(ann.rows("cue")[0], [1, 0, "", "", true, 365, "Noon has passed."]);
  assert.match((await ann.command("cue", { id: 2 })).error, /only the host/);
  await ann.must("build_road", { points: "5000,5000;5050,5000" });
  await until("the win", () => ann.rows("scenario")[0][4] === 1);
  assert.match(await ann.must("scenario"), /Trial \(won\)\n {2}\[x\] Build a road \(2\)/);
  await ann.must("chat", { text: "behind it in the journal" });
  await server.stop("SIGKILL");

  const after = await fastJson("run", save, "--days", 2);
  assert.equal(after.scenario, "won");
  assert.equal(
    sqlValue(save, "SELECT count(*) FROM command_log WHERE command = 'start_season'"),
    1,
  );
  assert.equal((await fastJson("replay", save)).hash, after.hash);
});

test("a what-if and a time-lapse foresee what run gives, with the scenario's events", async (t) => {
  const folder = scratch(t);
  const save = join(folder, "town.db");
  const text = `${HEAD}[rules]
clock.day_ticks = 1440
caretaker.enabled = no
[event works]
when = SELECT count(*) = 2 FROM daily
do = build_road points="5000,5000;5050,5000"
do = set_tax district=1 percent=45
`;
  await fastJson("new", save, "--scenario", write(folder, "works.ini", text));
  await fastJson("run", save, "--days", 1);
  const { rows } = await boroughJson("what-if", save, "chat text=hello", "--days", 2, "--runs", 1);
  const { files } = await boroughJson("export", save, join(folder, "day.geojson"), "--days", 2);

  await fastJson("run", save, "--days", 2);
  assert.equal(sqlValue(save, "SELECT tax_percent FROM district"), 45);
  const { figures } = await fastJson(
    "compare",
    save,
    save,
    "--runs",
    0,
    "--out",
    join(folder, "same.html"),
  );
  assert.deepEqual(
    Object.fromEntries(
      rows
        .filter((row) => row[7] === "town")
        .map(([measure, , unchanged, changed]) => [measure, [unchanged, changed]]),
    ),
    figures,
  );
  const [map] = (await fastJson("export", save, join(folder, "end.geojson"))).files;
  assert.ok(readFileSync(files[2]).equals(readFileSync(map)));
});

test("a mistake in a scenario is reported with its line, and founds nothing", async (t) => {
  const folder = scratch(t);
  const save = join(folder, "town.db");
  for (const [text, reason] of [
    ["sede = 2", /line 4: .*did you mean 'seed'/],
    ["days = soon", /line 4: days takes/],
    ["map = nowhere.osm", /line 4: cannot read the map/],
    ["just words", /line 4: expected/],
    ["[evnt a]", /line 4: .*'event'/],
    ["[rules]\nclock.day_tick = 5", /line 5: .*day_ticks/],
    ["[event a]\nat = day 1 25:00", /line 5: .*not a time/],
    ["[event a]\nafter = b", /line 5: there is no event/],
    ["[event a]\n[event a]", /line 5: .*line 4/],
    ["[goal a]\ntext = A", /line 4: a goal needs/],
    ["[event a]\nwhen = SELECT nmae\n  FROM person", /line 5: no such column/],
    ["[event a]\nwhen = SELECT random()", /line 5: .*not allowed/],
    ["[event a]\nwhen = SELECT count(*) FROM ledger", /line 5: .*history/],
    ["[event a]\ndo = pause", /line 5: pause does not change/],
    ["[event a]\ndo = undo\ndo = set_tax percent=500", /line 6: set_tax percent/],
    ["[event a]\ndo = set_tax percent={rate}", /line 5: \{rate\} is neither/],
    ["[event a]\ndo = set_rule rule=port.opne value=no", /line 5: .*port.open/],
  ])
    assertRefused(
      await borough("new", save, "--scenario", write(folder, "bad.ini", HEAD + text)),
      reason,
    );
  assert.ok(!existsSync(save));
});

test("each shipped scenario starts without a complaint", async (t) => {
  const { scenarios } = await boroughJson("scenarios");
  assert.equal(scenarios.length, 6);
  for (const { name } of scenarios) {
    const save = join(scratch(t), "town.db");
    for (const args of [
      ["new", save, "--scenario", name],
      ["run", save, "--ticks", 3100],
    ]) {
      const { status, stdout, stderr } = await start(fastProgram, args).ended;
      assert.equal(status, 0);
      assert.doesNotMatch(stderr, /borough:/);
      assert.match(stdout, /\(playing\)/);
    }
  }
});

test("sweeps", async (t) => {
  const folder = scratch(t);
  const inFolder = (name) => join(folder, name);
  write(folder, "trial.ini", SCENARIO);
  const SWEEP = `[sweep]
scenario = trial.ini
seeds = 3
[vary]
tax = 10, 60
life.illness_per_day = 0.2
[measures]
seed = SELECT seed FROM world
tax = SELECT tax_percent FROM district
happiness = SELECT day, happiness FROM daily
`;
  const file = write(folder, "trial.sweep", SWEEP);
  const dump = (name) => String(execFileSync("sqlite3", [inFolder(name), ".dump"]));
  const whole = await fastJson("sweep", file, inFolder("one.db"), "--jobs", 1);

  await t.test(
    "give means with intervals, tidy rows, and the towns of `new` and `run`",
    async () => {
      const [, , , seeds, mean, margin] = whole.summary.rows[0];
      assert.deepEqual([whole.runs, seeds, mean, margin.toFixed(3)], [6, 3, 2, "2.484"]);
      const results = inFolder("one.db");
      assert.equal(
        sqlValue(results, "SELECT count(*) FROM tidy WHERE measure = 'tax' AND value = tax"),
        6,
      );
      assert.equal(
        sqlValue(results, "SELECT difference FROM summary WHERE measure = 'tax' AND point = 2"),
        50,
      );
      assert.match(readFileSync(inFolder("one.html"), "utf8"), /<polygon.*tax=60/s);

      const settings = ["--set", "tax=60", "--set", "life.illness_per_day=0.2", "--seed", 3];
      await fastJson("new", inFolder("town.db"), "--scenario", inFolder("trial.ini"), ...settings);
      const { hash } = await fastJson("run", inFolder("town.db"), "--days", 2);
      assert.equal(sqlValue(results, "SELECT hash FROM run WHERE id = 6"), hash);
    },
  );

  await t.test("resume after an interruption", async () => {
    const results = inFolder("resumed.db");
    await boroughJson("sweep", file, results, "--seeds", 1);
    const running = start(fastProgram, ["sweep", file, results, "--seeds", 5000]);
    await until("more runs", () => sqlValue(results, "SELECT count(*) FROM run") > 2);
    running.child.kill("SIGINT");
    assert.match((await running.ended).stderr, /interrupted/);
    sql(results, "DELETE FROM result WHERE run > 6; DELETE FROM run WHERE id > 6");
    assert.ok((await fastJson("sweep", file, results)).new_runs < 4);
    assert.equal(dump("resumed.db"), dump("one.db"));
    assertRefused(await borough("sweep", file, results, "--days", 1), /another sweep/);
    assertRefused(await borough("sweep", file, inFolder("town.db")), /not a sweep's/);
  });

  await t.test("record a failed run, and keep the rest", async () => {
    const odd = write(
      folder,
      "odd.sweep",
      `${SWEEP}odd = SELECT iif(seed = 2, 'two', 1) FROM world`,
    );
    const { status, stderr } = await start(fastProgram, [
      "sweep",
      odd,
      inFolder("odd.db"),
      "--days",
      1,
      "--seeds",
      2,
    ]).ended;
    assert.equal(status, 1);
    assert.match(stderr, /2 of the runs failed.*odd: 'two' is not a number/);
    assert.equal(sqlValue(inFolder("odd.db"), "SELECT seeds FROM summary"), 1);
  });

  await t.test("report a mistake with its line before any run", async () => {
    for (const [from, to, reason] of [
      ["= 0.2", "= 0, lots", /bad.sweep line 6: /],
      ["10, 60", "10,5, 60,25", /line 5: '10,5' could be one number or two/],
      ["= 0.2", "= 0,01", /line 6: '0,01' could be one number or two/],
      ["10, 60", "10, 600", /trial.ini line 15: set_tax/],
      ["tax = 10", "tux = 10", /line 5: 'tux' is not a rule/],
      ["SELECT seed", "SELECT sede", /line 8: no such column/],
    ]) {
      const bad = write(folder, "bad.sweep", SWEEP.replace(from, to));
      assertRefused(await borough("sweep", bad, inFolder("bad.db")), reason);
    }
    assert.ok(!existsSync(inFolder("bad.db")));
  });

  const hasMpi = existsSync(join(dirname(fastProgram), "borough-mpi.so"));
  const skip = !hasMpi && !process.env.CI && "Open MPI is not installed";
  await t.test(
    "give the same rows on two MPI ranks, of which one has no files",
    { skip },
    async () => {
      mkdirSync(inFolder("empty"));
      const local =
        "--mca btl self,vader --mca pml ob1 --mca oob_tcp_if_include lo --mca plm isolated";
      const rank = (where) => [
        "-n",
        1,
        "--wdir",
        where,
        fastProgram,
        "sweep",
        "trial.sweep",
        "two.db",
      ];
      const { status, stderr } = await start("mpirun", [
        ...`--allow-run-as-root --oversubscribe ${local}`.split(" "),
        ...[...rank(folder), ":", ...rank(inFolder("empty"))],
      ]).ended;
      assert.equal(status, 0, stderr);
      assert.equal(dump("two.db"), dump("one.db"));
      assert.doesNotMatch(String(execFileSync("ldd", [fastProgram])), /libmpi/);
    },
  );
});

test("the commands and queries of docs/experiments.md work, in a short form", async (t) => {
  const folder = scratch(t);
  const page = readFileSync(join(root, "docs/experiments.md"), "utf8");
  const blocks = (kind) =>
    [...page.matchAll(new RegExp(`\`\`\`${kind}\n(.*?)\`\`\``, "gs"))].map(([, text]) => text);
  symlinkSync(join(root, "scenarios"), join(folder, "scenarios"));
  write(folder, "strike.ini", blocks("ini")[0]);
  assert.ok(page.includes(readFileSync(join(root, "scenarios/studies/schools.sweep"), "utf8")));

  const script = blocks("sh")
    .join("")
    .replace(/^borough sweep .*/gm, "$& --seeds 2 --days 2");
  const { status, stderr } = await start("bash", ["-e", "-c", script], {
    cwd: folder,
    env: { PATH: `${dirname(fastProgram)}:${process.env.PATH}` },
  }).ended;
  assert.equal(status, 0, stderr);
  assert.doesNotMatch(stderr, /borough:/);
  for (const query of blocks("sql")) assert.ok(sql(join(folder, "schools.db"), query).length > 0);
});
