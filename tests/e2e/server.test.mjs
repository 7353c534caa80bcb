// Playing on a running server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import { assertRefused, borough, found, serve, sql, sqlValue, until } from "./support/programs.mjs";

test("a road that one player builds reaches another, and the save", async (t) => {
  const save = await found(t);
  const server = await serve(t, save);
  const ann = await Client.join(t, server.inviteLink, "Ann");
  const bob = await Client.join(t, server.inviteLink, "Bob");
  bob.look(5000, 5000, 500);

  const road = { points: "5000,5000;5100,5000", name: "Ünter <b>den</b>" };
  assert.match((await ann.command("build_road", road, true)).summary, /^100 m of street/);
  await ann.must("build_road", road);
  const [seen] = await until("the road", () => bob.rows("road").length && bob.rows("road"));
  assert.deepEqual([seen[2], seen[7]], [[50000, 50000, 1000, 0], road.name]);
  assert.match((await bob.command("build_road", road)).error, /on top of link/);

  await bob.must("build_building", { at: "5050,5015", kind: "shop" });
  await until("the shop", () => bob.rows("building").length === 1);
  await bob.must("save");
  assert.deepEqual(sql(save, "SELECT player, command FROM command_log"), [
    { player: "Ann", command: "build_road" },
    { player: "Bob", command: "build_building" },
    { player: "Bob", command: "save" },
  ]);
  assert.equal(sqlValue(save, `SELECT name FROM link WHERE id = ${seen[0]}`), road.name);

  await ann.must("demolish_building", { building: bob.rows("building")[0][0] });
  await ann.must("demolish_road", { link: seen[0] });
  await until("bare land", () => bob.rows("road").length + bob.rows("building").length === 0);
});

test("only the host sets the speed, and a paused town still takes commands", async (t) => {
  const server = await serve(t, await found(t), "--speed", 40);
  const host = await Client.join(t, server.hostLink, "Hal");
  const guest = await Client.join(t, server.inviteLink, "Gus");
  for (const [name, args] of [["set_speed", { ticks_per_s: 1 }], ["pause"], ["resume"]])
    assert.match((await guest.command(name, args)).error, /only the host/);

  await host.must("set_speed", { ticks_per_s: 0 });
  await until("the pause", () => guest.town.speed === 0);
  const tick = guest.tick;
  await guest.must("chat", { text: "still here" });
  await until("the chat", () => guest.rows("chat").length === 1);
  assert.equal(guest.tick, tick);
  await host.must("resume");
  await until("ticks", () => guest.tick > tick && guest.town.speed === 40);
  assert.deepEqual(
    guest.rows("player").map(([, name, role]) => [name, role]),
    [
      ["Hal", 2],
      ["Gus", 1],
    ],
  );
});

test("after a morning of deltas, a replica equals a newcomer's snapshot", async (t) => {
  const server = await serve(t, await found(t, "--population", 2000), "--speed", 400);
  const old = await Client.join(t, server.hostLink);
  for (let link = 1; link <= 8; link++) {
    old.look(link * 40, 0, link % 2 ? 300 : 5000);
    await old.must("demolish_road", { link: link * 11 });
    await until("time to pass", () => old.tick > link * 80);
  }
  old.look(0, 0, 1500);
  await until("traffic", () => old.rows("vehicle").length > 5);
  await old.must("pause");

  const fresh = await Client.join(t, server.inviteLink, "Bob");
  fresh.look(0, 0, 1500);
  await until("the snapshot", () => fresh.rows("road").length && old.rows("player").length === 2);
  for (const layer of ["town", "player", "area", "road", "building", "vehicle"])
    assert.deepEqual(old.rows(layer), fresh.rows(layer), layer);
});

test("a burst of commands is applied in order, each once", async (t) => {
  const save = await found(t);
  const ann = await Client.join(t, (await serve(t, save)).inviteLink);
  const texts = Array.from({ length: 500 }, (_, i) => `line ${i}`);
  await Promise.all(texts.map((text) => ann.must("chat", { text })));
  await ann.must("save");
  assert.deepEqual(
    sql(save, "SELECT text FROM chat ORDER BY id").map((row) => row.text),
    texts,
  );
  await until("the last lines", () => ann.rows("chat").at(-1)?.[2] === texts.at(-1));
  assert.equal(ann.rows("chat").length, 50);
});

test("a client that stops reading holds nobody up, and then catches up", async (t) => {
  const server = await serve(t, await found(t, "--population", 20000), "--speed", 0);
  const slow = await Client.join(t, server.inviteLink, "Slow");
  const quick = await Client.join(t, server.inviteLink, "Quick");
  slow.socket.pause();
  /* Each change of zoom is worth a few hundred kilobytes. */
  const changes = 60;
  for (let i = 0; i < changes; i++) {
    slow.look(0, 0, i % 2 ? 2000 : 8000);
    await quick.must("chat", { text: `line ${i}` });
    await until("the line", () => quick.rows("chat").at(-1)?.[2] === `line ${i}`);
  }
  slow.socket.resume();
  await until("catching up", () => slow.rows("chat").at(-1)?.[2] === `line ${changes - 1}`);
  assert.deepEqual(slow.rows("chat"), quick.rows("chat"));
  assert.ok(slow.received.length < changes / 2, `${slow.received.length} messages were queued`);
});

test("a port or a save that is in use is refused", async (t) => {
  const save = await found(t);
  const server = await serve(t, save);
  assertRefused(
    await borough("serve", await found(t), "--port", server.port),
    /port \d+ is already in use/,
  );
  for (const [name, ...args] of [
    ["serve", "--port", 0],
    ["run", "--ticks", 1],
    ["apply", "save"],
    ["check"],
  ])
    assertRefused(await borough(name, save, ...args), /in use by another borough/);
  await (await Client.join(t, server.hostLink)).must("save");
});
