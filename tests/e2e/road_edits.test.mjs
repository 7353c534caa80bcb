// A planner's edits to streets, stretches and areas, in each client.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import {
  button,
  clickAt,
  joinedPage,
  lookAt,
  onScreen,
  UNDRAWN,
  untilRow,
} from "./support/browser.mjs";
import {
  boroughJson,
  clientProgram,
  found,
  needsSharedData,
  serve,
  sharedData,
  sql,
  start,
  until,
} from "./support/programs.mjs";
import { joinTerminal } from "./support/tmux.mjs";

async function send(server, ...words) {
  const { stdout } = await start(clientProgram, [
    server.hostLink,
    "--name",
    "Sam",
    "send",
    ...words,
  ]).ended;
  const { ok, summary, error } = JSON.parse(stdout);
  assert.ok(ok, error);
  return summary;
}

test("a one-way that cuts a bus line says so, and so does why", needsSharedData, async (t) => {
  const map = join(sharedData, "../cases/bus-line-cut/map.osm");
  const save = await found(t, "--map", map, "--population", 0);
  const [{ id }] = sql(save, "SELECT id FROM link WHERE osm_id = 10");
  const server = await serve(t, save, "--speed", 0);
  await send(server, "build_bus_line", "stops=-250,-195;250,-195");
  assert.match(await send(server, "set_oneway", `link=${id}`), /cuts 1 bus line \(Line 1\)/);
  assert.match(await send(server, "why", "subject=bus_line", "id=1"), /Sam used set_oneway/);
});

test("both clients select a street, a stretch and an area", async (t) => {
  const save = await found(t, "--scenario", "first_steps");
  const points = "points=4800,5000;4950,5000;5050,5000;5200,5000";
  await boroughJson("apply", save, "build_road", points, "name=Quay");
  await boroughJson("apply", save, "build_road", "points=4950,5000;4950,5080");
  const server = await serve(t, save, "--speed", 0);
  const deeds = () => send(server, "deeds");
  const untilDeed = (words) => until(`${words}`, async () => words.test(await deeds()));

  await t.test("in the browser, which shows the selection first", async () => {
    const page = await joinedPage(t, server.hostLink, "Ada", UNDRAWN);
    await lookAt(page, [5000, 5000], 0.6);
    await untilRow(page, "road", ({ name }) => name === "Quay");
    await page.keyboard.press("l");
    await page.getByLabel("Change", { exact: true }).selectOption("set_limit");
    await button(page, "Street").click();
    await page.getByLabel("km/h").fill("25");
    await page.mouse.move(...(await onScreen(page, [5000, 5000])));
    await page.getByText("400 m of Quay at 25 km/h").waitFor();
    const ends = await page.evaluate(() => globalThis.borough.preview.value.selected);
    assert.equal(ends.length, 6);
    await clickAt(page, [5000, 5000]);
    await untilDeed(/400 m of Quay at 25/);

    await page.getByLabel("Change", { exact: true }).selectOption("close_road");
    await button(page, "Stretch").click();
    for (const x of [4900, 5100]) await clickAt(page, [x, 5000]);
    await untilDeed(/(199|20[01]) m of Quay closed to all vehicles from 07:00 to 09:00/);

    await page.getByRole("button", { name: "Bulldoze" }).click();
    await button(page, "Area").click();
    await clickAt(page, [4920, 5020]);
    await clickAt(page, [4990, 5090]);
    await button(page, "Apply").click();
    await untilDeed(/80 m of street/);
  });

  await t.test("in the terminal", async () => {
    const terminal = await joinTerminal(t, server.hostLink, "Bo");
    await terminal.goTo("5020,5000");
    terminal.press("R", "a", "a");
    await terminal.sees(/Speed limit: 30; a whole street +✓ 400 m of Quay at 30/);
    terminal.press("Enter");
    await untilDeed(/400 m of Quay at 30/);
    terminal.press("Tab", "a", "a", "a", "a", "Space");
    await terminal.goTo("5150,5000");
    await terminal.sees(/One-way: forward; a stretch +✓ 130 m of Quay, one-way towards the east/);
  });
});
