// The code keeps to the layers of docs/architecture.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root, serverProgram } from "./support/programs.mjs";

const architecture = readFileSync(join(root, "docs/architecture.md"), "utf8");
const folders = [...architecture.matchAll(/^\| `([a-z/]+)\/` \|/gm)].map(([, folder]) => folder);
const layers = folders.map((folder) => folder.replace("server/", ""));
const simFolders = [...architecture.matchAll(/^\d+\. `sim\/([a-z]+\/)`/gm)].map(([, name]) => name);

/** Each #include "..." under a folder, with the path of its file from that folder. */
function includesIn(folder) {
  const lines = execFileSync("grep", ["-roE", '^#include "[^"]+', "."], {
    cwd: join(root, folder),
    encoding: "utf8",
  });
  return [...lines.matchAll(/^\.\/(.+):#include "(.+)$/gm)].map(([, file, header]) => ({
    file,
    header,
  }));
}

function layersIncludedBy(folder) {
  const includes = includesIn(folder);
  return layers.filter((layer) => includes.some(({ header }) => header.startsWith(`${layer}/`)));
}

/** A part of a layer is a subfolder, "name/", or a module at its top, "name" for name.c and name.h. */
const partOf = (path) => path.match(/^[^/.]+\/?/)[0];
const isSubfolder = (part) => part.endsWith("/");

/** Each part of a layer, and the others that it includes. */
function partsOf(layer, includes) {
  const parts = new Map();
  for (const { file, header } of includes) {
    const part = partOf(file);
    if (!parts.has(part)) parts.set(part, new Set());
    const used = header.startsWith(`${layer}/`) ? partOf(header.slice(layer.length + 1)) : part;
    if (used !== part) parts.get(part).add(used);
  }
  return parts;
}

/** The parts that one includes, however indirectly, each with a shortest way to it. */
function reachedFrom(parts, start) {
  const ways = new Map([...parts.get(start)].map((part) => [part, `${start} > ${part}`]));
  for (const [part, way] of ways)
    for (const next of parts.get(part) ?? [])
      if (!ways.has(next)) ways.set(next, `${way} > ${next}`);
  return ways;
}

function circlesThrough(parts, counts) {
  return [...parts.keys()]
    .filter(counts)
    .flatMap((part) => reachedFrom(parts, part).get(part) ?? []);
}

function waysUp(parts, order) {
  return order.flatMap((part, index) => {
    const ways = reachedFrom(parts, part);
    return order.slice(index + 1).flatMap((higher) => ways.get(higher) ?? []);
  });
}

test("a layer includes only those above it", () => {
  assert.ok(folders.length > 10);
  for (const [index, folder] of folders.entries())
    assert.equal(layersIncludedBy(folder).at(-1), layers[index], folder);
  assert.equal(layersIncludedBy("client/terminal").at(-1), "protocol");
  assert.deepEqual(
    includesIn("server").filter(({ header }) => header.startsWith("client/")),
    [],
  );
});

test("no subfolder of a layer is in a circle, with another or with the files at its top", () => {
  for (const [index, folder] of folders.entries()) {
    const parts = partsOf(layers[index], includesIn(folder));
    assert.deepEqual(circlesThrough(parts, isSubfolder), [], folder);
  }
});

test("the folders of sim keep to their order", () => {
  const present = readdirSync(join(root, "server/sim"), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => `${name}/`);
  assert.deepEqual([...simFolders].sort(), present.sort());
  assert.deepEqual(waysUp(partsOf("sim", includesIn("server/sim")), simFolders), []);
});

test("no module of command is in a circle", () => {
  const parts = partsOf("command", includesIn("server/command"));
  assert.deepEqual(
    circlesThrough(parts, () => true),
    [],
  );
});

test("one wrong include is found", () => {
  const spoilt = (layer, file, header) =>
    partsOf(layer, [...includesIn(`server/${layer}`), { file, header }]);
  const freight = spoilt("sim", "traffic/crossing.c", "sim/economy/freight.h");
  assert.ok(waysUp(freight, simFolders).includes("traffic/ > economy/"));
  assert.notDeepEqual(circlesThrough(freight, isSubfolder), []);
  const midnight = spoilt("sim", "land/premises.c", "sim/midnight.h");
  assert.ok(circlesThrough(midnight, isSubfolder).includes("land/ > midnight > land/"));
  const log = spoilt("command", "log.c", "command/command.h");
  assert.ok(circlesThrough(log, () => true).includes("log > command > log"));
});

test("what decides the state calls no database, socket, clock or inexact mathematics", () => {
  const forbidden =
    /^(sqlite3_|lws_|msgpack_|randombytes)|^(socket|clock_gettime|gettimeofday|time|rand|random|sin|cos|sincos|tan|atan2?|acos|asin|exp|log|pow|hypot|fma)f?$/;
  for (const layer of ["base", "world", "sim", "command", "game", "found"]) {
    const library = join(dirname(serverProgram), `server/${layer}/lib${layer}.a`);
    const called = String(execFileSync("nm", ["--undefined-only", "-j", library])).split("\n");
    assert.ok(called.includes("free"));
    assert.deepEqual(
      called.filter((name) => forbidden.test(name)),
      [],
      layer,
    );
  }
});
