// What the host can do about links and players, and what players see of each other.
import assert from "node:assert/strict";
import { chmodSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Client, keyOf, tokenOf } from "./support/client.mjs";
import { borough, boroughJson, found, serve, sql, sqlValue, until } from "./support/programs.mjs";

const [OBSERVER, STEWARD, HOST] = [0, 1, 2];
const road = { points: "5000,5000;5100,5000" };
const refusal = async (client, ...command) => (await client.command(...command)).error;
const linkNumber = async (host, note) =>
  (await host.must("links")).match(new RegExp(`^(\\d+) .* ${note}$`, "m"))[1];

test("hosting a running town", async (t) => {
  const save = await found(t);
  const server = await serve(t, save, "--speed", 0);
  const host = await Client.join(t, server.hostLink, "host");

  await t.test("a link carries its role, and the host can change a player's", async (t) => {
    const link = await host.must("invite", { role: "observer" });
    const olga = await Client.join(t, link, "Olga");
    assert.equal(olga.joined.role, OBSERVER);
    assert.match(await refusal(olga, "build_road", road, true), /only the steward/);
    for (const name of ["invite", "links", "players", "pause_when_empty"])
      assert.match(await refusal(olga, name), /only the host/);
    assert.equal((await Client.join(t, server.inviteLink, "Olga")).joined.role, STEWARD);

    await host.must("set_role", { name: "olga", role: "host" });
    await until("the new role", () => olga.rows("player").at(-1)?.[2] === HOST);
    await olga.must("links");
    await host.must("set_role", { name: "Olga", role: "observer" });
    assert.equal((await Client.join(t, server.inviteLink, "Olga")).joined.role, OBSERVER);
    assert.match(await refusal(host, "mute", { name: "Olgs" }), /did you mean Olga/);
    assert.match(await refusal(host, "ban", { name: "HOST" }), /yourself/);
  });

  await t.test("a link that has ended admits only those who joined before", async (t) => {
    assert.match(await refusal(host, "invite", { expires: "soon" }), /such as 30m/);
    const brief = await host.must("invite", { expires: "3s", note: "brief" });
    await Client.join(t, brief, "Early");
    const unused = await host.must("invite", { note: "unused" });
    await host.must("revoke", { link: await linkNumber(host, "unused") });
    assert.match((await Client.turnedAway(t, unused, "Late")).reason, /revoked/);

    await until("the expiry", async () => /expired .* brief/.test(await host.must("links")));
    const { code, reason } = await Client.turnedAway(t, brief, "Late");
    assert.deepEqual([code, /expired/.test(reason)], [4006, true]);
    assert.equal((await Client.turnedAway(t, brief, "Early", keyOf("Late"))).code, 4006);
    assert.equal((await Client.join(t, brief, "Early")).joined.role, STEWARD);
  });

  await t.test("revoking a host link takes its power from whoever is using it", async (t) => {
    const link = await host.must("invite", { role: "host", note: "deputy" });
    const deputy = await Client.join(t, link, "Deputy");
    const borrower = await Client.greet(t, link, "Olga", keyOf("somebody else"));
    const number = await linkNumber(host, "deputy");
    assert.match(await refusal(deputy, "revoke", { link: number }), /by that link/);
    await host.must("revoke", { link: number });
    assert.match(await refusal(deputy, "pause"), /only the host/);
    assert.equal((await borrower.closing()).code, 4006);
  });

  await t.test("mute, kick, ban and a freed name", async (t) => {
    let gus = await Client.join(t, server.inviteLink, "Gus");
    assert.ok((await host.command("ban", { name: "Gus" }, true)).ok);
    await host.must("mute", { name: "Gus" });
    assert.match(await refusal(gus, "chat", { text: "hi" }), /muted/);
    assert.match(await refusal(gus, "ping", { at: "0,0" }), /muted/);
    await host.must("unmute", { name: "Gus" });
    await gus.must("chat", { text: "hi" });

    await host.must("kick", { name: "Gus", reason: "calm down" });
    assert.deepEqual(await gus.closing(), {
      code: 4004,
      reason: "The host has disconnected you: calm down",
    });
    assert.match(await refusal(host, "kick", { name: "Gus" }), /not connected/);
    gus = await Client.join(t, server.inviteLink, "Gus");

    assert.match(await host.must("ban", { name: "Gus" }), /link 2, which admits new names/);
    assert.equal((await gus.closing()).code, 4005);
    assert.equal((await Client.turnedAway(t, server.inviteLink, "Gus2", keyOf("Gus"))).code, 4005);
    await host.must("unban", { name: "Gus" });
    gus = await Client.join(t, server.inviteLink, "Gus");

    await host.must("free_name", { name: "Gus" });
    await gus.closing();
    const heir = await Client.greet(t, server.inviteLink, "gus", keyOf("a new laptop"));
    assert.equal(heir.joined.name, "Gus");
    assert.match((await Client.greet(t, server.inviteLink, "Gus")).joined.error, /taken/);
  });

  await t.test("cursors and pings reach the others, however many point", async (t) => {
    const names = Array.from({ length: 20 }, (_, i) => `P${i}`);
    const crowd = await Promise.all(names.map((name) => Client.join(t, server.inviteLink, name)));
    for (const [i, each] of crowd.entries()) {
      each.send({ type: "cursor", shown: true, x_m: i, y_m: 1e300 });
      await each.must("ping", { at: `${i},5` });
    }
    await until("the last cursor", () => host.rows("cursor").some(([, [x]]) => x === 190));
    assert.equal(host.rows("cursor").length, 16);
    await until("the last ping", () => host.rows("ping").at(-1)?.[1] === "P19");
    assert.deepEqual([host.rows("ping").length, host.rows("ping")[0][2]], [8, [120, 50]]);
    for (const each of crowd) each.send({ type: "cursor", shown: false, x_m: 0, y_m: 0 });
    await until("no cursors", () => host.rows("cursor").length === 0);
  });

  await t.test(
    "a flood is refused with its limit, and reconnecting does not lift it",
    async (t) => {
      const flood = async (count, ...command) => {
        const client = await Client.join(t, server.inviteLink, "Flo");
        const [name, args] = command;
        for (let id = -count; id < 0; id++)
          client.send({ type: "command", id, name, args, preview: false });
        const results = () => client.received.filter(({ type }) => type === "result");
        await until("every result", () => results().length === count);
        return results().filter(({ error }) => /too many/.test(error));
      };
      assert.equal((await flood(500, "ping", { at: "0,0" })).length, 0);
      assert.match(
        (await flood(200, "chat", { text: "spam" }))[0].error,
        /500 at once, then 2 a second/,
      );
      assert.equal((await flood(2000, "demolish_road", { link: 999999 })).length, 0);
      assert.match((await flood(4000, "demolish_road", { link: 999999 }))[0].error, /100 a second/);
    },
  );

  await t.test("borough link works while it runs, for those who can write the save", async (t) => {
    const { link } = await boroughJson("link", save, "--note", "spare");
    assert.equal(new URL(link).port, String(server.port));
    assert.equal((await Client.join(t, link, "host")).joined.role, HOST);
    assert.equal((await borough("link", save, "--role", "king")).status, 2);

    const planted = await boroughJson("link", save, "--role", "observer");
    chmodSync(`${save}.links`, 0o666);
    assert.equal((await Client.turnedAway(t, planted.link, "Eve")).code, 4001);
    chmodSync(`${save}.links`, 0o644);
    assert.equal((await Client.join(t, planted.link, "Eve")).joined.role, OBSERVER);
  });

  await t.test("names and chat stay text, and no log has anything of access", async (t) => {
    const names = ["<img src=x onerror=a()>", "👩‍👩‍👧 🏗️", "שרה مريم", "'); DROP TABLE chat;--"];
    const text = "<b>hi</b> \x1b[2J \u202eabc 🎉 שלום\nborough: forged";
    for (const name of names)
      await (await Client.join(t, server.inviteLink, name)).must("chat", { text });
    await host.must("kick", { name: names[0], reason: text });
    await host.must("invite", { note: text });
    for (const control of ["\x1b", "\u202e"])
      assert.ok(!(await host.must("links")).includes(control));
    const late = await Client.join(t, server.inviteLink, "Latecomer");
    await until("the history", () => late.rows("chat").length);
    assert.deepEqual(
      late
        .rows("chat")
        .slice(-4)
        .map((row) => row.slice(1)),
      names.map((name) => [name, text]),
    );

    const { stderr } = await server.stop();
    for (const name of names) assert.ok(stderr.includes(`borough: ${name} has joined`), name);
    for (const bad of ["\x1b", "\u202e", "\nborough: forged", "token="])
      assert.ok(!stderr.includes(bad));
    assert.deepEqual(sql(save, "SELECT DISTINCT command FROM command_log"), [{ command: "chat" }]);
    assert.deepEqual(readdirSync(dirname(save)), ["town.db"]);
    assert.equal(sqlValue(save, "SELECT count(*) FROM token WHERE note = 'spare'"), 1);
  });
});

test("what was acknowledged outlasts a crash, and applies once when sent again", async (t) => {
  const save = await found(t);
  const first = await serve(t, save, "--speed", 0, "--snapshot-every", 9999);
  const orders = [
    ["demolish_road", { link: 999999 }],
    ["build_road", road],
    ["chat", { text: "once" }],
    ["invite", { note: "lasting" }],
    ["ban", { name: "Gus" }],
    ["pause_when_empty"],
  ];
  async function give() {
    const host = (await Client.join(t, first.hostLink, "host")).visit("one visit");
    const results = await Promise.all(orders.map((order) => host.command(...order)));
    host.socket.close();
    return results;
  }
  await Client.join(t, first.inviteLink, "Gus");
  const results = await give();
  assert.deepEqual(
    results.map(({ ok }) => ok),
    [false, true, true, true, true, true],
  );
  assert.deepEqual(await give(), results);
  await first.stop("SIGKILL");

  const invite = results[3].summary;
  for (const file of readdirSync(dirname(save)))
    assert.ok(!readFileSync(join(dirname(save), file)).includes(tokenOf(invite)), file);
  const { tick } = await boroughJson("run", save, "--ticks", 1);
  assert.match((await borough("apply", save, "players")).stdout, /banned +Gus\n/);

  await (await serve(t, save, "--speed", 1000)).stop();
  assert.equal(sqlValue(save, "SELECT tick FROM world"), tick);

  const second = await serve(t, save, "--port", first.port);
  assert.deepEqual(await give(), results);
  assert.equal((await Client.turnedAway(t, invite, "Gus")).code, 4005);
  const ann = (await Client.join(t, invite, "Ann")).visit("one visit");
  await until("the clock to run", () => ann.tick > tick);
  await ann.command(...orders[0]);
  assert.equal((await ann.command(...orders[1])).ok, false);
  await second.stop();
  assert.deepEqual(
    sql(save, "SELECT command FROM command_log").map(({ command }) => command),
    ["build_road", "chat"],
  );
  assert.equal(sqlValue(save, "SELECT count(*) FROM token WHERE note = 'lasting'"), 1);
});

test("a stopped town takes links and the host's commands", async (t) => {
  const save = await found(t);
  const { link } = await boroughJson("link", save);
  const { summary: invite } = await boroughJson("apply", save, "invite", "role=observer");
  await boroughJson("apply", save, "revoke", "link=2");
  assert.match(
    (await borough("apply", save, "links")).stdout,
    /^1 +host .*\n2 +observer .*revoked/m,
  );
  assert.match((await borough("apply", save, "ping", "at=0,0")).stderr, /running server/);
  assert.deepEqual(readdirSync(dirname(save)), ["town.db"]);

  const { port } = await serve(t, save, "--speed", 0);
  const here = (each) => each.replace(":4237/", `:${port}/`);
  assert.equal((await Client.join(t, here(link))).joined.role, HOST);
  assert.equal((await Client.turnedAway(t, here(invite), "Bob")).code, 4006);
});
