// The towns that releases wrote; tests/saves/make.mjs says what happened in each.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { root, scratch, sql, sqlValue } from "./programs.mjs";

export const OLD_TOWNS = [
  ...["founded", "stopped", "killed", "rules", "undo"],
  ...["moneyless", "season", "access", "scenario"],
];

/** Unpacks one into a new folder: { save, facts }. */
export function oldTown(t, name, format = 1) {
  const folder = scratch(t);
  execFileSync("tar", [
    "xJf",
    join(root, `tests/saves/format-${format}.tar.xz`),
    "-C",
    folder,
    name,
  ]);
  const facts = JSON.parse(readFileSync(join(folder, name, "facts.json"), "utf8"));
  return { save: join(folder, name, "town.db"), facts };
}

/** A copy of a save with all that lies beside it, which sqlite3 may then open and tidy. */
export function twin(t, save) {
  const folder = scratch(t);
  cpSync(dirname(save), folder, { recursive: true });
  return join(folder, "town.db");
}

/** A link as it would be at a server's address. */
export const linkAt = (server, link) => new URL(new URL(link).hash, server.hostLink).href;

export const schemaOf = (save) => sql(save, "SELECT name, sql FROM sqlite_schema ORDER BY name");

export const formatOf = (save) => sqlValue(save, "PRAGMA user_version");
export const backupsOf = (save) =>
  readdirSync(`${save}.backups`)
    .filter((name) => name.endsWith(".db"))
    .map((name) => join(`${save}.backups`, name));

/** Asserts that the save has what the release found in it. */
export function assertFacts(save, facts) {
  assert.equal(sqlValue(save, "SELECT tick FROM world"), facts.tick);
  assert.deepEqual(sql(save, "SELECT * FROM command_log"), facts.commands);
  const players = "SELECT name, hex(hash) AS hash, role, muted, banned FROM player";
  assert.deepEqual(sql(save, players), facts.players);
  const tokens = "SELECT hex(hash) AS hash, role, note, revoked FROM token";
  assert.deepEqual(sql(save, tokens), facts.tokens);
}
