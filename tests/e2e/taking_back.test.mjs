// Undo and revert on a served town, across a crash and in replay.
import assert from "node:assert/strict";
import test from "node:test";
import { Client } from "./support/client.mjs";
import { boroughJson, found, serve, sql } from "./support/programs.mjs";

const SOCIETY = [
  "SELECT id, home, company, school FROM person",
  "SELECT * FROM company",
  "SELECT * FROM stock",
  "SELECT * FROM school",
  "SELECT id, treasury_cents, debt_cents, tax_percent FROM district",
];

test("a guest's damage is previewed by name, and taken back whole after a crash", async (t) => {
  const save = await found(t, "--population", 200, "--set", "district.count=2");
  const society = () => SOCIETY.map((query) => sql(save, query));
  const before = society();
  const [school] = sql(
    save,
    "SELECT s.name, pupils, building, district FROM school s JOIN building b ON b.id = building",
  );
  const [home] = sql(
    save,
    `SELECT b.id FROM household JOIN building b ON b.id = home WHERE district = ${school.district}`,
  );

  let server = await serve(t, save, "--speed", 0);
  const mal = await Client.join(t, server.inviteLink, "Mal");
  const { summary } = await mal.command("demolish_building", { building: school.building }, true);
  assert.ok(summary.includes(school.name) && summary.includes(`${school.pupils} pupils`), summary);
  await mal.must("demolish_building", { building: school.building });
  await mal.must("undo");
  await mal.must("redo");
  await mal.must("demolish_building", { building: home.id });
  await mal.must("set_tax", { percent: 100 });
  await mal.must("borrow", { amount: 10000 });
  const to = 3 - school.district;
  assert.match((await mal.command("give", { to, amount: 15000 })).error, /loan/);
  await mal.must("give", { to, amount: 500 });
  await server.stop("SIGKILL");

  server = await serve(t, save, "--speed", 0);
  const host = await Client.join(t, server.hostLink, "Hal");
  assert.equal(await host.must("revert", { name: "Mal" }), "5 of 5 deeds taken back");
  await server.stop();
  assert.deepEqual(society(), before);
  const { hash } = await boroughJson("check", save);
  assert.equal((await boroughJson("replay", save, `${save}2`)).hash, hash);
});
