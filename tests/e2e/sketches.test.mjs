// A sketch is checked step by step, and built whole or not at all.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { Client } from "./support/client.mjs";
import {
  boroughJson,
  fastJson,
  fastProgram,
  found,
  scratch,
  serve,
  serveWith,
  sql,
} from "./support/programs.mjs";

const ROAD = 'build_road points="-6000,6000;-5800,6000"';
const PARK = "build_building at=-5900,6035 kind=park";

test("sketches", async (t) => {
  const save = await found(t, "--set", "district.count=1", "--set", "caretaker.enabled=no");
  let server = await serve(t, save, "--speed", 0);
  const ann = await Client.join(t, server.inviteLink, "Ann");
  const logged = () => sql(save, "SELECT command FROM command_log").map(({ command }) => command);
  const tableOf = async (name, args) => {
    const { id, ok, error } = await ann.command(name, args);
    assert.ok(ok, error);
    return ann.next("table", (table) => table.id === id);
  };

  await t.test("each step is judged after those before it, past a refusal", async () => {
    const sketch = [PARK, ROAD, PARK, PARK, "set_tax percent=7"].join("|");
    const rows = JSON.parse((await tableOf("check_sketch", { sketch })).rows);
    assert.deepEqual(
      rows.map(([step, verdict]) => `${step} ${verdict}`),
      ["1 refused", "2 allowed", "3 allowed", "4 refused", "5 allowed"],
    );
    assert.match(rows[1][2], /^200 m of street.*\$/);
    assert.deepEqual((await boroughJson("what-if", save, sketch, "--check")).rows, rows);
  });

  await t.test("a trial's table says how many days it ran", async () => {
    assert.equal((await tableOf("what_if", { sketch: ROAD, days: 1 })).days, 1);
  });

  await t.test("one refused step builds nothing", async () => {
    const refusal = async (...steps) =>
      (await ann.command("build_sketch", { sketch: steps.join("\n") })).error;
    assert.match(await refusal(ROAD, PARK, PARK), /^nothing is built: command 3 of the sketch/);
    assert.match(await refusal(ROAD, "chat text=hello"), /chat cannot be part of a sketch/);
    assert.ok((await ann.command("build_sketch", { sketch: `${ROAD}|${PARK}` }, true)).ok);
    await ann.must("save");
    assert.deepEqual(logged(), ["save"]);
  });

  await t.test("all of a built one survives a crash, and replays", async () => {
    await ann.must("build_sketch", { sketch: [ROAD, PARK, "set_tax percent=7"].join("\n") });
    await server.stop("SIGKILL");
    server = await serve(t, save, "--speed", 0);
    await server.stop();
    assert.deepEqual(logged(), ["save", "build_road", "build_building", "set_tax"]);
    const replayed = await boroughJson("replay", save, join(scratch(t), "again.db"));
    assert.equal(replayed.hash, (await boroughJson("check", save)).hash);
  });
});

test("guests' sketches together get only a share of the server's time", async (t) => {
  const save = join(scratch(t), "town.db");
  await fastJson("new", save, "--population", 20_000);
  const server = await serveWith(fastProgram, t, save, "--speed", 0);
  const sketch = `${ROAD}|demolish_road link=999999`;
  let refusal;
  for (let guest = 0; !refusal; guest++) {
    assert.ok(guest < 50, "no sketch was ever put off");
    const client = await Client.join(t, server.inviteLink, `Guest ${guest}`);
    const tries = Array.from({ length: 15 }, () => client.command("build_sketch", { sketch }));
    refusal = (await Promise.all(tries)).find(({ error }) => /tried too many/.test(error));
  }
  assert.match(refusal.error, /try again in \d+ s/);
  const host = await Client.join(t, server.hostLink, "host");
  assert.match((await host.command("build_sketch", { sketch })).error, /command \d of the sketch/);
});
