// Writes a package's copyright file, in Debian's machine-readable format, from the notices of the
// works that are built into it. Usage: node copyright.mjs OUTPUT [LICENCE=FILE]...
// A FILE opens with its notice in a comment, or is an npm package's licence.
// With `npm=`, it is the web bundle's licences.txt.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { gunzipSync } from "node:zlib";

const HEADER = `Format: https://www.debian.org/doc/packaging-manuals/copyright-format/1.0/
Upstream-Name: Borough
`;
const OWN = {
  files: "*",
  licence: "unspecified",
  notice: "No licence has been chosen for Borough's own files.",
};

function read(path) {
  const bytes = readFileSync(path);
  return String(path.endsWith(".gz") ? gunzipSync(bytes) : bytes);
}

function bundledPackages(path) {
  const packages = read(path).matchAll(/^== (\S+) \S+ \((.*)\) ==$([^]*?)(?=^== |(?![^]))/gm);
  return [...packages].map(([, name, licence, notice]) => ({
    files: `node_modules/${name}/*`,
    licence: licence === "MIT" ? "Expat" : licence,
    notice,
  }));
}

function sourceFile(path, licence) {
  const [folder] = /node_modules\/.*\//.exec(path) ?? [];
  if (folder) return { files: `${folder}*`, licence, notice: read(path).replace(/^#.*/, "") };
  const [, comment] = /^\s*\/\*+([^]*?)\*\//.exec(read(path)) ?? [];
  if (!comment) throw new Error(`${path} does not open with its notice`);
  const notice = comment.replace(/^ \* ?/gm, "");
  return { files: `*/${basename(path, ".gz")}`, licence, notice };
}

function stanza({ files, licence, notice }) {
  const holders = [...notice.matchAll(/^\s*Copyright (?:\(c\) |© )?(\d{4}.*\S)/gim)];
  const lines = notice.trim().split("\n");
  return `Files: ${files}
Copyright: ${holders.map(([, holder]) => holder).join("\n ") || "not stated"}
License: ${licence}
${lines.map((line) => ` ${line.trimEnd() || "."}\n`).join("")}`;
}

const [output, ...sources] = process.argv.slice(2);
const works = sources.flatMap((source) => {
  const [, licence, path] = /^([^=]*)=(.*)/.exec(source);
  return licence === "npm" ? bundledPackages(path) : sourceFile(path, licence);
});
mkdirSync(dirname(output), { recursive: true });
writeFileSync(output, [HEADER, ...[OWN, ...works].map(stanza)].join("\n"));
