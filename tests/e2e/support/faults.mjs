// What the tests of crashes and bad disks share. bench/faults runs them at full size.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { Client } from "./client.mjs";
import { atEnd, fastJson, root, scratch, serve, sql, start, until } from "./programs.mjs";

/** A count or a duration: FAULTS_NAME from the environment, or else the short one. */
export const amount = (name, short) => Number(process.env[`FAULTS_${name}`] ?? short);

/** Returns a function that gives whole numbers below its argument, from FAULTS_SEED. */
export function dice(t) {
  let state = amount("SEED", 1) + 20_240_229;
  t.diagnostic(`FAULTS_SEED=${amount("SEED", 1)}`);
  return (count) => (state = (state * 48_271) % 2_147_483_647) % count;
}

/** Builds tests/faults/disk.c, and returns the environment that puts a program on that disk. */
export function faultyDisk(t) {
  const folder = scratch(t);
  const library = join(folder, "disk.so");
  const source = join(root, "tests/faults/disk.c");
  execFileSync("cc", ["-shared", "-fPIC", "-D_GNU_SOURCE", source, "-o", library, "-lsqlite3"]);
  return {
    LD_PRELOAD: library,
    ASAN_OPTIONS: `${process.env.ASAN_OPTIONS ?? ""}:verify_asan_link_order=0`,
    DISK_TROUBLE: join(folder, "trouble"),
  };
}

/** Starts a server that may die at any time. `link` gives its host link, or nothing if it has. */
export function launch(t, program, save, env, ...args) {
  const words = ["serve", save, "--port", 0, "--json", "--threads", 1, ...args];
  const server = start(program, words, { env, timeout: 0 });
  server.stop = (signal = "SIGTERM") => (server.child.kill(signal), server.ended);
  atEnd(t, () => server.stop("SIGKILL"));
  const isUp = () => server.stdout.includes("\n");
  server.link = until("the links", () => isUp() || server.child.stdout.closed).then(
    () => isUp() && JSON.parse(server.stdout).host_link,
  );
  return server;
}

export const road = { points: "5000,5000;5100,5000", name: "Lasting Lane" };
export const lanes = "SELECT count(*) FROM link WHERE name = 'Lasting Lane'";

/** Builds the road and dies with it in the journal alone. */
export async function crashAfterBuilding(t, save) {
  const server = await serve(t, save, "--speed", 200, "--snapshot-every", 9999);
  const ann = await Client.join(t, server.inviteLink);
  await until("some ticks", () => ann.tick > 20);
  await ann.must("build_road", road);
  await server.stop("SIGKILL");
}

/** Keeps a sqlite3 shell open on the save. */
export function shell(t, save) {
  const sqlite = start("sqlite3", ["-bail", "-cmd", ".timeout 20000", save]);
  atEnd(t, () => (sqlite.child.kill(), sqlite.ended));
  let count = 0;
  const run = (statement) => {
    const mark = `done ${++count}`;
    sqlite.child.stdin.write(`${statement}; SELECT '${mark}';\n`);
    return until("sqlite3", () => (assert.equal(sqlite.stderr, ""), sqlite.stdout.includes(mark)));
  };
  return Object.assign(run, { kill: () => (sqlite.child.kill("SIGKILL"), sqlite.ended) });
}

/** The bytes of each file beside the save, but for SQLite's shared memory. */
export const filesOf = (save) =>
  Object.fromEntries(
    readdirSync(dirname(save))
      .filter((name) => !name.endsWith("-shm"))
      .map((name) => [name, readFileSync(join(dirname(save), name))]),
  );

/** Recovers the save, which must hold each of these lines of chat once, and replay. */
export async function assertKept(t, save, acknowledged) {
  const { hash } = await fastJson("run", save, "--ticks", 0);
  const kept = sql(save, "SELECT args ->> 'text' AS text FROM command_log WHERE command = 'chat'");
  const texts = new Set(kept.map((row) => row.text));
  assert.equal(texts.size, kept.length);
  assert.deepEqual(
    acknowledged.filter((text) => !texts.has(text)),
    [],
  );
  assert.equal((await fastJson("replay", save, join(scratch(t), "again.db"))).hash, hash);
}
