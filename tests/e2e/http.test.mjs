// Requests as other programs write them: HTTP libraries, health checks and proxies.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { Agent } from "node:http";
import { connect } from "node:net";
import { test } from "node:test";
import { tokenOf } from "./support/client.mjs";
import { faultyDisk, launch } from "./support/faults.mjs";
import { get } from "./support/internet.mjs";
import { found, serve, serverProgram, until } from "./support/programs.mjs";

/** Sends these lines as they are, and gives all that comes until the server hangs up. */
async function raw(port, ...lines) {
  const socket = connect(port, "127.0.0.1");
  socket.write([...lines, "", ""].join("\r\n"));
  let reply = "";
  for await (const piece of socket) reply += piece;
  return reply;
}

test("HTTP", async (t) => {
  const options = ["--speed", 0, "--log-level", "debug", "--proxy", "127.0.0.1, 10.0.0.0/8"];
  const server = await serve(t, await found(t), ...options);
  const { port } = server;

  await t.test("an offer of HTTP/2 is declined, and the request answered", async () => {
    const headers = {
      connection: "Upgrade, HTTP2-Settings",
      upgrade: "h2c",
      "http2-settings": "AAMAAABkAAQCAAAAAAIAAAAA",
      authorization: `Bearer ${tokenOf(server.hostLink)}`,
    };
    for (const path of ["/healthz", "/", "/main.js", "/entity?eid=person:7", "/absent"]) {
      const offered = await get(port, path, { headers });
      const plain = await get(port, path, { headers: { authorization: headers.authorization } });
      assert.deepEqual([offered.status, offered.body], [plain.status, plain.body], path);
    }
    const body = "field=age&value=41";
    const address = "/entity?eid=person:7&format=json";
    const posted = await get(port, address, { method: "POST", headers, body });
    assert.equal(JSON.parse(posted.body).ok, true);
    const foreign = { headers: { ...headers, host: "elsewhere.test" } };
    assert.equal((await get(port, "/", foreign)).status, 403);
  });

  await t.test("another offer on a connection that was kept open harms nothing", async () => {
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    await get(port, "/", { agent });
    await get(port, "/", { agent, headers: { upgrade: "TLS/1.2" } });
    agent.destroy();
    assert.equal((await get(port, "/healthz")).body, "ok\n");
  });

  await t.test("HTTP/1.0 needs no Host, and gains nothing by leaving it out", async () => {
    assert.match(await raw(port, "GET /healthz HTTP/1.0"), /^HTTP\/1.0 200 [^]*\r\n\r\nok\n$/);
    for (const [status, ...lines] of [
      [200, "HEAD /healthz HTTP/1.0"],
      [200, "OPTIONS /healthz HTTP/1.0"],
      [200, "OPTIONS / HTTP/1.0"],
      [404, "OPTIONS /absent HTTP/1.0"],
      [401, "GET /entity HTTP/1.0"],
      [403, "GET /healthz HTTP/1.0", "Origin: http://elsewhere.test"],
      [403, "GET /healthz HTTP/1.0", "Host: elsewhere.test"],
      [400, "GET /healthz HTTP/1.1"],
    ])
      assert.equal(Number((await raw(port, ...lines)).split(" ")[1]), status, String(lines));
  });

  await t.test("OPTIONS and a refused method list those that are allowed", async () => {
    for (const [method, path, ...expected] of [
      ["OPTIONS", "/entity", 200, "GET, HEAD, OPTIONS, POST"],
      ["OPTIONS", "/main.js", 200, "GET, HEAD, OPTIONS"],
      ["DELETE", "/metrics", 405, "GET, HEAD, OPTIONS"],
    ]) {
      const { status, headers } = await get(port, path, { method });
      assert.deepEqual([status, headers.allow], expected);
    }
  });

  await t.test("X-Forwarded-For is read with ports, brackets and several headers", async () => {
    const cases = [
      ["203.0.113.5", "203.0.113.5:51234"],
      ["2001:db8::1", "[2001:db8::1]:443"],
      ["2001:db8::1", "[2001:db8::1]"],
      ["2001:db8::1:443", "2001:db8::1:443"],
      ["2001:db8:1:2:3:4:5:6", "2001:db8:1:2:3:4:5:6:51234"],
      ["fe80::1", "[fe80::1%12]:443"],
      ["fe80::1", "fe80::1%eth0"],
      ["203.0.113.5", "[::ffff:203.0.113.5]:80"],
      ["203.0.113.5", "198.51.100.1:1, 203.0.113.5:2,10.0.0.9:3"],
      ["203.0.113.5", "198.51.100.1", "203.0.113.5:2", "10.0.0.8, 10.0.0.9:3"],
      ["10.0.0.9", "198.51.100.1", "unknown", "10.0.0.9:3"],
      ...["203.0.113.5:", "203.0.113.5:http", "[2001:db8::1", "[]:1", ":1"].map((bad) => [
        "127.0.0.1",
        `198.51.100.1, ${bad}`,
      ]),
    ];
    for (const [i, [client, ...values]] of cases.entries()) {
      await get(port, `/${i}`, { headers: { "x-forwarded-for": values } });
      const line = new RegExp(`(\\S+) GET /${i} 404`);
      const [, logged] = await until("the request", () => line.exec(server.stderr));
      assert.equal(logged, client, String(values));
    }
  });
});

test("HAProxy's check fails while the town cannot be saved", async (t) => {
  const disk = faultyDisk(t);
  const server = launch(t, serverProgram, await found(t), disk, "--snapshot-every", 1);
  const { port } = new URL(await server.link);
  const check = () => raw(port, "OPTIONS /healthz HTTP/1.0");
  assert.match(await check(), /^HTTP\/1.0 200/);
  writeFileSync(disk.DISK_TROUBLE, "full");
  await until("the failure", async () => /^HTTP\/1.0 503/.test(await check()));
});
