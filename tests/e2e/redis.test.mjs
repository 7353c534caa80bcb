// Outside programs fly agents through real Redis servers.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import {
  borough,
  boroughJson,
  found,
  root,
  serve,
  sql,
  start,
  until,
} from "./support/programs.mjs";
import { Redis } from "./support/redis.mjs";

const vector = ([x, y, z]) => ({ x, y, z });
const change = (sender, velocity, position) => ({
  eventType: "change",
  sender,
  payload: { newVector: vector(velocity), position: position && vector(position) },
});
const ask = (sender, eventType = "position") => ({ eventType, sender, payload: {} });
const listening = (redis, channel) =>
  until(channel, async () => (await redis.call("PUBSUB", "CHANNELS")).includes(channel));

test("wrong Redis options are refused before anything is opened", async () => {
  const url = "redis://127.0.0.1:1";
  for (const [words, reason] of [
    ["--redis 127.0.0.1 --namespace a", /takes redis:\/\/HOST:PORT/],
    ["--redis redis://:secret@127.0.0.1:99999 --namespace a", /port from 1/],
    [`--redis ${url}`, /one --namespace/],
    ["--namespace a", /one --namespace/],
    [`--redis ${url} --namespace a*`, /letters, digits/],
    [`--redis ${url} --namespace a --role boss`, /arena, system or both/],
    [`--redis ${url} --namespace a --redis ${url} --namespace a`, /cannot share/],
    [`--redis ${url} --namespace a --redis ${url} --namespace a:agent`, /overlap/],
  ]) {
    const { status, stderr } = await borough("serve", "absent.db", ...words.split(" "));
    assert.equal(status, 2, words);
    assert.match(stderr, reason);
    assert.doesNotMatch(stderr, /secret/);
  }
});

test("the Redis relay", async (t) => {
  const save = await found(t, "--set", "air.agents_per_arena=4");
  const [one, two] = [await Redis.reserve(t), await Redis.reserve(t, "p@ss word")];
  await two.start();
  const attached = [
    [one, "sky", "both"],
    [two, "hall", "arena"],
    [two, "log", "system"],
  ].flatMap(([redis, space, role]) => ["--redis", redis.url, "--namespace", space, "--role", role]);
  const server = await serve(t, save, "--speed", 0, ...attached);
  const host = await Client.join(t, server.hostLink, "host");
  host.look(0, 0, 2000);

  await t.test("the town starts without Redis, and finds it later", async () => {
    await until("the complaint", () => /for sky: .*refused; trying again/.test(server.stderr));
    await one.start();
    await listening(one, "sky:agents");
    await listening(two, "hall:agents");
    assert.equal(await two.call("PUBSUB", "CHANNELS"), "hall:agents");
    const status = await one.next("sky:town", "status");
    assert.deepEqual([status.population, status.tick, status.ticks_per_s], [300, 0, 0]);
  });

  await t.test("agents are made, asked after, warned and told of what happens", async () => {
    await one.publish(
      "sky:agents",
      change("kite", [10, 0, 0], [-100, 400, 300]),
      change("hawk", [-10, 0, 0], [100, 401, 300]),
      change("stray", [100, 0, 0], [249_990, 0, 300]),
      ask("kite"),
    );
    await two.publish("hall:agents", change("kite", [0, 0, 0], [50, 394, 300]), ask("kite"));
    assert.deepEqual(await one.next("sky:agent:kite", "position"), {
      position: vector([-100, 400, 300]),
      velocity: vector([10, 0, 0]),
      time_s: 0,
    });
    assert.equal((await two.next("hall:agent:kite", "position")).position.x, 50);
    await host.must("set_speed", { ticks_per_s: 100 });
    const { other, time_s, distance_m } = await one.next("sky:agent:kite", "collision");
    assert.deepEqual([other, time_s, distance_m], ["hawk", 10, 1]);
    assert.equal(
      (await one.next("sky:agent:hawk", "warning", (p) => p.time_s === 10)).other,
      "kite",
    );
    assert.equal(
      (await two.next("hall:agent:kite", "nearMiss", (p) => p.time_s === 15)).distance_m,
      6,
    );
    assert.match((await one.next("sky:agent:stray", "error")).message, /beyond the map/);
    await host.must("pause");
  });

  await t.test("a sender reaches only its own arena's agents, and only so many", async () => {
    await host.must("fly", { name: "glider", y: 900 });
    await two.publish("hall:agents", ask("hawk", "remove"), ask("glider", "remove"));
    await two.publish("sky:agents", ask("hawk", "remove"));
    await two.publish("log:agents", change("spy", [0, 0, 0]));
    await two.next("hall:agent:hawk", "error", (p) => /no agent called/.test(p.message));
    await two.next("hall:agent:glider", "error");
    const more = ["a", "b", "c"].map((name, i) => change(name, [0, 0, 0], [900, 100 * i, 300]));
    await one.publish("sky:agents", ...more, ask("a", "remove"), ask("b", "remove"), ask("hawk"));
    assert.match((await one.next("sky:agent:c", "error")).message, /at most 4 agents/);
    await one.next("sky:agent:hawk", "position");
  });

  await t.test("bad messages get an error", async () => {
    const moving = (x) => JSON.stringify(change("$", [7, 0, 0])).replace("7", x);
    const cases = [
      [moving("NaN"), /finite/],
      [moving("1e999"), /finite/],
      [moving('"fast"'), /newVector.x must be a number/],
      [moving("1e300"), /vx/],
      [moving("500"), /over the limit/],
      [moving("1").slice(0, -1), /not JSON/],
      [moving("1") + " ".repeat(100_000), /at most 4096 bytes/],
      [JSON.stringify(ask("$", "land")), /eventType must be/],
      [JSON.stringify(ask("$", "change")), /newVector/],
    ];
    const nameless = ["", "[]", "\u0000ÿ{", ask("a\nb"), ask("x".repeat(65)), ask(7)];
    const named = cases.map(([text], i) => text.replace("$", `bad${i}`));
    await one.publish("sky:agents", ...nameless, ...named);
    for (const [i, [, reason]] of cases.entries())
      assert.match((await one.next(`sky:agent:bad${i}`, "error")).message, reason);
    assert.equal(one.payloads("sky:errors", "error").length, nameless.length);
  });

  await t.test("a flood is cut off, and others are still heard", async () => {
    const flood = Array.from({ length: 5000 }, () => change("kite", [0, 1, 0]));
    await one.publish("sky:agents", ...flood, change("hawk", [0, 0, 1]), ask("hawk"));
    await one.next("sky:agent:hawk", "position", (p) => p.velocity.z === 1);
    await one.next("sky:agent:kite", "error", (p) => /too many messages/.test(p.message));
    assert.ok(one.payloads("sky:agent:kite", "error").length < 50);
  });

  await t.test("the town runs on while Redis is away, and reconnects", async () => {
    await one.stop();
    await host.must("set_speed", { ticks_per_s: 8 });
    await host.must("start_outbreak", { cases: 3 });
    await two.next("log:town", "news", (p) => /outbreak of flu/.test(p.text));
    const { tick } = host;
    await until("ticks", () => host.tick > tick + 2);
    await one.start();
    await listening(one, "sky:agents");
    await one.publish("sky:agents", ask("kite"));
    await one.next("sky:agent:kite", "position", (p) => p.velocity.y === 1);
    await one.publish("sky:agents", ask("kite", "remove"));
  });

  await t.test("the example bot heeds its warning", async () => {
    const bot = start(process.execPath, [join(root, "examples/redis-bot.mjs"), one.url, "sky"]);
    const { status, stdout, stderr } = await bot.ended;
    assert.equal(status, 0, stderr);
    assert.match(
      stdout,
      /^warning: 0\.0 m from balloon\npassed the balloon at a height of \d+ m\n$/,
    );
  });

  await t.test("each server saw only its own, and a replay gives the same town", async () => {
    assert.equal((await server.stop()).status, 0);
    assert.doesNotMatch(server.stderr, /ss.word/);
    for (const [channel] of one.posts) assert.match(channel, /^sky:/);
    for (const [channel] of two.posts) assert.match(channel, /^(hall:agent:|log:town$)/);
    const [{ count }] = sql(
      save,
      "SELECT count(*) AS count FROM command_log WHERE player = 'Redis'",
    );
    assert.ok(count > 200 && count < 2000, `${count} commands`);
    assert.deepEqual(sql(save, "SELECT name FROM agent WHERE name = 'spy'"), []);
    const replayed = await boroughJson("replay", save, join(dirname(save), "again.db"));
    assert.equal(replayed.hash, (await boroughJson("check", save)).hash);
  });
});
