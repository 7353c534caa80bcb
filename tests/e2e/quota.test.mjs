// How much a player, a link and the relay may add to the command log in a day.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import { boroughJson, found, serve, sql, sqlValue, until } from "./support/programs.mjs";
import { Redis } from "./support/redis.mjs";

const fly = ["fly", { name: "kite", vx: 1 }];
const refusal = async (client, ...command) => (await client.command(...command)).error;

/** Sends a command so many times, and gives how many were applied. */
async function flood(client, count, ...command) {
  const results = await Promise.all(
    Array.from({ length: count }, () => client.command(...command)),
  );
  return results.filter(({ ok }) => ok).length;
}

test("a player's quota outlasts a reconnection and a crash, and ends after 24 hours", async (t) => {
  const save = await found(t);
  const { summary } = await boroughJson("apply", save, "set_quota");
  assert.match(summary, /100000 commands and 16000 kB, a link 10 times that, and the relay 50/);
  await boroughJson("apply", save, "set_quota", "commands=20");
  const restart = () => serve(t, save, "--speed", 0, "--snapshot-every", 9999);

  let server = await restart();
  assert.equal(await flood(await Client.join(t, server.inviteLink), 12, ...fly), 12);
  await server.stop("SIGKILL");
  server = await restart();
  assert.equal(await flood(await Client.join(t, server.inviteLink), 12, ...fly), 8);
  const ann = await Client.join(t, server.inviteLink);
  assert.match(
    await refusal(ann, "chat", { text: "hi" }),
    /you have reached the limit of 20 commands in 24 hours; you may go on in 2[34] h \d+ min, at \d\d:\d\d UTC/,
  );
  await ann.must("deeds");
  await ann.must("personal_link");

  const host = await Client.join(t, server.hostLink, "host");
  assert.equal(await flood(host, 30, ...fly), 30);
  await host.must("set_quota", { commands: 25 });
  assert.equal(await flood(ann, 12, ...fly), 5);
  await server.stop();
  assert.equal(sqlValue(save, "SELECT count(*) FROM command_log WHERE player = 'Ann'"), 25);

  sql(save, "UPDATE quota SET since_unix_s = since_unix_s - 23 * 3600");
  server = await restart();
  const early = await Client.join(t, server.inviteLink);
  assert.match(await refusal(early, ...fly), /go on in (1 h 0|0 h 5\d) min/);
  await server.stop();
  sql(save, "UPDATE quota SET since_unix_s = since_unix_s - 3600");
  server = await restart();
  assert.equal(await flood(await Client.join(t, server.inviteLink), 30, ...fly), 25);
});

test("bytes count, extra names share their link's quota, and so does the relay", async (t) => {
  const save = await found(t);
  const redis = await Redis.reserve(t);
  await redis.start();
  const server = await serve(t, save, "--speed", 0, "--redis", redis.url, "--namespace", "sky");
  const host = await Client.join(t, server.hostLink, "host");

  await host.must("set_quota", { kb: 5 });
  const talker = await Client.join(t, await host.must("invite"), "Talker");
  const speech = ["chat", { text: "🎉".repeat(500) }];
  assert.equal(await flood(talker, 10, ...speech), 3);
  assert.match(await refusal(talker, ...speech), /limit of 5 kB of commands/);

  await host.must("set_quota", { commands: 100, kb: 1000, link: 2, relay: 1 });
  const names = await Promise.all(
    Array.from({ length: 60 }, (_, i) => Client.join(t, server.inviteLink, `Name ${i}`)),
  );
  const [bot, second, ...rest] = names;
  const chat = ["chat", { text: "hi" }];
  assert.equal(await flood(bot, 110, ...chat), 100);
  assert.equal(await flood(second, 10, ...chat), 2);
  assert.match(await refusal(second, ...chat), /the busiest players of your link/);
  const applied = await Promise.all(rest.map((name) => flood(name, 3, ...chat)));
  assert.equal(
    applied.reduce((sum, count) => sum + count),
    98,
  );
  const personal = await Client.join(t, await second.must("personal_link"));
  assert.match(await refusal(personal, ...chat), /players of your link have reached .* 200/);
  await talker.must(...chat);

  await until("the relay", async () => (await redis.call("PUBSUB", "CHANNELS")).includes("sky"));
  const change = { eventType: "change", payload: { newVector: { x: 1, y: 0, z: 0 } } };
  await redis.publish("sky:agents", ...Array(105).fill({ ...change, sender: "kite" }));
  const { message } = await redis.next("sky:agent:kite", "error");
  assert.match(message, /the relay has reached the limit of 100 commands/);
  await server.stop();
  assert.equal(sqlValue(save, "SELECT count(*) FROM command_log WHERE player = 'Redis'"), 100);
});
