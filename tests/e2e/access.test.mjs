// Who gets in, and what becomes of those who break the protocol.
import { encode } from "@msgpack/msgpack";
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { test } from "node:test";
import { Client, keyOf, tokenOf } from "./support/client.mjs";
import { found, serve, sql } from "./support/programs.mjs";

async function get(port, path, options = {}) {
  const [response] = await once(
    request({ host: "127.0.0.1", port, path, agent: false, ...options }).end(),
    "response",
  );
  response.body = Buffer.concat(await response.toArray());
  return response;
}

test("no token or a wrong one gets nothing", async (t) => {
  const server = await serve(t, await found(t));
  const token = tokenOf(server.hostLink);
  const silent = await Client.open(t, server.hostLink);
  const openings = [
    [{ type: "hello", version: 1, token: "" }, 4001],
    [{ type: "hello", version: 1, token: token.slice(1) }, 4001],
    [{ type: "hello", version: 1 }, 4000],
    [{ type: "hello", version: 99, token }, 4002],
    [{ type: "join", name: "Eve", key: "k".repeat(16) }, 4000],
  ];
  for (const [message, code] of openings) {
    const client = await Client.open(t, server.hostLink);
    client.send(message);
    client.send({ type: "hello", version: 1, token });
    assert.equal((await client.closing()).code, code);
    assert.deepEqual(client.received, []);
  }
  await silent.closing();
  assert.deepEqual(silent.received, []);
});

test("a foreign Origin or Host gets nothing", async (t) => {
  const { hostLink, port } = await serve(t, await found(t));
  const foreign = [
    { origin: "http://evil.example" },
    { origin: "null" },
    { origin: `http://127.0.0.1:${port + 1}` },
    { origin: `http://127.0.0.1:${port}.evil.example` },
    { origin: `http://127.0.0.1:${port}${"0".repeat(1000)}` },
    { origin: `http://evil.example:${port}`, headers: { host: `evil.example:${port}` } },
    { headers: { host: "127.0.0.1.evil.example" } },
  ];
  for (const options of foreign) await assert.rejects(Client.open(t, hostLink, options));
  await Client.open(t, hostLink, { origin: `http://127.0.0.1:${port}` });
  await Client.open(t, hostLink, {
    origin: "http://localhost:9",
    headers: { host: "localhost:9" },
  });
  assert.equal((await get(port, "/", { headers: { host: "evil.example" } })).statusCode, 403);
});

test("it listens on loopback alone, and serves only the client", async (t) => {
  const { port } = await serve(t, await found(t));
  const hexPort = port.toString(16).toUpperCase().padStart(4, "0");
  assert.match(
    readFileSync("/proc/net/tcp", "utf8"),
    new RegExp(` 0100007F:${hexPort} 0+:0000 0A`),
  );

  const page = await get(port, "/");
  assert.match(String(page.body), /<title>Borough/);
  assert.match(page.headers["content-security-policy"], /default-src 'none'/);
  const script = await get(port, "/main.js");
  assert.equal(script.body.length, Number(script.headers["content-length"]));
  assert.equal((await get(port, "/", { method: "HEAD" })).statusCode, 200);
  assert.equal((await get(port, "/", { method: "POST" })).statusCode, 405);
  for (const path of ["/town.db", "/../town.db", "/ws", "/%3Cscript%3E"]) {
    const { statusCode, body } = await get(port, path);
    assert.ok(statusCode === 404 || statusCode === 403, path);
    assert.doesNotMatch(String(body), /SQLite|<script/);
  }
});

test("a malformed or oversized message closes only its own connection", async (t) => {
  const server = await serve(t, await found(t));
  const bystander = await Client.join(t, server.hostLink, "Bystander");
  const chat = { type: "command", id: 1, name: "chat", args: { text: "hi" }, preview: false };
  const messages = [
    ["plain text", 4000],
    [Buffer.alloc(0), 4000],
    [Buffer.from([0xc1]), 4000],
    [Buffer.from([0xdd, 0xff, 0xff, 0xff, 0xff]), 4000],
    [Buffer.alloc(9000, 0x91), 4000],
    [Buffer.concat([encode(chat), encode(chat)]), 4000],
    [encode({ ...chat, args: { text: ["nested"] } }), 4000],
    [encode({ ...chat, args: { text: "a\0b" } }), 4000],
    [encode({ type: "view", west_m: NaN, south_m: 0, east_m: 0, north_m: 0, m_per_px: 1 }), 4000],
    [encode({ type: "inspect", subject: 99, id: 1 }), 4000],
    [encode({ type: "joined", ok: true, error: "" }), 4000],
    [encode({ type: "hello", version: 1, token: "again" }), 4000],
    [Buffer.alloc(20_000), 1009],
  ];
  for (const [bytes, code] of messages) {
    const client = await Client.join(t, server.inviteLink);
    client.socket.send(bytes);
    assert.equal((await client.closing()).code, code, String(bytes).slice(0, 40));
  }

  const dribbler = await Client.join(t, server.inviteLink);
  for (let i = 0; i < 20; i++) dribbler.socket.send(Buffer.alloc(1000), { fin: false });
  assert.equal((await dribbler.closing()).code, 1009);

  bystander.look(0, 0, 1e300);
  bystander.send({ type: "inspect", subject: 1, id: -5 });
  await bystander.must("chat", { text: "unharmed" });
});

test("links and names last across restarts, and only hashes are kept", async (t) => {
  const save = await found(t);
  const first = await serve(t, save);
  const ann = await Client.join(t, first.inviteLink, "Ann");
  await first.stop();
  assert.equal((await ann.closing()).code, 1001);
  assert.ok(!readFileSync(save).includes(tokenOf(first.inviteLink)));

  const second = await serve(t, save, "--port", first.port);
  assert.notEqual(second.inviteLink, first.inviteLink);
  assert.equal(
    (await Client.join(t, first.inviteLink, "Ann")).welcome.town_id,
    ann.welcome.town_id,
  );
  const names = {
    " Ann ": /taken/,
    ANN: /taken/,
    Ａｎｎ: /taken/,
    "A\u200bnn": /taken/,
    "\u0410nn": /Cyrillic/,
    "zoe\u0308  b": /taken/,
    host: /for the host/,
    ℌost: /for the host/,
    caretaker: /own steward/,
    "\x1b[2J": /control/,
    "\u202eEve": /control/,
    "": /1 to 32/,
    "\u200b\u3164": /1 to 32/,
  };
  await Client.join(t, first.inviteLink, "Zoë B");
  await Client.join(t, first.inviteLink, "Анна K");
  for (const [name, reason] of Object.entries(names))
    assert.match(
      (await Client.greet(t, first.inviteLink, name, "another key, long enough")).joined.error,
      reason,
      name,
    );
  assert.equal((await Client.greet(t, first.inviteLink, "ann", keyOf("Ann"))).joined.name, "Ann");
  assert.ok(!(await Client.greet(t, first.hostLink, "Caretaker")).joined.ok);
  await second.stop();

  sql(save, "DELETE FROM token");
  await serve(t, save, "--port", first.port);
  await assert.rejects(Client.join(t, first.hostLink), /4001/);
});
