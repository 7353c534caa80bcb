// Many game days with players coming and going. A long soak also judges time and memory.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { Client, tokenOf } from "./support/client.mjs";
import { amount, dice, launch } from "./support/faults.mjs";
import { fastJson, fastProgram, found, sqlValue, until } from "./support/programs.mjs";

const DAYS = amount("DAYS", 20);
const BUDGET_MB = DAYS < 200 ? 0.2 : 4;
const THINNED = ["incident", "air_event", "delivered", "news", "life_event", "ledger"];

async function measure(server, link) {
  const headers = { authorization: `Bearer ${tokenOf(link)}` };
  const text = await (await fetch(new URL("/metrics", link), { headers })).text();
  const sum = (name) =>
    [...text.matchAll(new RegExp(`^${name}\\S* (.*)`, "gm"))].reduce((all, [, n]) => all + +n, 0);
  return {
    ticks: sum("borough_ticks_total"),
    cpuS: sum("process_cpu_seconds_total"),
    people: sum("borough_population"),
    megabytes: sum("process_resident_memory_bytes") / 1e6,
    descriptors: readdirSync(`/proc/${server.child.pid}/fd`).length,
  };
}

test(`${DAYS} days with players coming and going wear nothing out`, async (t) => {
  const below = dice(t);
  const rules = ["clock.day_ticks=2880", `history.budget_mb=${BUDGET_MB}`];
  const save = await found(t, ...rules.flatMap((rule) => ["--set", rule]));
  const pace = ["--speed", 100_000, "--snapshot-every", 1, "--backup-every", 5];
  const server = launch(t, fastProgram, save, {}, ...pace);
  const link = await server.link;
  const samples = [await measure(server, link)];

  let visits = 0;
  for (let day = 0; day < DAYS; visits++) {
    const player = await Client.join(t, link, `Player ${below(40)}`);
    player.visit(`visit ${visits}`.padEnd(16)).look(below(600) - 300, below(600) - 300, 400);
    const y = 3000 + below(50) * 40;
    if (below(4) === 0) await player.command("build_road", { points: `3000,${y};3100,${y}` });
    await player.must("chat", { text: `visit ${visits}` });
    day = await until("the next day", () => player.town.day > day && player.town.day);
    player.socket[below(2) ? "close" : "terminate"]();
    player.received.length = 0;
    while (day >= (samples.length * DAYS) / 10) samples.push(await measure(server, link));
  }
  // A backup may have a few open.
  const { descriptors } = samples[0];
  await until(
    "descriptors to close",
    async () => (await measure(server, link)).descriptors <= descriptors + 1,
  );
  const { status, stderr } = await server.stop();
  assert.equal(status, 0);
  assert.doesNotMatch(stderr, /cannot/);
  await fastJson("check", save);

  const names = THINNED.map((name) => `'${name}'`);
  const historyMb = sqlValue(save, `SELECT sum(pgsize) / 1e6 FROM dbstat WHERE name IN (${names})`);
  assert.ok(historyMb <= BUDGET_MB, `${historyMb} MB of history`);
  t.diagnostic(`${visits} visits; ${historyMb} MB of history, within ${BUDGET_MB}`);
  if (DAYS < 200) return;

  const tenths = samples.slice(1).map((now, i) => {
    const tickUs = ((now.cpuS - samples[i].cpuS) / (now.ticks - samples[i].ticks)) * 1e6;
    t.diagnostic(
      `day ${((i + 1) * DAYS) / 10}: ${now.people} people, ${tickUs.toFixed(1)} µs a tick, ` +
        `${now.megabytes.toFixed(1)} MB, ${now.descriptors} descriptors`,
    );
    return { ...now, tickUs };
  });
  const [early, late] = [tenths[2], tenths.at(-1)];
  const growth = Math.max(1, late.people / early.people);
  assert.ok(late.tickUs < early.tickUs * growth * 1.5, "ticks have slowed");
  assert.ok(late.megabytes < early.megabytes * growth * 1.25, "memory has grown");
});
