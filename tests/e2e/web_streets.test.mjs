// Lanes, junctions and buses in the browser, on a crossroads far from the town.
import assert from "node:assert/strict";
import test from "node:test";
import {
  button,
  cardOf,
  clickAt,
  joinedPage,
  lookAt,
  pixelsOf,
  rows,
  stopDrawing,
  untilCard,
  untilRow,
} from "./support/browser.mjs";
import { boroughJson, found, serve, sql, until } from "./support/programs.mjs";

const isBusLane = (red, green, blue) =>
  red > 150 && red < 200 && green < 110 && blue > 70 && blue < 95;
const isGreenLight = (red, green, blue) => red < 80 && green > 240 && blue > 160;
const CROSSROADS = [5000, 5000];

const near = (east, north) => [CROSSROADS[0] + east, CROSSROADS[1] + north];
const untilSeen = (page, matches) =>
  until(`${matches.name} on the canvas`, async () => (await pixelsOf(page, matches)).length);

/** Fills in the form of a line on the open card, and applies it. */
async function change(page, line, fill) {
  await button(page, `Change ${line}`).click();
  await fill?.(cardOf(page).locator("form"));
  await button(page, "Apply").click();
  await button(page, "Apply").waitFor({ state: "hidden" });
}

test("changing streets", async (t) => {
  const save = await found(t, "--scenario", "first_steps");
  await boroughJson("apply", save, "build_road", "points=4800,5000;5200,5000", "name=Quay");
  sql(save, "INSERT INTO incident VALUES (1, 0, 'gridlock_turned', 5000, 5000, '<b>Quay</b>', 4)");
  const server = await serve(t, save, "--speed", 0);
  const page = await joinedPage(t, server.hostLink, "Ada", {
    viewport: { width: 1000, height: 720 },
  });

  await t.test("a notice of gridlock leads to the place", async () => {
    await button(page, "Gridlock on <b>Quay</b>").click();
    await untilRow(page, "road", ({ name }) => name === "Quay");
    await lookAt(page, CROSSROADS, 0.4);
  });

  await t.test("a road is built in a style, and drawn lane by lane", async () => {
    await page.keyboard.press("r");
    await page.getByLabel("Style").selectOption("bus_street");
    for (const point of [near(0, -45), near(0, 45), near(45, 70)]) await clickAt(page, point);
    await button(page, "Build").click();
    await page.getByText("A street is only the way there").waitFor(); // Fails if it is said twice.
    await untilSeen(page, isBusLane);
    await button(page, "Inspect").click();
  });

  await t.test("that meets the scenario's first goal, and reveals the next", async () => {
    const goal = (text) => page.getByRole("listitem").filter({ hasText: text });
    await goal("Build a street").getByRole("img", { name: "Met", exact: true }).waitFor();
    await goal("Zone some land").getByRole("img", { name: "Not met" }).waitFor();
    await page.getByText("First steps").click();
  });

  await t.test("a bend's card sets its radius", async () => {
    const bent = await untilRow(page, "road", ({ course }) => course.length > 2);
    await clickAt(page, bent.course.at(-1));
    await untilCard(page, "Bend");
    await change(page, "radius", (form) => form.getByLabel("Radius").fill("9"));
    await cardOf(page).getByText("9.0 m").waitFor();
  });

  await t.test("a junction's card gives it signals and a plan", async () => {
    await clickAt(page, CROSSROADS);
    await untilCard(page, "Junction");
    await button(page, "Signals").click();
    await untilSeen(page, isGreenLight);
    await stopDrawing(page);
    const green = (from, state) => page.getByLabel(`Green from ${from} in state ${state}`);
    for (const from of ["E", "S", "W"]) await green(from, 1).uncheck();
    await cardOf(page).getByText("never has green").waitFor();
    await green("N", 1).check();
    for (const from of ["E", "S", "W"]) await green(from, 3).check();
    await page.getByLabel("Seconds of state 1").fill("50");
    await button(page, "Set plan").click();
    await until(
      "one green",
      async () => (await rows(page, "signal")).filter(({ green }) => green).length === 1,
    );
  });

  await t.test("a road's card explains a refusal, and sets the limit", async () => {
    await clickAt(page, near(40, 0));
    await untilCard(page, "Quay");
    await change(page, "limit", async (form) => {
      await form.getByRole("spinbutton").fill("999");
      await form.locator(".refusal").waitFor();
      await form.getByRole("spinbutton").fill("20");
    });
    await cardOf(page).getByText("20 km/h").waitFor();
    await button(page, "Close").click();
  });

  await t.test("lanes are designed, and painted on to a road", async () => {
    await page.keyboard.press("d");
    await page.getByLabel("Start from").selectOption("footpath");
    await button(page, "Traffic").click();
    await button(page, "Traffic").click();
    await button(page, "Move left").click();
    await button(page, "Reverse").click();
    await page.getByLabel("Name of the style").fill("quiet lane");
    await button(page, "Save and use").click();
    const style = await untilRow(page, "style", ({ name }) => name === "quiet_lane");
    assert.equal(style.lanes, "sidewalk 3, traffic down 3.2, traffic up 3.2");
    await page.getByRole("button", { name: "Alter", pressed: true }).waitFor();
    await clickAt(page, near(-40, 0));
    await untilRow(page, "road", (road) => road.style === style.id);

    await page.getByLabel("Name of the style").fill("spare");
    await button(page, "Save and use").click();
    await untilRow(page, "style", ({ name }) => name === "spare");
    await until(
      "it to be chosen",
      async () => (await page.getByLabel("Start from").inputValue()) === "spare",
    );
    await page.getByRole("button", { name: "Remove", exact: true }).click();
    await button(page, "Really remove?").click();
    await until("it to go", async () =>
      (await rows(page, "style")).every(({ name }) => name !== "spare"),
    );
    await button(page, "Close").click();
  });

  await t.test("a bus line is clicked out, and a stop leads to its buses", async () => {
    await page.keyboard.press("u");
    await page.getByLabel("Line name").fill("Harbour");
    for (const stop of [near(-50, -5), near(50, -5)]) await clickAt(page, stop);
    await button(page, "Build").click();
    const { stops } = await untilRow(page, "bus_line", ({ name }) => name === "Harbour");
    assert.equal(stops.length, 2);

    await button(page, "Inspect").click();
    await clickAt(page, stops[0]);
    await cardOf(page).getByRole("link", { name: "Harbour", exact: true }).click();
    await untilCard(page, "Harbour");
    await button(page, "20×").click();
    await untilRow(page, "vehicle", ({ kind }) => kind === "bus");
    await button(page, "Pause").click();
    await cardOf(page)
      .getByRole("link", { name: /^Bus \d/ })
      .first()
      .click();
    await cardOf(page).getByText("Doors").waitFor();
  });
});
