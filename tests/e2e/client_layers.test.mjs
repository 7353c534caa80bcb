// The clients keep to the order of their folders, and the web client's modules form no circle.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { root } from "./support/programs.mjs";

// Each part uses only those before it. A folder's subfolders are parts of their own.
const WEB_PARTS = [
  "generated",
  "base",
  "net",
  "gl",
  "why.ts",
  "map",
  "map/models",
  "map/layers",
  "tools",
  "address.ts",
  "sketch.ts",
  "game.ts",
  "sound",
  "ui",
  "ui/cards",
  "ui/business",
  "ui/panels",
  "ui/screen",
  "statistics",
  "main.tsx",
];
const TERMINAL_PARTS = ["interrupt.h", "net", "town", "draw", "pane", "ui", "."];

/** Maps each file under a folder to those that it uses there, all by their paths from it. */
function graphOf(folder, extensions, usedBy) {
  const base = join(root, folder);
  const within = (paths) =>
    paths.map((path) => relative(base, path)).filter((path) => !path.startsWith(".."));
  return new Map(
    ts.sys
      .readDirectory(base, extensions)
      .map((file) => [relative(base, file), within(usedBy(readFileSync(file, "utf8"), file))]),
  );
}

// The compiler sees imports of types too, which a bundler drops.
const web = graphOf("client/web/src", [".ts", ".tsx"], (text, file) => {
  const options = { moduleResolution: ts.ModuleResolutionKind.Bundler };
  return ts
    .preProcessFile(text)
    .importedFiles.filter(({ fileName }) => /^\.(?!.*\.css$)/.test(fileName))
    .map(({ fileName }) => {
      const { resolvedModule } = ts.resolveModuleName(fileName, file, options, ts.sys);
      assert.ok(resolvedModule, `${file} imports ${fileName}`);
      return resolvedModule.resolvedFileName;
    });
});

const terminal = graphOf("client/terminal", [".c", ".h"], (text) =>
  [...text.matchAll(/^#include "(.*)"/gm)].map(([, header]) => join(root, header)),
);

/** The first circle found, as "a → b → a". */
function circleIn(graph, files = graph.keys(), path = [], cleared = new Set()) {
  for (const file of files) {
    if (path.includes(file)) return [...path.slice(path.indexOf(file)), file].join(" → ");
    const circle = !cleared.has(file) && circleIn(graph, graph.get(file), [...path, file], cleared);
    if (circle) return circle;
    cleared.add(file);
  }
  return undefined;
}

function usesOutOfOrder(graph, parts) {
  const rank = (file) => {
    const index = parts.indexOf(parts.includes(file) ? file : dirname(file));
    assert.ok(index >= 0, `${file} has no place in the order`);
    return index;
  };
  return [...graph].flatMap(([file, used]) =>
    used.filter((other) => rank(other) > rank(file)).map((other) => `${file} → ${other}`),
  );
}

test("the web client's modules form no circle, and keep to the order of their folders", () => {
  assert.equal(circleIn(web), undefined);
  assert.deepEqual(usesOutOfOrder(web, WEB_PARTS), []);
});

test("a tool that imported the game would break both", () => {
  const broken = new Map([...web, ["tools/index.ts", ["game.ts"]]]);
  assert.match(circleIn(broken), /game.ts → tools\/index.ts/);
  assert.deepEqual(usesOutOfOrder(broken, WEB_PARTS), ["tools/index.ts → game.ts"]);
});

test("the terminal client keeps to the order of its folders", () => {
  assert.ok(terminal.get("main.c").includes("ui/play.h"));
  assert.deepEqual(usesOutOfOrder(terminal, TERMINAL_PARTS), []);
});
