// The faces that the web client draws, for the genomes of a real town. It needs no browser.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { build } from "esbuild";
import { found, root, sql } from "./support/programs.mjs";

test("children look more like their parents than like other couples", async (t) => {
  const entryPoints = [join(root, "client/web/src/ui/cards/features.ts")];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
  const { featuresOf } = await import(
    `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
  );
  const families = sql(
    await found(t, "--population", 1500, "--seed", 1),
    `SELECT hex(c.genome) AS child, hex(m.genome) AS mother, hex(f.genome) AS father
     FROM person c JOIN person m ON m.id = c.mother JOIN person f ON f.id = c.father`,
  );
  assert.ok(families.length > 100);

  for (const name of ["skin", "width", "jaw", "nose", "eyeGap", "lips", "brows", "curl", "ears"]) {
    const of = (genome) => [featuresOf(`female 30 blue red 170 150 ${genome}`)[name]].flat()[0];
    const gap = (shift) =>
      families.reduce((sum, { child }, i) => {
        const { mother, father } = families[(i + shift) % families.length];
        return sum + Math.abs(of(child) - (of(mother) + of(father)) / 2);
      }, 0);
    assert.ok(gap(0) < 0.75 * gap(50), `${name}: ${gap(0)} against ${gap(50)}`);
  }
});
