// The body of bench/web.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { openPage, untilDrawn, untilMap } from "../tests/e2e/support/browser.mjs";
import {
  boroughJson,
  scratch,
  serve,
  sharedData,
  sqlValue,
} from "../tests/e2e/support/programs.mjs";

const RUSH_HOUR_MINUTE = 7.5 * 60;
const START_MINUTE = 6 * 60;
const SAMPLES = 10;

const { values: options } = parseArgs({
  options: {
    map: { type: "string", default: join(sharedData, "osm/monaco.osm.pbf") },
    population: { type: "string", default: "40000" },
    seconds: { type: "string", default: "20" },
    minutes: { type: "string", default: "10" },
    save: { type: "string" },
  },
});

function report(name, value, unit, budget = Infinity) {
  const verdict = budget === Infinity ? "" : `${value < budget ? "under" : "OVER"} ${budget}`;
  console.log(`${name.padEnd(38)}${value.toFixed(1).padStart(9)} ${unit.padEnd(6)}${verdict}`);
  if (!(value < budget)) process.exitCode = 1;
}

async function townAtRushHour(owner) {
  const save = join(scratch(owner), "town.db");
  if (options.save) {
    copyFileSync(options.save, save);
    return save;
  }
  await boroughJson("new", save, "--map", options.map, "--population", options.population);
  const dayTicks = sqlValue(save, "SELECT day_ticks FROM world");
  await boroughJson(
    "run",
    save,
    "--ticks",
    Math.round((dayTicks * (RUSH_HOUR_MINUTE - START_MINUTE)) / 1440),
  );
  return save;
}

/** Gives a function that reads the page's running totals. Messages count uncompressed. */
async function meter(page) {
  const devTools = await page.context().newCDPSession(page);
  let bytes = 0;
  devTools.on("Network.loadingFinished", (event) => (bytes += event.encodedDataLength));
  devTools.on("Network.webSocketFrameReceived", ({ response }) => {
    bytes += Buffer.byteLength(response.payloadData, "base64");
  });
  await devTools.send("Network.enable");
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    await devTools.send("HeapProfiler.collectGarbage");
    const { metrics } = await devTools.send("Performance.getMetrics");
    const { usedSize, backingStorageSize = 0 } = await devTools.send("Runtime.getHeapUsage");
    return {
      bytes,
      atS: performance.now() / 1000,
      scriptMs: 1000 * metrics.find(({ name }) => name === "ScriptDuration").value,
      heapMB: (usedSize + backingStorageSize) / 1e6,
      ...(await page.evaluate(() => ({
        drawn: window.borough.framesDrawn,
        frames: window.screenFrames,
      }))),
    };
  };
}

/**
 * Sets software rendering aside: the client works as it would with a graphics card, but its draw
 * calls have no triangles. Also counts the screen's frames.
 */
function withoutRasterising() {
  const gl = WebGL2RenderingContext.prototype;
  const { drawElementsInstanced, getExtension } = gl;
  gl.drawElementsInstanced = function (mode, _count, ...rest) {
    drawElementsInstanced.call(this, mode, 0, ...rest);
  };
  gl.clear = () => {};
  gl.getExtension = function (name) {
    return name === "WEBGL_debug_renderer_info" ? null : getExtension.call(this, name);
  };
  window.screenFrames = 0;
  requestAnimationFrame(function count() {
    window.screenFrames++;
    const canvas = document.querySelector("#map canvas");
    if (canvas) canvas.style.display = "none";
    requestAnimationFrame(count);
  });
}

async function watch(name, read, budgetKBPerS) {
  await sleep(2000);
  const before = await read();
  await sleep(1000 * options.seconds);
  const after = await read();
  const gain = (key) => after[key] - before[key];
  report(`${name}: traffic`, gain("bytes") / gain("atS") / 1000, "kB/s", budgetKBPerS);
  report(`${name}: script, a frame`, gain("scriptMs") / gain("frames"), "ms", 8);
  report(`${name}: frames`, gain("frames") / gain("atS"), "/s");
  report(`${name}: frames that redraw the town`, gain("drawn") / gain("atS"), "/s");
}

/** Each sample is taken in the same view, after a trip to the whole city and back. */
async function roam(page, read) {
  const heapsMB = [];
  for (let i = 0; i < SAMPLES; i++) {
    for (const key of ["0", "h"]) {
      await page.keyboard.press(key);
      await sleep((60_000 * options.minutes) / SAMPLES / 2);
    }
    heapsMB.push((await read()).heapMB);
  }
  console.log(`memory, MB: ${heapsMB.map((each) => each.toFixed(1)).join(" ")}`);
  const [early, late] = [heapsMB.slice(1, 4), heapsMB.slice(-3)].map((some) => Math.min(...some));
  report("memory growth", 100 * (late / early - 1), "%", 15);
}

process.env.BOROUGH_PATIENCE_S = 600 + 2 * options.seconds + 60 * options.minutes;
const endings = [];
const owner = { after: (ending) => endings.push(ending) };
try {
  const server = await serve(owner, await townAtRushHour(owner), "--speed", 0);
  const page = await openPage(owner, "about:blank", { viewport: { width: 1280, height: 800 } });
  const read = await meter(page);
  await page.addInitScript(withoutRasterising);
  await page.goto(server.hostLink);
  await page.getByLabel("Your name").fill("Bench");
  await page.keyboard.press("Enter");
  await untilMap(page);
  await sleep(1000);
  await untilDrawn(page);
  report("first view", (await read()).bytes / 1000, "kB", 2000);

  await page.evaluate(() => window.borough.run({ name: "set_speed", args: { ticks_per_s: 10 } }));
  await watch("street", read, 30);
  await page.keyboard.press("0");
  await sleep(3000);
  await watch("city", read, 15);
  if (options.minutes > 0) await roam(page, read);
  assert.ok(!server.child.killed && server.child.exitCode === null, "the server ended early");
} finally {
  for (const ending of endings) await ending();
}
