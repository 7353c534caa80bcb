// Holds the web client to the oldest browsers that the manual names, by MDN's compatibility data.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import test from "node:test";
import ts from "typescript";
import { browsers } from "../../client/web/browsers.mjs";
import { root } from "./support/programs.mjs";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const web = join(root, "client/web");

/** A browser that lacks one of these ignores it, and the page only looks a little plainer. */
const HARMLESS = [
  "CanvasRenderingContext2D.letterSpacing",
  "accent-color",
  "scrollbar-width",
  "resize",
  "cursor",
];

const isAtMost = (a, b) => a.localeCompare(b, "en", { numeric: true }) <= 0;

/** The promised browsers that lack a feature. The bundler adds prefixes to styles, if `prefixed`. */
function lacking(feature, prefixed = false) {
  const has = (oldest, { version_added: since, flags, prefix, alternative_name }) =>
    typeof since === "string" &&
    isAtMost(since.replace("≤", ""), oldest) &&
    !flags &&
    (prefixed || !(prefix || alternative_name));
  const { support } = feature.__compat;
  return Object.entries({ ...browsers, safari_ios: browsers.safari })
    .filter(([name, oldest]) => ![support[name] ?? []].flat().some((each) => has(oldest, each)))
    .map(([name]) => name);
}

/** Asserts that each [name, feature, place] is old enough, and that `expected` are among them. */
function assertSupported(uses, expected, prefixed) {
  const known = uses.filter(([, feature]) => feature?.__compat);
  for (const name of expected)
    assert.ok(
      known.some(([each]) => each === name),
      `the search misses ${name}`,
    );
  const faults = known
    .filter(
      ([name, feature]) =>
        !HARMLESS.includes(name.split(": ")[0]) && lacking(feature, prefixed).length,
    )
    .map(([name, feature, place]) => `${place}: ${name} (${lacking(feature, prefixed)})`);
  assert.deepEqual([...new Set(faults)], []);
}

/** The names of a type and of all that it extends. */
function ancestry(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(ancestry);
  const name = type.getSymbol()?.name.replace(/^Readonly|Constructor$/g, "");
  return [name, ...((type.target ?? type).getBaseTypes?.() ?? []).flatMap(ancestry)];
}

function scriptUses() {
  const { config } = ts.readConfigFile(join(web, "tsconfig.json"), ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, web);
  const program = ts.createProgram(fileNames, options);
  const checker = program.getTypeChecker();
  const isBuiltIn = (node) =>
    checker
      .getSymbolAtLocation(node)
      ?.declarations?.some((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()));
  const uses = [];
  const visit = (node) => {
    const note = (name, feature) =>
      uses.push([name, feature, relative(web, node.getSourceFile().fileName)]);
    if (ts.isPropertyAccessExpression(node) && isBuiltIn(node.name)) {
      const type = checker.getTypeAtLocation(node.expression).getNonNullableType();
      const member = node.name.text;
      for (const name of ancestry(checker.getApparentType(type))) {
        const owner = data.api[name] ?? data.javascript.builtins[name];
        note(`${name}.${member}`, owner?.[member] ?? owner?.[`${member}_static`]);
      }
    } else if (ts.isCallOrNewExpression(node) && ts.isIdentifier(node.expression)) {
      const name = node.expression.text;
      if (isBuiltIn(node.expression))
        note(name, data.api[name] ?? data.api.Window[name] ?? data.javascript.builtins[name]);
    } else if (ts.isJsxOpeningLikeElement(node)) {
      const tag = node.tagName.getText();
      note(`<${tag}>`, data.html.elements[tag]);
      for (const { name } of data.html.elements[tag] ? node.attributes.properties : []) {
        const key = name?.getText().toLowerCase();
        note(`<${tag} ${key}>`, data.html.elements[tag][key] ?? data.html.global_attributes[key]);
      }
    } else if (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text)) {
      note("lookbehind", data.javascript.regular_expressions.lookbehind_assertion);
    } else if (ts.isStringLiteral(node)) {
      for (const [, name] of node.text.matchAll(/:([a-z]+-[a-z-]+)/g))
        note(`:${name}`, data.css.selectors[name]);
    }
    ts.forEachChild(node, visit);
  };
  for (const name of fileNames) visit(program.getSourceFile(name));
  return uses;
}

function styleUses(file) {
  const text = readFileSync(join(web, "src/styles", file), "utf8").replace(/\/\*[^]*?\*\//g, "");
  const { properties, selectors, types } = data.css;
  const uses = [];
  const note = (name, feature) => uses.push([name, feature, file]);
  for (const [, name] of text.matchAll(/@([a-z-]+)/g)) note(`@${name}`, data.css["at-rules"][name]);
  for (const [, selector] of text.matchAll(/([^{};]+)\{/g)) {
    for (const [, name] of selector.matchAll(/:([a-z][a-z-]*)/g)) note(`:${name}`, selectors[name]);
  }
  for (const [, name, value] of text.matchAll(/([a-z-]+):([^{};]+);/g)) {
    note(name, properties[name]);
    for (const [word] of value.matchAll(/[a-z][a-z-]+/g)) {
      const feature = properties[name]?.[word] ?? types[word] ?? types.color[word];
      note(`${name}: ${word}`, feature);
    }
  }
  return uses;
}

test("the manual names the oldest browsers", () => {
  const manual = readFileSync(join(root, "docs/web.md"), "utf8");
  for (const [name, version] of Object.entries(browsers))
    assert.match(manual, new RegExp(`${name}\\s${version}\\b`, "i"));
});

test("they have all that the scripts use", () => {
  const expected = ["CanvasRenderingContext2D.arcTo", "Array.at", "Object.hasOwn", "<dialog>"];
  assertSupported(scriptUses(), [...expected, "ResizeObserver"]);
});

test("they have all that the styles use", () => {
  const uses = readdirSync(join(web, "src/styles")).flatMap(styleUses);
  assertSupported(uses, [":has", "inset", "display: contents"], true);
});
