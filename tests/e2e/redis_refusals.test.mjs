// A Redis server that goes on refusing is logged once, and what it does allow keeps working.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { describe, test } from "node:test";
import { atEnd, found, serve, until } from "./support/programs.mjs";
import { Redis } from "./support/redis.mjs";

/** Serves a town with a relay. Gives a function that lists what it has logged of Redis. */
async function relayed(t, url) {
  const options = ["--speed", 0, "--redis", url, "--namespace", "sky"];
  const server = await serve(t, await found(t), ...options);
  return () => [...server.stderr.matchAll(/for sky: (.*)\n/g)].map(([, line]) => line);
}

async function withUser(t, ...rights) {
  const redis = await Redis.reserve(t, "admin");
  await redis.start();
  assert.equal(await redis.call("ACL", "SETUSER", "town", "on", ">secret", ...rights), "OK");
  return redis;
}

const refusals = (redis, code, least) =>
  until(`${least} of ${code}`, async () => {
    const counts = await redis.call("INFO", "errorstats");
    return new RegExp(`_${code}:count=(\\d+)`).exec(counts)?.[1] >= least;
  });

function assertLines(lines, ...patterns) {
  assert.equal(lines.length, patterns.length, lines.join("\n"));
  patterns.forEach((pattern, i) => assert.match(lines[i], pattern));
}

describe("Redis's refusals", { concurrency: true }, () => {
  test("of some channels, and of PING, leave the other channels working", async (t) => {
    const redis = await withUser(t, "+publish", "+subscribe", "&sky:agents", "&sky:agent:kite");
    const log = await relayed(t, `redis://town:secret@127.0.0.1:${redis.port}`);
    await refusals(redis, "NOPERM", 4);
    const senders = ["hawk", "kite", "owl", "hawk", "kite"];
    await redis.publish("sky:agents", ...senders.map((sender) => ({ eventType: "land", sender })));
    await until("two answers", () => redis.payloads("sky:agent:kite", "error").length === 2);
    await refusals(redis, "NOPERM", 11);

    await redis.call("ACL", "SETUSER", "town", "&sky:town");
    await until("the recovery", () => /again$/.test(log().at(-1)));
    await redis.next("sky:town", "status");
    assertLines(
      log(),
      /^connected$/,
      /refuses messages to sky:town: NOPERM/,
      /refuses messages to sky:agent:hawk: NOPERM/,
      /takes messages to sky:town again/,
    );
  });

  for (const [code, login, cure] of [
    ["NOAUTH", "", ["default", "nopass"]],
    ["WRONGPASS", "town:new@", ["town", ">new", "allchannels"]],
    ["NOPERM", "town:secret@", ["town", "allchannels"]],
  ]) {
    test(`of the connection, with ${code}, are logged once`, async (t) => {
      const redis = await withUser(t, "+@all", "resetchannels");
      const log = await relayed(t, `redis://${login}127.0.0.1:${redis.port}`);
      await refusals(redis, code, 4);
      await redis.call("ACL", "SETUSER", ...cure);
      await until("the connection", () => log().includes("connected"));
      assertLines(log(), new RegExp(`${code}.*; trying again`), /^connected$/);
    });
  }

  test("that take turns with connections that do not last are each logged once", async (t) => {
    const replies = ["-LOADING the dataset\r\n", "+PONG\r\n", "-OOM no memory\r\n"];
    let attempts = 0;
    const mock = createServer((socket) => {
      socket.on("error", () => {});
      socket.once("data", (request) =>
        socket.end(request.includes("PING") ? replies[attempts++ % 3] : ":1\r\n"),
      );
    });
    await once(mock.listen(0, "127.0.0.1"), "listening");
    atEnd(t, () => mock.close());
    const log = await relayed(t, `redis://127.0.0.1:${mock.address().port}`);
    await until("two rounds", () => attempts > 6);
    assert.deepEqual(log(), [...new Set(log())]);
    assert.match(log().join(), /LOADING.*OOM/);
    assert.ok(!log().includes("connected"));
  });
});
