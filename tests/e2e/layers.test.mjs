// The code keeps to the layers of docs/architecture.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root, serverProgram } from "./support/programs.mjs";

const architecture = readFileSync(join(root, "docs/architecture.md"), "utf8");
const folders = [...architecture.matchAll(/^\| `([a-z/]+)\/` \|/gm)].map(([, folder]) => folder);
const layers = folders.map((folder) => folder.replace("server/", ""));

function layersIncludedBy(folder) {
  const lines = execFileSync("grep", ["-rhoE", '#include "[a-z]+/', join(root, folder)]);
  return layers.filter((layer) => lines.includes(`"${layer}/`));
}

test("a layer includes only those above it", () => {
  assert.ok(folders.length > 10);
  for (const [index, folder] of folders.entries())
    assert.equal(layersIncludedBy(folder).at(-1), layers[index], folder);
  assert.equal(layersIncludedBy("client/terminal").at(-1), "protocol");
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
