// Drives the web client in headless Chromium. Software WebGL draws only a few frames a second, so
// everything here waits on state, and never for a length of time.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { atEnd, until } from "./programs.mjs";

const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  // The page itself is quicker to draw without the software graphics card.
  "--disable-gpu-compositing",
  "--disable-accelerated-2d-canvas",
];
const PATIENCE_MS = 60_000;

/** The shell is the same engine without the browser's own windows, and starts a second sooner. */
function findChromium() {
  const program = ["chromium-headless-shell", "chromium", "chromium-browser"]
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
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

function skipTriangles() {
  for (const name of ["clear", "drawElementsInstanced"])
    WebGL2RenderingContext.prototype[name] = () => {};
  const hidden = new CSSStyleSheet();
  hidden.replaceSync("#map canvas { opacity: 0 }");
  document.adoptedStyleSheets.push(hidden);
}

/** Rasterising is most of a test's cost. A page whose pixels nobody reads does all but that. */
export const UNDRAWN = { undrawn: true };
export const stopDrawing = (page) => page.evaluate(skipTriangles);

/**
 * Opens an address in a fresh profile, with Playwright's context options. The test fails if the
 * page logs an error, other than that a stopped server cannot be reached.
 */
export async function openPage(t, address, { undrawn, ...options } = {}) {
  const browser = await browserFor(t);
  const context = await browser.newContext({
    viewport: { width: 920, height: 560 },
    reducedMotion: "reduce",
    ...options,
  });
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  // So that `pixelsOf` can read a frame after it has been shown.
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, settings) {
      return getContext.call(this, kind, { ...settings, preserveDrawingBuffer: true });
    };
  });
  if (undrawn) await context.addInitScript(skipTriangles);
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

/** Waits until the map has roads. */
export async function untilMap(page) {
  await until("roads in the page", async () => (await rows(page, "road")).length);
}

/** Waits until the picture is up to date, which needs a paused town. */
export const untilDrawn = (page) =>
  until("the picture", () =>
    page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      return document.getElementById("map").ariaBusy === "false";
    }),
  );

/** The rows of a layer of the page's replica. */
export const rows = (page, layer) =>
  page.evaluate((name) => window.borough?.session.replica[name].rows ?? [], layer);

/** Waits until a road is in the page's replica, which holds only what is in view. Returns it. */
export const untilRoad = (page, id) =>
  until(`road ${id} in the page`, () =>
    page.evaluate((link) => window.borough?.session.replica.road.find(link), id),
  );

/** The page's camera: { centre, mPerPx, bearingDeg, pitchDeg, widthPx, heightPx }, once at rest. */
export const framing = (page) => page.evaluate(() => window.borough.camera.goal);

/** Centres the map on a point in metres, looking straight down unless given a pitch. */
export const lookAt = (page, centre, mPerPx, pitchDeg = 0) =>
  page.evaluate((aim) => window.borough.camera.jump(aim), { centre, mPerPx, pitchDeg });

/** Where a point in metres is on the screen, as [x, y]. */
export const onScreen = (page, point, heightM = 0) =>
  page.evaluate((args) => window.borough.camera.projection.toScreen(...args), [point, heightM]);

/**
 * The places on the screen, each as [x, y], where the town has a colour. `matches` takes red, green
 * and blue, and runs in the page.
 */
export const pixelsOf = (page, matches) => page.evaluate(`(${findPixels})(${matches})`);

function findPixels(matches) {
  const { innerWidth: width, innerHeight: height } = window;
  const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  copy.drawImage(document.querySelector("#map canvas"), 0, 0, width, height);
  const { data } = copy.getImageData(0, 0, width, height);
  const found = [];
  for (let i = 0; i < width * height; i++) {
    if (matches(data[4 * i], data[4 * i + 1], data[4 * i + 2]))
      found.push([i % width, Math.floor(i / width)]);
  }
  return found;
}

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
