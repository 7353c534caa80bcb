// Runs the built programs as a user would, each test in a folder of its own.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
const build = resolve(root, process.env.BOROUGH_BUILD ?? "build");
export const serverProgram = join(build, "borough");
/** Built without the sanitizers, for runs of many days or thousands of vehicles. */
export const fastProgram = join(
  resolve(root, process.env.BOROUGH_FAST_BUILD ?? "build"),
  "borough",
);
export const clientProgram = join(build, "borough-client");

/** Test options that skip where the shared data is absent, except in CI. */
export const sharedData = resolve(root, "../shared/data");
export const needsSharedData = {
  skip: !existsSync(sharedData) && !process.env.CI && `${sharedData} is absent`,
};

const cleanups = new WeakMap();

/** Runs `cleanup` when the test ends, latest first. */
export function atEnd(t, cleanup) {
  if (!cleanups.has(t)) {
    cleanups.set(t, []);
    t.after(async () => {
      const failures = [];
      for (const each of cleanups.get(t).reverse()) {
        try {
          await each();
        } catch (error) {
          failures.push(error);
        }
      }
      if (failures.length) throw failures[0];
    });
  }
  cleanups.get(t).push(cleanup);
}

/** A folder that is removed when the test ends. */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "borough-"));
  atEnd(t, () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Polls until `probe` returns something true, and returns that. It waits for `rest` in between. */
export async function until(what, probe, timeoutMs = 60_000, rest = () => sleep(15)) {
  for (const deadline = Date.now() + timeoutMs; ; await rest()) {
    const found = await probe();
    if (found) return found;
    if (Date.now() > deadline) assert.fail(`timed out waiting for ${what}`);
  }
}

/** Starts a program. Its output collects in `stdout` and `stderr`; `ended` gives its result. */
export function start(program, args, options = {}) {
  const child = spawn(program, args.map(String), {
    timeout: 1000 * (process.env.BOROUGH_PATIENCE_S ?? 300),
    ...options,
    env: { ...process.env, ...options.env },
  });
  const running = { child, stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (running.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (running.stderr += text));
  running.ended = once(child, "close").then(([status, signal]) => {
    assert.doesNotMatch(running.stderr, /Sanitizer|runtime error|Assertion/);
    return { status, signal, stdout: running.stdout, stderr: running.stderr };
  });
  return running;
}

/** Runs `borough` to its end: { status, stdout, stderr }. */
export const borough = (...args) => start(serverProgram, args).ended;

/** Runs `borough ... --json`, which must succeed, and returns its object. */
export async function boroughJson(...args) {
  const { status, stdout, stderr } = await borough(...args, "--json");
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

/** Like boroughJson, with the optimised program. */
export async function fastJson(...args) {
  const { status, stdout, stderr } = await start(fastProgram, [...args, "--json"]).ended;
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

/**
 * Founds a town in a new folder, with 300 residents and no shocks unless told otherwise. Returns its
 * save. The unit tests generate hundreds under the sanitizers, so those are kept for reading files.
 */
export async function found(t, ...args) {
  const save = join(scratch(t), "town.db");
  const readsFile = args.some((arg) => /^--(?!(population|seed|set)$)/.test(arg));
  const run = readsFile ? boroughJson : fastJson;
  await run("new", save, "--population", 300, "--set", "shocks.enabled=no", ...args);
  return save;
}

/** Serves a save on a free port until the test ends or `stop` is called. */
export const serve = (...args) => serveWith(serverProgram, ...args);

export async function serveWith(program, t, save, ...args) {
  const server = start(program, ["serve", save, "--port", 0, "--json", ...args]);
  server.stop = (signal = "SIGTERM") => {
    server.child.kill(signal);
    return server.ended;
  };
  atEnd(t, () => server.stop());
  await until("the links", () => {
    assert.equal(server.child.exitCode, null, server.stderr);
    return server.stdout.includes("\n");
  });
  const links = JSON.parse(server.stdout);
  server.hostLink = links.host_link;
  server.inviteLink = links.invite_link;
  server.port = Number(new URL(links.host_link).port);
  return server;
}

/** Runs a statement with the sqlite3 shell and returns its rows as objects. */
export function sql(save, statement) {
  const args = ["-json", "-cmd", ".timeout 20000", save, statement];
  return JSON.parse(execFileSync("sqlite3", args, { maxBuffer: 1 << 28 }).toString() || "[]");
}

/** The first column of a query's first row. */
export const sqlValue = (save, query) => Object.values(sql(save, query)[0])[0];

/** Asserts that a program exited 1 with one message, progress aside. */
export function assertRefused({ status, stderr }, reason) {
  const lines = stderr.split("\n").filter((line) => line && !/^[\w ]+: \d+%$/.test(line));
  assert.deepEqual([status, lines.length], [1, 1], stderr);
  assert.match(lines[0], reason);
}
