// A tram and a metro, drawn in each client, carry riders.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  cardOf,
  clickAt,
  joinedPage,
  lookAt,
  onScreen,
  rows,
  UNDRAWN,
  untilCard,
  untilRow,
} from "./support/browser.mjs";
import { boroughJson, found, serve, sql, until } from "./support/programs.mjs";
import { joinTerminal } from "./support/tmux.mjs";

/** A town that is keen to ride and builds cheaply, with rails and a tunnel between two far ends of its streets. */
async function townWithTrack(t) {
  const rules = [
    "choice.transit=6",
    "price.bus_labour_days=0.01",
    "price.signs_labour_days=0.01",
    "rail.track_materials_per_m=0",
    "rail.track_labour_days_per_m=0",
  ];
  const save = await found(t, "--population", "500", ...rules.flatMap((rule) => ["--set", rule]));
  const [{ ax, ay, bx, by }] = sql(
    save,
    `WITH near AS (SELECT DISTINCT round(n.x_m) AS x, round(n.y_m) AS y FROM node n
       JOIN link l ON l.from_node = n.id JOIN building b ON b.link = l.id
       JOIN household h ON h.home = b.id)
     SELECT a.x AS ax, a.y AS ay, b.x AS bx, b.y AS by FROM near a, near b
     ORDER BY (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) DESC, a.x LIMIT 1`,
  );
  const along = (share) => [ax + share * (bx - ax), ay + share * (by - ay)].map(Math.round);
  const points = `points=${along(0)};${along(1)}`;
  await boroughJson("apply", save, "lay_track", "level=street", points);
  await boroughJson("apply", save, "lay_track", "level=tunnel", "kind=metro", points);
  for (const share of [0.05, 0.5, 0.95])
    await boroughJson("apply", save, "build_station", `at=${along(share)}`);
  const server = await serve(t, save, "--speed", "0");
  return { server, along, spanM: Math.hypot(bx - ax, by - ay) };
}

test("a tram and a metro that are drawn in the browser carry riders", async (t) => {
  const { server, along, spanM } = await townWithTrack(t);
  const page = await joinedPage(t, server.hostLink, "Ann", UNDRAWN);
  await lookAt(page, along(0.5), spanM / 220);
  await page.keyboard.press("u");
  for (const [mode, from, to] of [
    ["tram", 0, 1],
    ["metro", 0.05, 0.95],
  ]) {
    await page.getByLabel("Mode").selectOption(mode);
    await page.getByLabel("Line name").fill(`The ${mode}`);
    await clickAt(page, along(from));
    await page.mouse.move(...(await onScreen(page, along(to))));
    await until("the course in the preview", () =>
      page.evaluate(() => window.borough.preview.value?.selected?.length),
    );
    await clickAt(page, along(to));
    await button(page, "Build").click();
    await untilRow(page, "bus_line", (line) => line.mode === mode);
  }

  await page.evaluate(() => window.borough.address.open("/network"));
  await page.getByRole("button", { name: /The metro/ }).click();
  await untilCard(page, "The metro");
  await button(page, "Add, move or remove stops").click();
  await lookAt(page, along(0.95), spanM / 300);
  await clickAt(page, along(0.5));
  await untilRow(page, "bus_line", ({ stops }) => stops.length === 3);
  await button(page, "Done").click();

  await page.evaluate(() =>
    window.borough.run({ name: "set_speed", args: { ticks_per_s: "2000" } }),
  );
  for (const { id, name } of await rows(page, "bus_line")) {
    await page.evaluate((line) => window.borough.inspect({ subject: "bus_line", id: line }), id);
    await untilCard(page, name);
    await untilRow(page, "card", ({ label, value }) => label === "Boardings" && value > 0);
  }
  const { value: stop } = (await rows(page, "card")).find(({ subject }) => subject === "stop");
  await cardOf(page)
    .getByRole("link", { name: stop.split(",")[0] })
    .first()
    .click();
  await cardOf(page).getByText("Next departures").waitFor();
  assert.equal((await rows(page, "card"))[0].label, "Stop");
});

test("so do those that are drawn in the terminal", async (t) => {
  const { server, along } = await townWithTrack(t);
  const ann = await joinTerminal(t, server.hostLink, "Ann", { columns: 140, rows: 44 });
  ann.press("B");
  for (const [keys, mode, from, to] of [
    [["Tab"], "Tram", 0, 1],
    [["Tab", "Tab"], "Metro", 0.05, 0.95],
  ]) {
    ann.press(...keys);
    await ann.goTo(`${along(from)}`);
    ann.press("Space");
    await ann.goTo(`${along(to)}`);
    await ann.sees(new RegExp(`${mode} line, every 5 min: 1 stop marked {2}✓ 2 stops`));
    ann.press("Enter");
    await ann.sees(/0 stops marked/);
  }
  await ann.escape();

  ann.press("N");
  await ann.sees(/Transit network: o a stop/);
  await ann.select(/Line M1/);
  ann.press("Enter");
  await ann.sees(/Mode +Metro/);
  ann.press("B");
  await ann.goTo(`${along(0.5)}`);
  await ann.sees(/Stops: add one {2}✓ Line M1 gains a stop/);
  ann.press("Enter");
  await ann.sees(/✗ it calls at/);
  await ann.escape();

  ann.enter(":", "set_speed ticks_per_s=2000");
  for (const line of [/Line T1/, /Line M1/]) {
    ann.press("N");
    await ann.select(line);
    ann.press("Enter");
    await ann.sees(/Boardings +[1-9]/);
    await ann.escape();
  }
});
