// A renewed certificate is the only one that is presented, whatever its type of key.
import assert from "node:assert/strict";
import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { connect } from "node:tls";
import { ECDSA, certificate } from "./support/internet.mjs";
import { found, serve, until } from "./support/programs.mjs";

const fingerprint = ({ cert }) => new X509Certificate(readFileSync(cert)).fingerprint256;

/** The fingerprints of the certificate that a handshake gets, and of the next in its chain. */
async function presented(port, options) {
  const socket = connect({ host: "127.0.0.1", port, rejectUnauthorized: false, ...options });
  await once(socket, "secureConnect");
  const leaf = socket.getPeerCertificate(true);
  socket.destroy();
  return [leaf.fingerprint256, leaf.issuerCertificate?.fingerprint256];
}

test("a certificate is renewed with another type of key", async (t) => {
  const names = "DNS:localhost";
  const live = certificate(t, names);
  const options = ["--speed", 0, "--tls-cert", live.cert, "--tls-key", live.key];
  const server = await serve(t, await found(t), ...options);
  const assertPresents = async (chain) => {
    for (const sigalgs of ["ECDSA+SHA256:RSA-PSS+SHA256", "RSA-PSS+SHA256:ECDSA+SHA256"])
      for (const maxVersion of ["TLSv1.2", "TLSv1.3"])
        assert.deepEqual(await presented(server.port, { sigalgs, maxVersion }), chain);
  };

  let chain = [fingerprint(live), fingerprint(live)];
  for (const type of ["rsa:2048", ECDSA]) {
    const issuer = certificate(t, names);
    const renewal = certificate(t, names, { type, issuer });
    writeFileSync(live.cert, [renewal, issuer].map(({ cert }) => readFileSync(cert)).join(""));
    await assertPresents(chain);
    copyFileSync(renewal.key, live.key);
    chain = [renewal, issuer].map(fingerprint);
    await assertPresents(chain);
  }
  await until("the log", () =>
    /^(Loading: \d+%\n)*(.*does not belong.*earlier certificate stays.*\n.*took up.*\n){2}$/.test(
      server.stderr,
    ),
  );
});
