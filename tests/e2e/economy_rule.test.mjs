// What differs without money is behind sim/economy/economy.h.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { root } from "./support/programs.mjs";

function filesWith(pattern) {
  const options = { cwd: root, encoding: "utf8" };
  return execFileSync("grep", ["-rlE", pattern, "server"], options).trim().split("\n").sort();
}

test("only economy_of asks which economy a town has", () => {
  assert.deepEqual(filesWith(String.raw`(\w\.|->)money\b([^"]|$)`), [
    "server/sim/economy/economy.h",
  ]);
  assert.deepEqual(
    filesWith(String.raw`\b(monetary|moneyless)_economy\b`),
    ["economy.h", "monetary.c", "moneyless.c"].map((name) => `server/sim/economy/${name}`),
  );
});
