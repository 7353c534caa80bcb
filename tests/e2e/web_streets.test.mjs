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
  untilCard,
  untilRow,
} from "./support/browser.mjs";
import { boroughJson, found, serve, sql, until } from "./support/programs.mjs";

const BUS_LANE = [0x9c, 0x6b, 0x66];
const GREEN_LIGHT = [0x2f, 0xdc, 0x7a];
const CROSSROADS = [5000, 5000];

const near = (east, north) => [CROSSROADS[0] + east, CROSSROADS[1] + north];
const untilDrawn = (page, sheet, colour) =>
  until(`${colour} on the canvas`, async () => (await pixelsOf(page, sheet, colour)).length);

/** Fills in the form of a line on the open card, and applies it. */
async function change(page, line, fill) {
  await button(page, `Change ${line}`).click();
  await fill?.(cardOf(page).locator("form"));
  await button(page, "Apply").click();
  await button(page, "Apply").waitFor({ state: "hidden" });
}

test("changing streets", async (t) => {
  const save = await found(t);
  await boroughJson("apply", save, "build_road", "points=4800,5000;5200,5000", "name=Quay");
  sql(save, "INSERT INTO incident VALUES (1, 0, 'gridlock_turned', 5000, 5000, '<b>Quay</b>', 4)");
  const server = await serve(t, save, "--speed", 0);
  const page = await joinedPage(t, server.hostLink, "Ada", {
    viewport: { width: 1100, height: 760 },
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
    await untilDrawn(page, "still", BUS_LANE);
    await button(page, "Inspect").click();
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
    await change(page, "control", (form) => form.getByRole("combobox").selectOption("signals"));
    await untilDrawn(page, "moving", GREEN_LIGHT);
    await change(page, "plan", (form) => form.getByRole("textbox").fill("50 N; 20 S E W"));
    await until(
      "one green",
      async () => (await rows(page, "signal")).filter(({ green }) => green).length === 1,
    );
  });

  await t.test("a road's card explains a refusal, and sets the limit", async () => {
    await clickAt(page, near(40, 0));
    await untilCard(page, "Quay");
    await change(page, "limit", async (form) => {
      await form.getByRole("textbox").fill("999");
      await form.locator(".refusal").waitFor();
      await form.getByRole("textbox").fill("20");
    });
    await cardOf(page).getByText("20 km/h").waitFor();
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
    await untilCard(page, "Harbour");
    await button(page, "1×").click();
    await untilRow(page, "vehicle", ({ kind }) => kind === "bus");
    await cardOf(page)
      .getByRole("button", { name: /^Bus \d/ })
      .first()
      .click();
    await cardOf(page).getByText("Doors").waitFor();
  });
});
