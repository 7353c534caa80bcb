// Writes the whole site into the folder named. Usage: node bundle.mjs FOLDER
import { build } from "esbuild";
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { browsers } from "./browsers.mjs";

const here = fileURLToPath(new URL(".", import.meta.url));
const site = resolve(process.argv[2]);

/** Most packages keep their licence in a file, where a bundler's legal comments miss it. */
function licenceOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  const text = file ? readFileSync(join(folder, file), "utf8") : "";
  return `== ${name} ${version} (${license}) ==\n\n${text}`;
}

const { metafile } = await build({
  absWorkingDir: here,
  entryPoints: ["src/main.tsx"],
  outdir: site,
  bundle: true,
  minify: true,
  format: "esm",
  target: Object.entries(browsers).map(([name, version]) => name + version),
  legalComments: "eof",
  metafile: true,
  logLevel: "warning",
});

const packages = new Set(
  Object.values(metafile.outputs)
    .flatMap((output) => Object.keys(output.inputs))
    .flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
);
const licences = [...packages].sort().map((folder) => licenceOf(join(here, folder)));
writeFileSync(join(site, "licences.txt"), licences.join("\n\n"));

for (const name of readdirSync(join(here, "static"))) {
  copyFileSync(join(here, "static", name), join(site, name));
}
