// The web client's command lines, against the vectors that tests/unit/command_line.c also reads.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { build } from "esbuild";
import { root } from "./support/programs.mjs";

const vectors = JSON.parse(readFileSync(join(root, "tests/command_lines.json"), "utf8"));
const entryPoints = [join(root, "client/web/src/net/command_line.ts")];
const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
const { commandLine, parseCommandLine } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);

test("it reads the shared vectors", () => {
  for (const { line, ...order } of vectors.read)
    assert.deepEqual(parseCommandLine(line), order, line);
  for (const line of vectors.refused) assert.equal(parseCommandLine(line), undefined, line);
});

test("it writes the shared vectors", () => {
  for (const { line, ...order } of vectors.written) assert.equal(commandLine(order), line);
});

test("it refuses a key that is misformed or given twice", () => {
  for (const line of ["zone radius-m=5", "chat text=a text=b"])
    assert.equal(parseCommandLine(line), undefined, line);
});

test("any values read back as written", () => {
  const pieces = [..."a \t\n\"'\\|=世"];
  const randomValue = (seed) => {
    const [size, ...bytes] = createHash("sha256").update(seed).digest();
    const chosen = bytes.slice(0, size % 9).map((byte) => pieces[byte % pieces.length]);
    return chosen.join("");
  };
  for (let seed = 0; seed < 2000; seed++) {
    const order = { name: "c", args: { a: randomValue(`a${seed}`), b: randomValue(`b${seed}`) } };
    assert.deepEqual(parseCommandLine(commandLine(order)), order, `seed ${seed}`);
  }
});
