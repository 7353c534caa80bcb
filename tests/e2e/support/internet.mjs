// What stands between a player and a server: certificates, nginx, and plain HTTP requests.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { connect, createServer } from "node:net";
import { delimiter, join } from "node:path";
import { atEnd, scratch, start, until } from "./programs.mjs";

export const ECDSA = "ec -pkeyopt ec_paramgen_curve:P-256";

/**
 * Makes a certificate for names such as "DNS:localhost", self-signed unless it has an issuer.
 * Gives its two paths.
 */
export function certificate(t, names, { type = ECDSA, issuer } = {}) {
  const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(scratch(t), name));
  const options = `req -x509 -newkey ${type} -nodes -subj /CN=${issuer ? "issued" : "test"}`;
  const more = ["-addext", `subjectAltName=${names}`, "-out", cert, "-keyout", key];
  if (issuer) more.push("-CA", issuer.cert, "-CAkey", issuer.key);
  execFileSync("openssl", [...options.split(" "), ...more], { stdio: "ignore" });
  return { cert, key };
}

export async function freePort() {
  const listener = createServer();
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

const accepts = (port) =>
  new Promise((resolve) => {
    const socket = connect(port, "127.0.0.1", () => (socket.destroy(), resolve(true)));
    socket.on("error", () => resolve(false));
  });

/** Runs nginx with these locations until the test ends. Gives the path of its access log. */
export async function nginx(t, port, { cert, key }, locations) {
  const program = [...process.env.PATH.split(delimiter), "/usr/sbin"]
    .map((folder) => join(folder, "nginx"))
    .find(existsSync);
  assert.ok(program, "nginx is not installed");
  const folder = scratch(t);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid pid; events {}
    http {
      access_log access.log;
      ${temporary.map((name) => `${name}_temp_path ${name};`).join(" ")}
      server {
        listen 127.0.0.1:${port} ssl http2; ssl_certificate ${cert}; ssl_certificate_key ${key};
        ${locations}
      }
    }`,
  );
  const proxy = start(program, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]);
  atEnd(t, () => (proxy.child.kill(), proxy.ended));
  await until(
    "nginx",
    () => (assert.equal(proxy.child.exitCode, null, proxy.stderr), accepts(port)),
  );
  return join(folder, "access.log");
}

/** Asks a server on loopback for a path, as it is written. Gives { status, headers, body }. */
export async function get(port, path, { body: sent, ...options } = {}) {
  const [response] = await once(
    request({ host: "127.0.0.1", port, path, ...options }).end(sent),
    "response",
  );
  let body = "";
  for await (const piece of response) body += piece;
  return { status: response.statusCode, headers: response.headers, body };
}
