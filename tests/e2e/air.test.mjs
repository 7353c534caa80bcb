// Outside programs fly agents on a real server.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import { boroughJson, found, root, serve, sql, start, until } from "./support/programs.mjs";

test("the airspace", async (t) => {
  const save = await found(t, "--set", "air.agents_per_player=2");
  const server = await serve(t, save, "--speed", 0);
  const host = await Client.join(t, server.hostLink, "host");
  const ann = await Client.join(t, server.inviteLink, "Ann");
  const bob = await Client.join(t, server.inviteLink, "Bob");
  ann.look(0, 0, 1000);

  await t.test("each flies only their own, and only so many", async () => {
    await ann.must("fly", { name: "kite", x: -100, y: 400, vx: 10.1 });
    assert.match((await bob.command("remove_agent", { name: "kite" })).error, /no agent called/);
    await bob.must("fly", { name: "kite", x: 102, y: 401, vx: -10.1 });
    await bob.must("fly", { name: "spare", y: -400 });
    assert.match((await bob.command("fly", { name: "third" })).error, /at most 2 agents/);
    assert.match((await bob.command("fly", { name: "kite", vx: "inf" })).error, /not a number/);
    const relayed = { arena: "hall", name: "kite", y: -700 };
    assert.match((await bob.command("relay_fly", relayed)).error, /only the host/);
    await host.must("relay_fly", relayed);
    await until("four agents", () => ann.rows("agent").length === 4);
    assert.deepEqual(ann.rows("agent")[0], [1, 1, "Ann", "kite", 0, -100, 400, 100, 10.1, 0, 0]);
  });

  await t.test("an encounter is shown and saved, warned of, and then happens", async () => {
    const [, kind, first, second, time, distance] = ann.rows("encounter")[0];
    assert.deepEqual([kind, first, second, time.toFixed(6), distance], [2, 1, 2, "10.000000", 1]);
    await host.must("save");
    assert.deepEqual(sql(save, "SELECT kind FROM encounter"), [{ kind: "collision" }]);
    await host.must("set_speed", { ticks_per_s: 100 });
    await until("the collision", () => ann.rows("air_event").length === 2);
    await host.must("set_speed", { ticks_per_s: 8 });
    assert.deepEqual(ann.rows("encounter"), []);
  });

  await t.test("the example bot heeds its warning", async () => {
    const bot = start(process.execPath, [join(root, "examples/bot.mjs"), server.inviteLink]);
    const { status, stdout, stderr } = await bot.ended;
    assert.equal(status, 0, stderr);
    assert.match(stdout, /^warning: 0\.0 m at .*\npassed the balloon at a height of \d+ m\n$/);
  });

  await t.test("the history is in the save, and a replay gives the same town", async () => {
    await server.stop();
    assert.deepEqual(
      sql(save, "SELECT kind, first_name || ' ' || second_name AS pair FROM air_event"),
      [
        { kind: "warning", pair: "kite kite" },
        { kind: "collision", pair: "kite kite" },
        { kind: "warning", pair: "balloon kite" },
      ],
    );
    const replayed = await boroughJson("replay", save, join(dirname(save), "again.db"));
    assert.equal(replayed.hash, (await boroughJson("check", save)).hash);
  });
});
