// What a save keeps of journeys and traffic, and how it reaches exports and both clients.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { cardOf, joinedPage, rows, UNDRAWN, untilCard } from "./support/browser.mjs";
import { Client } from "./support/client.mjs";
import {
  borough,
  boroughJson,
  fastJson,
  found,
  root,
  serve,
  sql,
  sqlValue,
  until,
} from "./support/programs.mjs";
import { joinTerminal } from "./support/tmux.mjs";

const [, AGREEMENT] = readFileSync(join(root, "docs/records.md"), "utf8").match(
  /^( {4}WITH driven[^;]*);/m,
);
const daysOf = (save, table) =>
  sql(save, `SELECT DISTINCT day FROM ${table} ORDER BY day`).map(({ day }) => day);

test("a study keeps every day, and a game its last and the sums", async (t) => {
  const study = await found(t, "--set", "history.whole=yes");
  const game = await found(t, "--set", "history.travel_days=1");
  for (const save of [study, game]) {
    await fastJson("run", save, "--days", 1);
    await fastJson("run", save, "--ticks", 2 * 14400 + 5000);
    assert.equal(sqlValue(save, AGREEMENT), 0);
    assert.deepEqual(daysOf(save, "journey_day"), [0, 1, 2]);
  }
  for (const table of ["journey", "link_hour", "drive"]) {
    assert.deepEqual(daysOf(study, table), [0, 1, 2, 3]);
    assert.deepEqual(daysOf(game, table), [2, 3]);
  }
  const sums = "SELECT journeys FROM journey_day UNION ALL SELECT journeys FROM journey_today";
  assert.equal(
    sqlValue(study, `SELECT sum(journeys) FROM (${sums})`),
    sqlValue(study, "SELECT count(*) FROM journey"),
  );
  sql(study, "DELETE FROM drive WHERE id = 1");
  assert.ok(sqlValue(study, AGREEMENT) > 0, "the query notices a missing route");
});

test("the records of a day", async (t) => {
  const save = await found(t, "--population", 600);
  await fastJson("run", save, "--days", 1);
  const [{ link, vehicles }] = sql(save, "SELECT * FROM link_day ORDER BY vehicles DESC LIMIT 1");
  const [{ person, name, journeys }] = sql(
    save,
    `SELECT person, name, count(*) AS journeys FROM journey JOIN person ON person.id = person
     GROUP BY person ORDER BY journeys DESC LIMIT 1`,
  );
  const out = join(dirname(save), "out.geojson");
  const exported = async (...args) => {
    await boroughJson("export", save, out, "--force", ...args);
    return JSON.parse(readFileSync(out, "utf8")).features;
  };

  await t.test("are exported with the map, and by a query", async () => {
    const { properties } = (await exported("--layer", "road_users", "--link", link)).find(
      ({ properties: { table, row_id } }) => table === "link" && row_id === link,
    );
    assert.equal(properties.vehicles + properties.vehicles_back, vehicles);
    assert.equal(Math.round(properties.road_users), 100);

    const hours = await exported("--query", `SELECT * FROM link_hour WHERE link = ${link}`);
    const total = hours.reduce((sum, hour) => sum + hour.properties.vehicles, 0);
    assert.equal(total, vehicles);
    assert.match(execFileSync("ogrinfo", ["-so", "-al", out]).toString(), /Geometry: Line String/);

    const diary = await exported("--query", `SELECT * FROM journey WHERE person = ${person}`);
    assert.equal(diary.length, journeys);
    assert.deepEqual(diary[0].geometry.coordinates[1], diary[1].geometry.coordinates[0]);
  });

  await t.test("an export says what it lacks", async () => {
    for (const [args, reason] of [
      [["--query", "SELECT 1"], /says where each row is/],
      [["--query", "DELETE FROM journey"], /only SELECT/],
      [["--layer", "reach_walk"], /--from X,Y/],
      [["--layer", "reach_walk", "--from", "90000,0"], /off the map/],
      [["--layer", "road_users", "--link", 999999], /no link 999999/],
    ])
      assert.match((await borough("export", save, out, "--force", ...args)).stderr, reason);
  });

  const server = await serve(t, save, "--speed", 0);

  await t.test("are on the cards, and reach grows with speed", async () => {
    const ann = await Client.join(t, server.hostLink);
    const answer = (...order) => ann.must(...order);
    const road = await answer("show", { subject: "link", id: link });
    const hours = [...road.matchAll(/by the hour: ([\d ]+)/g)].flatMap(([, all]) => all.split(" "));
    assert.equal(
      hours.reduce((sum, count) => sum + Number(count), 0),
      vehicles,
    );
    const diary = await answer("show", { subject: "person", id: person });
    assert.equal(diary.match(/^\d\d:\d\d: /gm).length, journeys);
    const walking = sqlValue(
      save,
      "SELECT round(100.0 * avg(mode = 'walk')) FROM journey WHERE person NOT NULL",
    );
    const [, shown] = (await answer("show", { subject: "town" })).match(/On foot: (\d+)%/);
    assert.ok(Math.abs(shown - walking) <= 1, `${shown}% and ${walking}%`);

    const [, at] = road.match(/\[reach at=(.*)\]/);
    const reach = await answer("reach", { at, minutes: 1 });
    const km = (mode) => Number(reach.match(new RegExp(`${mode}: .* ([\\d.]+) km of ways`))[1]);
    const [jobs] = await until("the measures", () =>
      ann.rows("measure").find(([, key]) => key === "job_reach"),
    );
    ann.send({ type: "ask", measure: jobs, statistics: false });
    await until("the jobs in reach", () => ann.rows("paint").some(([, level]) => level > 200));
    assert.ok(km("On foot") > 0 && km("By car") > 2 * km("On foot"), reach);
  });

  await t.test("are charted and mapped in the browser", async (t) => {
    const page = await joinedPage(t, server.hostLink, "Ada", UNDRAWN);
    const open = (subject, id) =>
      page.evaluate((thing) => globalThis.borough.inspect(thing), { subject, id });
    await open("link", link);
    await cardOf(page)
      .getByRole("img", { name: /by the hour/ })
      .first()
      .waitFor();
    await cardOf(page).getByRole("button", { name: /since/ }).click();
    await until("its users", async () =>
      (await rows(page, "paint")).some(({ id, level }) => id === link && level === 255),
    );
    await open("person", person);
    await untilCard(page, name);
    await cardOf(page).getByText("Diary, yesterday").waitFor();
  });

  await t.test("and in the terminal", async (t) => {
    const bob = await joinTerminal(t, server.hostLink, "Bob", { columns: 110, rows: 40 });
    bob.press("m");
    await bob.select(/Reach on foot/);
    await bob.sees(/Reach on foot: open the card of a place/);
    bob.press("Enter");
    const street = sqlValue(save, `SELECT name FROM link WHERE id = ${link}`);
    bob.enter("/", street);
    await bob.sees(/Found/);
    await bob.select(new RegExp(street));
    bob.press("Enter");
    await bob.sees(/Reach on foot 0 .* 15 minutes/);
    await bob.select(/motor vehicles/);
    bob.press("Enter");
    await bob.sees(/Traffic 10 .* 25000/);
  });
});
