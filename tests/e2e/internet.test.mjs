// Hosting on the internet: the config file, TLS, and a reverse proxy.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, openSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { joinedPage } from "./support/browser.mjs";
import { Client, tokenOf } from "./support/client.mjs";
import { certificate, freePort, get, nginx } from "./support/internet.mjs";
import {
  assertRefused,
  atEnd,
  borough,
  boroughJson,
  clientProgram,
  found,
  root,
  scratch,
  serve,
  serverProgram,
  start,
  until,
} from "./support/programs.mjs";

test("hosting on the internet", async (t) => {
  const save = await found(t);
  const own = certificate(t, "DNS:localhost");
  const other = certificate(t, "DNS:localhost");
  const env = { XDG_STATE_HOME: scratch(t) };
  const terminal = (...args) => start(clientProgram, [...args, "--name", "Tam"], { env });
  const chat = (...args) => terminal(...args, "send", "chat", "text=hello").ended;

  await t.test("unsafe or wrong options are refused before anything is served", async () => {
    for (const [args, reason] of [
      [["--listen", "0.0.0.0"], /unencrypted.*--tls-cert.*--public-url.*--insecure/],
      [["--listen", "0.0.0.0", "--public-url", "http://example.org"], /unencrypted/],
      [["--tls-cert", own.cert], /go together/],
      [["--tls-cert", own.cert, "--tls-key", other.key], /does not belong/],
      [["--tls-cert", own.key, "--tls-key", own.key], /not a usable PEM certificate/],
      [["--tls-cert", own.cert, "--tls-key", "absent.pem"], /absent.pem: No such file/],
      [["--public-url", "example.org/town"], /must look like/],
      [["--proxy", "10.0.0.0/33"], /--proxy takes addresses/],
    ])
      assertRefused(await borough("serve", save, "--port", 0, ...args), reason);
  });

  await t.test("a config file's mistake is named with its line", async () => {
    const config = join(scratch(t), "serve.ini");
    for (const [text, reason] of [
      ["# town\r\n\r\nsped = 2\r\n", /serve.ini line 3: .*'sped'; did you mean 'speed'/],
      ["speed = fast", /line 1: speed takes a whole number/],
      ["speed = 1\nspeed = 2", /line 2: speed is already set in line 1/],
      ["insecure\n", /line 1: expected name = value/],
      ["listen = 0.0.0.0\ninsecure = no", /unencrypted/],
      [Buffer.from("speed = 2", "utf16le"), /not UTF-8/],
    ]) {
      writeFileSync(config, text);
      assertRefused(await borough("serve", save, "--port", 0, "--config", config), reason);
    }
  });

  await t.test("with TLS from a config file, the terminal verifies the server", async (t) => {
    const config = join(scratch(t), "serve.ini");
    const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(dirname(config), name));
    const install = (pair) => (copyFileSync(pair.cert, cert), copyFileSync(pair.key, key));
    install(own);
    const lines = [
      "\ufeff[serve]",
      'TLS_Cert = "cert.pem"',
      "  tls-key=key.pem # mine",
      "port = 1",
    ];
    writeFileSync(config, [...lines, "speed = 0"].join("\r\n"));
    const server = await serve(t, save, "--config", config);
    const link = server.inviteLink;
    assert.match(link, /^https:\/\/localhost:\d{4,}\/#token=/);

    const host = await Client.join(t, server.hostLink, "host", { ca: readFileSync(own.cert) });
    await until("the town", () => host.town.speed === 0);
    assert.equal((await chat(link.replace("https", "wss"), "--ca", own.cert)).status, 0);
    assertRefused(await chat(link), /certificate is not trusted.*--ca FILE/);
    assertRefused(await chat(link, "--ca", other.cert), /not trusted/);
    assertRefused(await chat(link, "--ca", config), /holds no PEM certificate/);
    const byAddress = link.replace("localhost", "127.0.0.1");
    assertRefused(await chat(byAddress, "--ca", own.cert), /is not for 127.0.0.1/);
    await until("the one chat", () => host.rows("chat").length === 1);

    copyFileSync(other.cert, cert);
    await Client.join(t, link, "Bo", { ca: readFileSync(own.cert) });
    install(other);
    await Client.join(t, link, "Cy", { ca: readFileSync(other.cert) });
    await until("the log", () => /earlier certificate stays[^]*took up/.test(server.stderr));
  });

  await t.test("behind nginx, as the manual has it, under a sub-path", async (t) => {
    const port = await freePort();
    const url = `https://localhost:${port}/town/`;
    const options = ["--speed", 0, "--log-level", "debug", "--connections-per-address", 2];
    const server = await serve(t, save, "--public-url", url, ...options);
    const [, inner] = await until("the port", () => /listening on .* (\d+)/.exec(server.stderr));
    const manual = readFileSync(join(root, "docs/hosting.md"), "utf8");
    const [location] = /location \/town\/ \{[^}]*\}/.exec(manual);
    const log = await nginx(t, port, own, location.replace("4237", inner));
    assert.ok(server.inviteLink.startsWith(`${url}#token=`));
    assert.ok((await boroughJson("link", save)).link.startsWith(`${url}#token=`));

    const viewport = { width: 360, height: 300 };
    const page = await joinedPage(t, server.hostLink, "Ada", { ignoreHTTPSErrors: true, viewport });
    const [cookie] = await until("the cookie", async () => {
      const cookies = await page.context().cookies();
      return cookies.length && cookies;
    });
    assert.deepEqual([cookie.path, cookie.secure], ["/town", true]);
    await page.goto(`${url}entity?component=person`);
    await page.getByRole("link", { name: "person:7", exact: true }).click();
    await page.getByLabel("age", { exact: true }).fill("41");
    await page.keyboard.press("Enter");
    await page.getByRole("status").getByText("Changed").waitFor();
    assert.ok(page.url().startsWith(`${url}entity?eid=person:7`));
    await page.goto(`${url}statistics`);
    assert.equal(await page.getByRole("link", { name: "Map" }).evaluate((a) => a.href), url);

    const watcher = terminal(server.inviteLink, "--ca", own.cert, "watch");
    atEnd(t, () => (watcher.child.kill(), watcher.ended));
    await until("a frame", () => {
      assert.equal(watcher.child.exitCode, null, watcher.stderr);
      return watcher.stdout.includes("tick");
    });
    const secrets = [tokenOf(server.inviteLink), tokenOf(server.hostLink), cookie.value];
    const commandLine = readFileSync(`/proc/${watcher.child.pid}/cmdline`, "utf8");

    const ca = readFileSync(own.cert);
    const from = (localAddress, headers) => ({ ca, family: 4, localAddress, headers });
    for (const name of ["One", "Two"])
      await Client.join(t, server.inviteLink, name, from("127.0.0.7"));
    const forged = from("127.0.0.7", { "x-forwarded-for": "127.0.0.9" });
    const third = await Client.open(t, server.inviteLink, forged);
    third.send({ type: "hello", version: 1, token: tokenOf(server.inviteLink) });
    assert.match((await third.closing()).reason, /limit of 2 connections/);
    await Client.join(t, server.inviteLink, "Four", from("127.0.0.8"));
    for (const origin of [
      "https://elsewhere.test",
      `http://localhost:${port}`,
      "https://localhost",
    ])
      await assert.rejects(Client.open(t, server.inviteLink, { ca, origin }), /403/);

    // A proxy may also leave the sub-path on.
    assert.equal((await get(inner, "/town/healthz")).body, "ok\n");
    assert.equal((await get(inner, "/town")).headers.location, "/town/");
    await get(inner, `/town/%23token=${secrets[0]}/%1b%20"?token=${secrets[1]}`);
    await until("the request", () =>
      / GET \/town\/#token=\[hidden\]\/%1B%20%22 404 \d+\n/.test(server.stderr),
    );
    assert.match(server.stderr, /127\.0\.0\.8 GET \/ws 101 0\n/);
    assert.match(server.stderr, / POST \/entity 303 \d+\n/);
    for (const text of [server.stderr, readFileSync(log, "utf8"), commandLine])
      assert.ok(text && !secrets.some((secret) => text.includes(secret)), text);
  });

  await t.test("a file that gets a link is closed to other users", async (t) => {
    const output = join(scratch(t), "links.txt");
    const stdio = ["ignore", openSync(output, "w"), "ignore"];
    chmodSync(output, 0o644);
    const child = spawn(serverProgram, ["serve", save, "--port", "0"], { stdio });
    atEnd(t, () => (child.kill(), once(child, "close")));
    await until("the links", () => readFileSync(output, "utf8").includes("#token="));
    assert.equal(statSync(output).mode & 0o777, 0o640);
  });
});
