// What a ban, a mute and a demotion reach, and the commands that name a player.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Client, keyOf } from "./support/client.mjs";
import {
  assertRefused,
  borough,
  boroughJson,
  clientProgram,
  found,
  scratch,
  serve,
  sql,
  start,
} from "./support/programs.mjs";

const [OBSERVER, STEWARD] = [0, 1];
const refusal = async (client, ...command) => (await client.command(...command)).error;
const stewards = (save) =>
  sql(save, "SELECT player FROM steward ORDER BY player").map(({ player }) => player);

async function hostedTown(t) {
  const save = await found(t, "--set", "district.count=4");
  const server = await serve(t, save, "--speed", 0, "--snapshot-every", 9999);
  return { save, server, host: await Client.join(t, server.hostLink, "host") };
}

test("a ban frees the districts of every name of the key, through a crash and in replay", async (t) => {
  const { save, server, host } = await hostedTown(t);
  const own = await host.must("invite", { note: "Mal's" });
  const ann = await Client.join(t, server.inviteLink, "Ann");
  const mal = await Client.join(t, own, "Mal");
  const alias = await Client.greet(t, server.inviteLink, "Lam", keyOf("Mal"));
  for (const player of [ann, mal, alias]) await player.must("take_district");

  const preview = await host.command("ban", { name: "mal" }, true);
  await mal.must("save");
  assert.deepEqual(stewards(save), ["Ann", "Lam", "Mal"]);
  const summary = await host.must("ban", { name: "mal" });
  assert.equal(summary, preview.summary);
  assert.match(summary, /^Mal \(also Lam, by the same key\) is banned, and no longer governs/);
  assert.match(summary, /link 2, which admits new names.* link 3 is revoked/);
  for (const each of [mal, alias]) assert.equal((await each.closing()).code, 4005);
  await server.stop("SIGKILL");

  const again = await serve(t, save, "--port", server.port);
  assert.equal((await Client.turnedAway(t, server.inviteLink, "New", keyOf("Mal"))).code, 4005);
  assert.equal((await Client.turnedAway(t, own, "New")).code, 4006);
  const back = await Client.join(t, server.hostLink, "host");
  assert.match(await refusal(back, "free_name", { name: "Mal" }), /`unban` first/);
  await back.must("unban", { name: "Lam" });
  await Client.join(t, own, "Mal");
  await again.stop();
  assert.deepEqual(stewards(save), ["Ann"]);
  const replayed = await boroughJson("replay", save, join(scratch(t), "replayed.db"));
  assert.equal(replayed.hash, (await boroughJson("check", save)).hash);
});

test("a ban on a stopped town does the same, and spares a link that another came by later", async (t) => {
  const { save, server, host } = await hostedTown(t);
  const [own, shared] = [await host.must("invite"), await host.must("invite")];
  await Client.join(t, server.inviteLink, "Ann");
  await (await Client.join(t, shared, "Mal")).must("take_district");
  await Client.join(t, own, "Mal");
  await Client.join(t, shared, "Ann");
  await server.stop();

  assertRefused(await borough("apply", save, "dismiss", "name=Mall"), /did you mean Mal\?/);
  assertRefused(await borough("apply", save, "deeds", "name=Mall"), /did you mean Mal\?/);
  await boroughJson("apply", save, "ban", "name=Mal");
  assert.deepEqual(stewards(save), []);
  assert.deepEqual(sql(save, "SELECT id FROM token WHERE revoked"), [{ id: 3 }]);
  const replayed = await boroughJson("replay", save, join(scratch(t), "replayed.db"));
  assert.equal(replayed.hash, (await boroughJson("check", save)).hash);
});

test("names and keys in a running town", async (t) => {
  const { server, host } = await hostedTown(t);
  const link = server.inviteLink;

  await t.test("a mute and a demotion follow the key, and so does their end", async (t) => {
    const as = (name) => Client.greet(t, link, name, keyOf("Gus"));
    const [gus, earlier] = [await as("Gus"), await as("Earlier")];
    await host.must("mute", { name: "Gus" });
    await host.must("set_role", { name: "Gus", role: "observer" });
    const later = await as("Later");
    assert.equal(later.joined.role, OBSERVER);
    for (const each of [gus, earlier, later]) {
      assert.match(await refusal(each, "chat", { text: "hi" }), /muted/);
      assert.match(await refusal(each, "take_district"), /only the steward/);
    }

    await host.must("unmute", { name: "Later" });
    await host.must("set_role", { name: "Gus", role: "host" });
    await gus.must("links");
    await earlier.must("chat", { text: "hi" });
    assert.equal((await as("Later")).joined.role, STEWARD);
  });

  await t.test("a terminal takes its key to a new name", async (t) => {
    const env = { XDG_STATE_HOME: scratch(t) };
    const chat = async (name) =>
      (await start(clientProgram, [link, "--name", name, "send", "chat", "text=hi"], { env }).ended)
        .stderr;
    assert.equal(await chat("Tom"), "");
    await host.must("mute", { name: "Tom" });
    assert.match(await chat("Tim"), /muted/);
    await host.must("ban", { name: "Tim" });
    for (const name of ["Tom", "Tam"]) assert.match(await chat(name), /banned you/);
  });

  await t.test("the names that a host tries with their own key are taken singly", async (t) => {
    const as = (name) => Client.greet(t, link, name, keyOf("host"));
    const [first, second] = [await as("Test 1"), await as("Test 2")];
    await host.must("ban", { name: "Test 1" });
    await first.closing();
    await second.must("chat", { text: "still here" });
  });

  await t.test("a command that names a player needs one, however it is spelt", async (t) => {
    const ann = await Client.join(t, link, "Ann");
    const bob = await Client.join(t, link, "Bob");
    await ann.must("take_district");
    for (const preview of [true, false])
      assert.match(await refusal(ann, "admit", { name: "Bbo" }, preview), /did you mean Bob\?/);
    assert.match(await refusal(ann, "admit", { name: "Tom" }), /Tom is banned/);
    for (const command of ["dismiss", "revert", "deeds"])
      assert.match(await refusal(host, command, { name: "Nobody" }), /nobody called Nobody/);
    await host.must("deeds", { name: "Caretaker" });

    assert.match(await ann.must("admit", { name: "bob" }), /^Bob as a steward/);
    await bob.must("set_cover");
    await host.must("dismiss", { name: "BOB" });
    assert.match(await refusal(bob, "set_cover"), /has no district/);
  });
});
