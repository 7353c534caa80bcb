// Maps past each stated limit are refused within a cap on memory and processor time.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readdirSync, truncateSync } from "node:fs";
import { test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import { amount } from "./support/faults.mjs";
import { assertRefused, fastProgram, start } from "./support/programs.mjs";
import { Sketch, files, osm, pbf } from "./support/sketch.mjs";

const { message, block } = pbf;
const header = block("OSMHeader", message([4, "OsmSchema-V0.6"]));
const packed = (content, size = content.length) =>
  block("OSMData", null, message([2, size], [3, deflateSync(content)]));
const objects = (group) => message([1, message([1, ""])], [2, group]);
const repeated = (part, count) => Buffer.concat(Array(count).fill(part));

/** The sanitizers need far more address space, so this runs the optimised program. */
async function assertCapped(t, content, cause, { megabytes = 200, seconds = 5, bytes } = {}) {
  const { folder, map, save } = files(t, content);
  if (bytes) truncateSync(map, bytes);
  const caps = [`--as=${megabytes * 1e6}`, `--cpu=${seconds}`];
  assertRefused(
    await start("prlimit", [...caps, fastProgram, "new", save, "--map", map]).ended,
    cause,
  );
  assert.deepEqual(readdirSync(folder), ["map"]);
}

test("a file of over 4 GB", (t) => assertCapped(t, osm([]), /over 4 GB/, { bytes: 4.1e9 }));

test("gzip that expands without end", (t) => {
  const spaces = repeated(gzipSync(Buffer.alloc(1e7, " ")), 50);
  return assertCapped(t, Buffer.concat([gzipSync('<osm version="0.6">'), spaces]), /100 times/);
});

test("PBF that expands without end", (t) => {
  const blank = packed(message([1, message([1, Buffer.alloc(1e7)])]));
  return assertCapped(t, Buffer.concat([header, repeated(blank, 50)]), /100 times/);
});

test("a PBF block of over 32 MB, or one that hides its size", async (t) => {
  await assertCapped(t, Buffer.concat([header, packed(Buffer.alloc(9), 34e6)]), /impossible size/);
  await assertCapped(t, Buffer.concat([header, packed(Buffer.alloc(2e7), 99)]), /is damaged/);
});

test("a PBF block of millions of empty messages", (t) => {
  const groups = Buffer.concat([message([1, ""]), Buffer.alloc(3e7, Buffer.from([0x12, 0]))]);
  return assertCapped(t, Buffer.concat([header, packed(groups)]), /cannot be decoded/, {
    megabytes: 1000,
  });
});

test("an endless XML tag", (t) =>
  assertCapped(t, gzipSync(osm([`<note a="${"x".repeat(2e7)}"/>`])), /line 2: a tag .* over 1 MB/));

test("XML entities that multiply", (t) => {
  const levels = Array.from(
    { length: 9 },
    (_, i) => `<!ENTITY e${i + 1} "${`&e${i};`.repeat(10)}">`,
  );
  const xml = `<!DOCTYPE osm [<!ENTITY e0 "ha">${levels.join("")}]>${osm(['<note a="&e9;"/>'])}`;
  return assertCapped(t, xml, /cannot declare entities/);
});

test("roads that span the Earth", (t) => {
  const sketch = new Sketch();
  sketch.line(-9e6, -8e6, 9e6, 8e6, "highway=primary");
  return assertCapped(t, osm(sketch.objects), /span over 500 km/);
});

const huge = { skip: !amount("HUGE_MAPS", 0) && "bench/faults runs this" };
/** Makes a file large enough for what it expands to. */
const ballast = (bytes) => block("OSMData", message([1, message([1, randomBytes(bytes)])]));

test("over 60 million references", huge, (t) => {
  const way = packed(objects(message([3, message([1, 1], [8, Buffer.alloc(1e6, 2)])])));
  const content = Buffer.concat([header, ballast(1e6), repeated(way, 70)]);
  return assertCapped(t, content, /over 60 million/, { megabytes: 1300, seconds: 10 });
});

test("over 60 million nodes", huge, (t) => {
  const [ones, zeros] = [Buffer.alloc(1e6, 2), Buffer.alloc(1e6)];
  const nodes = packed(objects(message([2, message([1, ones], [8, zeros], [9, zeros])])));
  const content = Buffer.concat([header, ballast(3e6), repeated(nodes, 70)]);
  return assertCapped(t, content, /over 60 million/, { megabytes: 2400, seconds: 20 });
});

test("a file that unpacks to over 4 GB", huge, (t) => {
  const blank = packed(message([1, message([1, Buffer.alloc(1e7)])]));
  const content = Buffer.concat([header, repeated(ballast(2e7), 2), repeated(blank, 420)]);
  return assertCapped(t, content, /over 4 GB/, { seconds: 60 });
});
