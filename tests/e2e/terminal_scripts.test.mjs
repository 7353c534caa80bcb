// The terminal client as scripts use it: `send` and `watch`.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import {
  atEnd,
  boroughJson,
  clientProgram,
  found,
  scratch,
  serve,
  sql,
  sqlValue,
  start,
  until,
} from "./support/programs.mjs";
import { cuttingRelay } from "./support/relay.mjs";

/** A user with a state folder of their own. */
function user(t, env = {}) {
  const state = scratch(t);
  const begin = (...args) =>
    start(clientProgram, args, { env: { XDG_STATE_HOME: state, ...env }, timeout: 60_000 });
  const run = (...args) => begin(...args).ended;
  async function send(link, name, ...words) {
    const { status, stdout, stderr } = await run(link, "--name", name, "send", ...words);
    assert.doesNotMatch(stdout + stderr, /token=\w/);
    return { status, stderr, ...JSON.parse(stdout) };
  }
  return { state, begin, run, send };
}

function assertDone(result) {
  assert.deepEqual([result.status, result.ok, result.error], [0, true, null]);
}

function assertRefused(result, words, status = 1) {
  assert.deepEqual([result.status, result.ok], [status, false]);
  assert.match(result.error, words);
  assert.ok(result.stderr.includes(result.error));
}

async function pausedTown(t, ...args) {
  const save = await found(t);
  return { save, server: await serve(t, save, "--speed", 0, ...args) };
}

const frames = (stdout) => stdout.split("\n").slice(0, -1).map(JSON.parse);

describe("the terminal client in scripts", { concurrency: 2 }, () => {
  test("send gives up on a server that does not answer", async (t) => {
    const { server } = await pausedTown(t);
    server.child.kill("SIGSTOP");
    atEnd(t, () => server.child.kill("SIGCONT"));
    assertRefused(await user(t).send(server.inviteLink, "Ann", "save"), /does not answer/);
  });

  test("send applies a command, and --preview only checks it", async (t) => {
    const { save, server } = await pausedTown(t);
    const ann = user(t);
    const road = ["build_road", "points=-5000,-5000;-5120,-5000"];

    const preview = await ann.send(server.inviteLink, "Ann", "--preview", ...road);
    assertDone(preview);
    assert.match(preview.summary, /120 m/);
    assertDone(await ann.send(server.inviteLink, "Ann", ...road, "--json"));
    assertDone(await ann.send(server.inviteLink, "Ann", "save"));

    const log = sql(save, "SELECT player FROM command_log WHERE command = 'build_road'");
    assert.deepEqual(log, [{ player: "Ann" }]);
    assert.equal(sqlValue(save, "SELECT count(*) FROM node WHERE y_m = -5000"), 2);

    const query = "query=SELECT count(*) AS n FROM node WHERE y_m = -5000";
    const { columns, rows, more } = await ann.send(server.inviteLink, "Ann", "sql", query);
    assert.deepEqual({ columns, rows, more }, { columns: ["n"], rows: [[2]], more: false });
  });

  test("send reports every refusal as JSON", async (t) => {
    const { server } = await pausedTown(t);
    const { send } = user(t);
    const { inviteLink: link, hostLink } = server;

    assertRefused(await send(link, "Ann", "demolish_road", "link=999999"), /no link 999999/);
    assertRefused(await send(link, "Ann", "chta", "text=hi"), /did you mean 'chat'/);
    assertRefused(await send(link, "Ann", "set_speed", "ticks_per_s=5"), /only the host/);
    assertDone(await send(hostLink, "Ann", "set_speed", "ticks_per_s=5"));
    assertRefused(await send(link, "x".repeat(33), "save"), /name/);
    assertRefused(await send(link.replace(/=.*/, "=wrong"), "Ann", "save"), /token|link/);
    assertRefused(await send(link.replace(/#.*/, ""), "Ann", "save"), /no token/);
    assertRefused(await send(link.replace("http", "https"), "Ann", "save"), /cannot connect/);
    await server.stop();
    assertRefused(await send(link, "Ann", "save"), /cannot connect to 127\.0\.0\.1:\d+/);
  });

  test("wrong usage exits 2 and never repeats a token", async (t) => {
    const { run, send } = user(t);
    const link = "http://127.0.0.1:0/#token=secret";
    const misuses = [
      [],
      ["watch", link],
      [link, link],
      [link, `--link=${link}`],
      [link, "--preview"],
      [link, "watch", "--seconds", "soon"],
    ];
    for (const args of misuses) {
      const { status, stdout, stderr } = await run(...args);
      assert.deepEqual([status, stdout], [2, ""], args.join(" "));
      assert.match(stderr, /--help/);
      assert.doesNotMatch(stderr, /secret/);
    }
    assertRefused(await send(link, "Ann"), /needs a command/, 2);
    assertRefused(await send(link, "Ann", "chat", "hello"), /not KEY=VALUE/, 2);
    assert.match((await run("send", "--help")).stdout, /move_node node=N/);
    assert.match((await run("--version")).stdout, /^borough-client \d+\.\d+\.\d+\n$/);
  });

  test("a name stays with its first user, on any port", async (t) => {
    const { save, server } = await pausedTown(t);
    const [ann, impostor] = [user(t), user(t)];
    const name = "../Änn/";
    const racers = [1, 2, 3, 4].map((n) => ann.send(server.inviteLink, name, "chat", `text=${n}`));
    (await Promise.all(racers)).forEach(assertDone);
    assertRefused(await impostor.send(server.inviteLink, name, "save"), /name|taken/);

    const entries = readdirSync(ann.state, { recursive: true }).sort();
    const modes = entries.map((entry) => statSync(join(ann.state, entry)).mode & 0o777);
    assert.deepEqual(modes, [0o700, 0o700, 0o600]);
    assert.equal(dirname(dirname(entries[2])), "borough");

    await server.stop();
    const again = await serve(t, save, "--speed", 0);
    assertRefused(await impostor.send(again.inviteLink, name, "save"), /name|taken/);
    assertDone(await ann.send(again.inviteLink, name, "save"));
  });

  test("send prints a list whole, and why a player is turned away", async (t) => {
    const { server } = await pausedTown(t);
    const { run, send } = user(t);
    const host = (...words) => send(server.hostLink, "host", ...words);
    const made = await run(server.hostLink, "--name", "host", "send", "invite", "role=observer");
    const link = JSON.parse(made.stdout).summary;

    assertDone(await send(link, "Änn", "ping", "at=10,20"));
    assertRefused(await send(link, "Änn", "save"), /only the steward/);
    assertDone(await host("ban", "name=änn", "revoke=yes"));
    assert.match((await host("players")).summary, /^Role .*\nhost .*\nobserver .* banned +Änn$/);
    assertRefused(await send(link, "Änn", "chat", "text=hi"), /banned you/);
    assertRefused(await user(t).send(link, "Bob", "chat", "text=hi"), /link has been revoked/);
  });

  test("send outlasts a connection that is cut before the result", async (t) => {
    const { save, server } = await pausedTown(t);
    const relay = await cuttingRelay(t, server.port);
    const link = server.inviteLink.replace(`:${server.port}/`, `:${relay.port}/`);
    const result = await user(t).send(link, "Ann", "build_road", "points=-5000,-5000;-5120,-5000");
    assertDone(result);
    assert.match(result.summary, /120 m/);
    assert.equal(relay.cuts, 1);
    await server.stop();
    assert.equal(sqlValue(save, "SELECT count(*) FROM command_log"), 1);
  });

  test("a key that cannot be stored is only a warning", async (t) => {
    const { server } = await pausedTown(t);
    const ann = user(t);
    writeFileSync(join(ann.state, "borough"), "");
    const result = await ann.send(server.inviteLink, "Ann", "chat", "text=hi");
    assertDone(result);
    assert.match(result.stderr, /warning: cannot store your key/);
  });

  test("a host name is reached directly, whatever http_proxy says", async (t) => {
    const { server } = await pausedTown(t);
    let proxied = 0;
    const proxy = createServer((socket) => {
      proxied++;
      socket.destroy();
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    atEnd(t, () => proxy.close());

    const ann = user(t, { http_proxy: `127.0.0.1:${proxy.address().port}` });
    assertDone(await ann.send(server.inviteLink.replace("127.0.0.1", "localhost"), "Ann", "save"));
    assert.equal(proxied, 0);
  });

  test("watch counts the whole town, a line a frame", async (t) => {
    const save = await found(t, "--population", 2000);
    const server = await serve(t, save, "--speed", 300);
    const watcher = user(t).begin(server.inviteLink, "--name", "Ann", "watch");
    await until("traffic", () => frames(watcher.stdout).some((frame) => frame.vehicles > 0));
    watcher.child.kill("SIGINT");
    const { status, stdout } = await watcher.ended;

    assert.equal(status, 0);
    const all = frames(stdout);
    assert.ok(all.every((frame, i) => frame.bytes > 0 && frame.tick >= (all[i - 1]?.tick ?? 0)));
    assert.equal(all.at(-1).roads, sqlValue(save, "SELECT count(*) FROM link"));
    assert.equal(all.at(-1).buildings, sqlValue(save, "SELECT count(*) FROM building"));
  });

  test("watch ends with its time or its reader", async (t) => {
    const { server } = await pausedTown(t);
    const ann = user(t);
    const timed = await ann.run(server.inviteLink, "watch", "--seconds", 0.3);
    assert.deepEqual([timed.status, timed.stderr], [0, ""]);

    const unread = ann.begin(server.inviteLink, "watch");
    await until("frames", () => unread.stdout);
    unread.child.stdout.destroy();
    assert.equal((await unread.ended).status, 0);
  });

  test("watch outlasts a stop and a crash, and ends when it is turned away", async (t) => {
    let { save, server } = await pausedTown(t);
    const { hostLink, inviteLink, port } = server;
    const ann = user(t);
    const watcher = ann.begin(inviteLink, "--name", "Ann", "watch");
    atEnd(t, () => (watcher.child.kill(), watcher.ended));
    const sees = (roads) =>
      until(`${roads} roads`, () => {
        assert.equal(watcher.child.exitCode, null, watcher.stderr);
        return frames(watcher.stdout).at(-1)?.roads === roads;
      });
    await sees(sqlValue(save, "SELECT count(*) FROM link"));

    for (const signal of ["SIGTERM", "SIGKILL"]) {
      await server.stop(signal);
      const link = sqlValue(save, "SELECT max(id) FROM link");
      await boroughJson("apply", save, "demolish_road", `link=${link}`);
      server = await serve(t, save, "--speed", 0, "--port", port);
      await sees(sqlValue(save, "SELECT count(*) FROM link"));
    }
    assertDone(await ann.send(hostLink, "host", "kick", "name=Ann", "reason=enough"));
    const { status, stderr } = await watcher.ended;
    assert.equal(status, 1);
    assert.match(stderr, /^(.*: reconnecting: .*\n.*: connected again\n){2}.*enough.*\n$/);
  });

  test("watch fails if its time ends while the server is away", async (t) => {
    const { server } = await pausedTown(t);
    const watcher = user(t).begin(server.inviteLink, "watch", "--seconds", 5);
    await until("frames", () => watcher.stdout);
    await server.stop("SIGKILL");
    const { status, stderr } = await watcher.ended;
    assert.equal(status, 1);
    assert.match(stderr, /^.*: reconnecting: .*\n.*cannot connect.*\n$/);
  });

  test("the full screen refuses a pipe", async (t) => {
    const { server } = await pausedTown(t);
    const { status, stdout, stderr } = await user(t).run(server.inviteLink);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, /needs a terminal/);
  });
});
