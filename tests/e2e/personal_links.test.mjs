// Keeping a name and a role: personal links, second devices, and links of several roles.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Client, keyOf, tokenOf } from "./support/client.mjs";
import { boroughJson, clientProgram, found, scratch, serve, start } from "./support/programs.mjs";

const [OBSERVER, STEWARD] = [0, 1];
const refusal = async (client, ...command) => (await client.command(...command)).error;

test("a personal link opens its name on more devices, also after a crash", async (t) => {
  const save = await found(t);
  const first = await serve(t, save, "--speed", 0, "--snapshot-every", 9999);
  const ask = async () =>
    (await Client.join(t, first.inviteLink, "Ada")).visit("one").must("personal_link");
  const link = await ask();
  assert.equal(await ask(), link);
  const phone = await Client.greet(t, link, "Anybody", keyOf("her phone"));
  assert.deepEqual(
    [phone.welcome.name, phone.joined.name, phone.joined.role],
    ["Ada", "Ada", STEWARD],
  );
  // Only an answered command shows that what came before it is on disk.
  await phone.must("chat", { text: "here" });
  const { stderr } = await first.stop("SIGKILL");
  assert.ok(!stderr.includes(tokenOf(link)));
  for (const file of readdirSync(dirname(save)))
    assert.ok(!readFileSync(join(dirname(save), file)).includes(tokenOf(link)), file);

  const { summary: issued } = await boroughJson("apply", save, "link_for", "name=ada");
  const second = await serve(t, save, "--port", first.port);
  for (const key of [keyOf("Ada"), keyOf("her phone")])
    assert.ok((await Client.greet(t, second.inviteLink, "Ada", key)).joined.ok);

  const env = { XDG_STATE_HOME: scratch(t) };
  const send = async (...words) =>
    JSON.parse((await start(clientProgram, words, { env }).ended).stdout);
  assert.match((await send(issued, "send", "take_district")).summary, /^Ada as the steward/);
  assert.ok((await send(second.inviteLink, "--name", "Ada", "send", "set_cover")).ok);
});

test("links and roles in a running town", async (t) => {
  const server = await serve(t, await found(t), "--speed", 0);
  const host = await Client.join(t, server.hostLink, "host");
  await Client.join(t, server.inviteLink, "Bystander");
  const pageStatus = async (link) =>
    (
      await fetch(new URL("component", link), {
        headers: { authorization: `Bearer ${tokenOf(link)}` },
      })
    ).status;

  await t.test("a personal link allows what its player is allowed, and no more", async (t) => {
    const olga = await Client.join(t, await host.must("invite", { role: "observer" }), "Olga");
    assert.equal((await Client.join(t, await olga.must("personal_link"))).joined.role, OBSERVER);
    assert.match(await refusal(olga, "link_for", { name: "host" }), /only the host/);
    assert.match(await refusal(host, "personal_link"), /only a host link/);
    const hal = await Client.join(t, server.hostLink, "Hal");
    const link = await hal.must("personal_link");
    assert.equal((await Client.greet(t, link, "host", keyOf("phone"))).joined.role, STEWARD);
    assert.equal((await host.must("links")).split("\n").length, 4);
  });

  await t.test("a ban reaches the link and every device", async (t) => {
    const link = await (await Client.join(t, server.inviteLink, "Mal")).must("personal_link");
    const phone = await Client.greet(t, link, "Mal", keyOf("Mal's phone"));
    assert.equal(await pageStatus(link), 200);
    await host.must("ban", { name: "Mal" });
    assert.equal((await phone.closing()).code, 4005);
    assert.equal((await Client.turnedAway(t, link, "Mal", keyOf("a third"))).code, 4005);
    const renamed = await Client.turnedAway(t, server.inviteLink, "Lam", keyOf("Mal's phone"));
    assert.equal(renamed.code, 4005);
    assert.equal(await pageStatus(link), 401);
  });

  await t.test("replacing ends the earlier links, and freeing the name every key", async (t) => {
    const ada = await Client.join(t, server.inviteLink, "Ada");
    const old = await ada.must("personal_link");
    const phone = await Client.greet(t, old, "Ada", keyOf("Ada's phone"));
    const link = await ada.must("personal_link", { replace: true });
    assert.equal((await Client.turnedAway(t, old, "Ada", keyOf("a finder"))).code, 4006);
    await phone.must("chat", { text: "still here" });

    await host.must("free_name", { name: "Ada" });
    await phone.closing();
    assert.equal((await Client.turnedAway(t, link, "Ada")).code, 4006);
    await Client.greet(t, server.inviteLink, "Ada", keyOf("the heir"));
    const turned = await Client.greet(t, server.inviteLink, "Ada", keyOf("Ada's phone"));
    assert.match(turned.joined.error, /taken.*personal link/);
  });

  await t.test("keys and links are bounded, and the first device stays", async (t) => {
    const eve = await Client.join(t, server.inviteLink, "Eve");
    const links = await Promise.all(Array.from({ length: 25 }, () => eve.must("personal_link")));
    assert.match(await refusal(eve, "personal_link"), /limit of 25/);
    const devices = links.map((_, i) => keyOf(`device ${i}`));
    await Promise.all(devices.map((key) => Client.greet(t, links[0], "Eve", key)));
    const again = await Promise.all(
      devices.map((key) => Client.greet(t, server.inviteLink, "Eve", key)),
    );
    assert.equal(again.filter(({ joined }) => joined.ok).length, 20);
    await Client.join(t, server.inviteLink, "Eve");
  });

  await t.test("a steward who opens an observer link is still a steward elsewhere", async (t) => {
    const invite = await host.must("invite", { note: "for Sam" });
    const sam = await Client.join(t, invite, "Sam");
    await host.must("revoke", { link: (await host.must("links")).match(/^(\d+).*Sam$/m)[1] });
    const watching = await Client.join(t, await host.must("invite", { role: "observer" }), "Sam");
    assert.equal(watching.joined.role, OBSERVER);
    await sam.must("take_district");
  });
});
