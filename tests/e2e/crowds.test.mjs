// A server under load, and at its limits.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Client, tokenOf } from "./support/client.mjs";
import { get } from "./support/internet.mjs";
import { atEnd, found, serve, serverProgram, start, until } from "./support/programs.mjs";

async function metric(server, name) {
  const headers = { authorization: `Bearer ${tokenOf(server.hostLink)}` };
  const { body } = await get(server.port, "/metrics", { headers });
  return Number(new RegExp(`^${name} (.*)`, "m").exec(body)[1]);
}

test("a crowd that stalls and reconnects keeps no command from the others", async (t) => {
  const server = await serve(t, await found(t), "--connections-per-address", 200);
  const descriptors = () => readdirSync(`/proc/${server.child.pid}/fd`).length;
  const before = descriptors();
  const options = "--clients 40 --stalling 20 --commands 50 --roads 5 --seconds 0.5 --seed 7";
  const load = join(dirname(serverProgram), "borough-load");
  const links = [server.hostLink, server.inviteLink];
  const { status, stdout, stderr } = await start(load, [...links, ...options.split(" ")]).ended;
  assert.equal(status, 0, stderr);
  for (const phase of Object.values(JSON.parse(stdout))) {
    assert.equal(phase.acknowledged_ms.count, 25);
    assert.ok(phase.seen_ms.count > 150, stdout);
  }
  await until("every socket to close", () => descriptors() <= before + 2);
  assert.equal(await metric(server, "borough_clients"), 0);
});

test("limits", async (t) => {
  const save = await found(t, "--population", 4000);
  const server = await serve(t, save, "--speed", 0, "--connections-per-address", 2);
  const host = await Client.join(t, server.hostLink, "host");

  await t.test("an address has so many connections, whatever it claims", async (t) => {
    const from = (forged) => ({
      localAddress: "127.0.0.7",
      headers: { "x-forwarded-for": forged },
    });
    const first = await Client.join(t, server.inviteLink, "One", from("127.0.0.8"));
    await Client.join(t, server.inviteLink, "Two", from("127.0.0.9"));
    await assert.rejects(
      Client.join(t, server.inviteLink, "Three", from("127.0.0.10")),
      /4003.*limit of 2 connections/,
    );
    first.socket.close();
    await until("the first to go", () => first.closed && host.rows("player").length === 2);
    await Client.join(t, server.inviteLink, "Three", from(""));
    await Client.join(t, server.hostLink, "host", from(""));
  });

  await t.test("a flood of half-open handshakes pushes out only its own", async (t) => {
    async function halfOpen(localAddress) {
      const socket = connect({ host: "127.0.0.1", port: server.port, localAddress });
      atEnd(t, () => socket.destroy());
      socket.on("error", () => {}).resume();
      await once(socket, "connect");
      socket.write("GET /healthz HTTP/1.1\r\nHost: localhost\r\n");
      return socket;
    }
    const slow = await halfOpen("127.0.0.8");
    const flood = await Promise.all(Array.from({ length: 1100 }, () => halfOpen("127.0.0.7")));
    const dropped = 1 + flood.length - 1024;
    await until("the oldest to go", () => flood.filter((each) => each.destroyed).length >= dropped);
    assert.ok((await metric(server, "borough_dropped_connections_total")) >= dropped);
    slow.write("\r\n");
    assert.match(String(await once(slow, "data")), /^HTTP\/1.1 200/);
    await Client.join(t, server.inviteLink, "Late");
  });

  await t.test("a message may nest 32 deep", async (t) => {
    const client = await Client.join(t, server.inviteLink, "Deep");
    const nested = (depth) => (depth ? [nested(depth - 1)] : 0);
    client.send({ type: "visit", id: "a", extra: nested(31) });
    await client.must("chat", { text: "still here" });
    client.send({ type: "visit", id: "a", extra: nested(32) });
    assert.deepEqual(await client.closing(), {
      code: 4000,
      reason: "the message nests more than 32 deep",
    });
  });

  await t.test("a viewport is cut to the map, and to a few large tiles", async () => {
    host.look(0, 0, 1e300);
    await until("the map", () => host.rows("road").length);
    assert.ok(host.parts.size < 100);
  });

  await t.test("one who leaves results unread is cut off", async (t) => {
    const deaf = await Client.join(t, server.hostLink, "Deaf");
    await until("the deaf one", () => host.rows("player").some((row) => row[1] === "Deaf"));
    deaf.socket.pause();
    const question = { type: "command", id: 1, name: "show", preview: false };
    await until("it to be cut off", () => {
      for (let i = 0; i < 200 && deaf.socket.bufferedAmount === 0; i++)
        deaf.send({ ...question, args: { subject: "person" } });
      return !host.rows("player").some((row) => row[1] === "Deaf");
    });
  });

  await t.test("a town that cannot keep up says so, and a paused one sleeps", async () => {
    const slowed = () => host.rows("town")[0][7];
    await host.must("set_speed", { ticks_per_s: 100000 });
    assert.ok((await until("the news", slowed)) < 85000);
    await host.must("pause");
    await until("the pause", () => slowed() === 0);
    const status = `/proc/${server.child.pid}/task/${server.child.pid}/status`;
    let last = {};
    await until("half a second without waking", () => {
      const [wakings] = /^voluntary_ctxt_switches.*/m.exec(readFileSync(status, "utf8"));
      if (wakings !== last.wakings) last = { wakings, at: Date.now() };
      return Date.now() - last.at > 500;
    });
    await host.must("chat", { text: "wake up" });
    await until("the chat", () => host.rows("chat").at(-1)[2] === "wake up");
  });
});
