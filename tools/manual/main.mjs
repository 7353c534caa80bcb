// Writes a program's man pages and bash completion, from what its `--help --json` prints.
// Usage: node main.mjs FOLDER [EMULATOR]... PROGRAM
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { completion } from "./completion.mjs";
import { manPage, pageName } from "./man_page.mjs";

const [folder, command, ...words] = process.argv.slice(2);
const helpOf = (...subcommand) =>
  JSON.parse(execFileSync(command, [...words, ...subcommand, "--help", "--json"]));

const top = helpOf();
const { entries } = top.lists.find(({ place }) => place === "SUBCOMMAND");
const pages = [top, ...entries.map(({ term }) => helpOf(term))];

rmSync(folder, { recursive: true, force: true });
mkdirSync(join(folder, "man1"), { recursive: true });
for (const page of pages) {
  const path = join(folder, "man1", `${pageName(page)}.1.gz`);
  writeFileSync(path, gzipSync(manPage(page, pages), { level: 9 }));
}
writeFileSync(join(folder, top.program), completion(pages));
