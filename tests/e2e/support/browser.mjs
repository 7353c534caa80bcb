// Drives the web client in headless Chromium. Software WebGL draws only a few frames a second, so
// everything here waits on state, and never for a length of time.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { atEnd, until } from "./programs.mjs";

const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
const PATIENCE_MS = 60_000;

function findChromium() {
  const program = process.env.PATH.split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find(existsSync);
  assert.ok(program, "chromium is not on PATH");
  return program;
}

const browsers = new WeakMap();

function browserFor(t) {
  if (!browsers.has(t)) {
    const launched = chromium.launch({ executablePath: findChromium(), args: FLAGS });
    browsers.set(t, launched);
    atEnd(t, async () => (await launched).close());
  }
  return browsers.get(t);
}

/**
 * Opens an address in a fresh profile, with Playwright's context options. The test fails if the
 * page logs an error, other than that a stopped server cannot be reached.
 */
export async function openPage(t, address, options = {}) {
  const browser = await browserFor(t);
  const page = await browser.newPage({ viewport: { width: 960, height: 600 }, ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (message) => {
    const unreachable = /^WebSocket connection to .* failed/.test(message.text());
    if (message.type() === "error" && !unreachable) errors.push(message.text());
  });
  atEnd(t, () => assert.deepEqual(errors, [], "errors in the browser's console"));
  await page.goto(address);
  return page;
}

/** Opens a link, joins under a name, and waits for the roads. */
export async function joinedPage(t, link, name, options) {
  const page = await openPage(t, link, options);
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
  await untilMap(page);
  return page;
}

/** Waits until the map has roads and answers the pointer. */
export async function untilMap(page) {
  await until("roads in the page", async () => (await rows(page, "road")).length);
  await page.locator('.sheet[aria-busy="false"] + .sheet[aria-busy="false"]').waitFor();
}

/** The rows of a layer of the page's replica. */
export const rows = (page, layer) =>
  page.evaluate((name) => window.borough?.session.replica[name].rows ?? [], layer);

/** Waits until a road is in the page's replica, which holds only what is in view. Returns it. */
export const untilRoad = (page, id) =>
  until(`road ${id} in the page`, () =>
    page.evaluate((link) => window.borough?.session.replica.road.find(link), id),
  );

/** The page's camera: { centre, mPerPx, widthPx, heightPx }. */
export const framing = (page) => page.evaluate(() => window.borough.camera.value);

/** Centres the map on a point in metres. */
export const lookAt = (page, point, mPerPx) =>
  page.evaluate((args) => window.borough.camera.moveTo(...args), [point, mPerPx]);

/** Where a point in metres is on the screen, as [x, y]. */
export async function onScreen(page, [x, y]) {
  const { centre, mPerPx, widthPx, heightPx } = await framing(page);
  return [widthPx / 2 + (x - centre[0]) / mPerPx, heightPx / 2 - (y - centre[1]) / mPerPx];
}

/** The pixels near a colour, each as [x, y], on the map's "still" or "moving" canvas. */
export const pixelsOf = (page, sheet, rgb) =>
  page.evaluate(
    ([index, colour]) => {
      const canvas = document.querySelectorAll("#map canvas")[index];
      const { width, height } = canvas;
      const copy = new OffscreenCanvas(width, height).getContext("2d", {
        willReadFrequently: true,
      });
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, width, height);
      const found = [];
      for (let i = 0; i < width * height; i++) {
        if (colour.every((channel, c) => Math.abs(data[4 * i + c] - channel) < 16)) {
          found.push([i % width, Math.floor(i / width)]);
        }
      }
      return found;
    },
    [["still", "moving"].indexOf(sheet), [...rgb, 255]],
  );

/** Types a line into the chat, as a player would. */
export async function say(page, line) {
  await page.keyboard.press("t");
  await page.keyboard.insertText(line);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const cardOf = (page) => page.getByRole("region", { name: "Card" });
export const untilCard = (page, title) => cardOf(page).locator("h2", { hasText: title }).waitFor();
export const untilNotice = (page, text) => page.getByRole("status").getByText(text).waitFor();
export const clickAt = async (page, point) => page.mouse.click(...(await onScreen(page, point)));
export const untilRow = (page, layer, matches) =>
  until(`a row of ${layer}`, async () => (await rows(page, layer)).find(matches));
