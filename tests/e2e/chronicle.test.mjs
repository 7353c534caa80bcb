// The chronicle of a town that has been through much: in the save, the browser and the terminal.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import test from "node:test";
import { button, joinedPage, UNDRAWN, untilCard } from "./support/browser.mjs";
import { fastJson, serve, sql } from "./support/programs.mjs";
import { foundFast } from "./support/staging.mjs";
import { joinTerminal } from "./support/tmux.mjs";

const TROUBLES = [
  "shocks.enabled=yes",
  "shocks.price_jumps_per_year=1",
  "shocks.fires_per_year=0.01",
  "disease.flu.arrivals_per_year=0.3",
];
const WHOLE = `SELECT day, topic, text, subject, subject_id, name
  FROM chronicle LEFT JOIN chronicle_link ON entry = chronicle.id
  ORDER BY chronicle.id, chronicle_link.id`;

test("the chronicle", async (t) => {
  const save = await foundFast(t, 300, TROUBLES, "--seed", 1);
  const stopped = `${save}.stopped`;
  copyFileSync(save, stopped);
  const { hash } = await fastJson("run", save, "--days", 20);
  const rows = sql(save, WHOLE);

  await t.test("tells of most years, and names what it links to", () => {
    assert.ok(new Set(rows.map(({ day }) => day)).size > 12);
    assert.ok(new Set(rows.map(({ topic }) => topic)).size >= 4);
    for (const { text, name } of rows) assert.ok(text.includes(name ?? ""), text);
  });

  await t.test("is the same if the run is stopped and taken up again", async () => {
    for (const ticks of [30_000, 70_001]) await fastJson("run", stopped, "--ticks", ticks);
    const [{ day }] = sql(stopped, "SELECT day FROM world");
    assert.equal((await fastJson("run", stopped, "--days", 20 - day)).hash, hash);
    assert.deepEqual(sql(stopped, WHOLE), rows);
  });

  const server = await serve(t, save, "--speed", 0);
  const firm = rows.find(({ topic, subject }) => topic === "largest_firm" && subject === "company");

  await t.test("is paged in the browser, whose links open cards", async (t) => {
    const page = await joinedPage(t, server.inviteLink, "Ann", UNDRAWN);
    await page.keyboard.press("h");
    await page.getByRole("heading", { name: `Day ${rows.at(-1).day}` }).waitFor();
    await button(page, "Earlier").click();
    const first = page.locator(".chronicle p", { hasText: firm.text });
    await first.getByRole("link", { name: firm.name }).click();
    await untilCard(page, firm.name);
    await page.goBack();
    await button(page, "Later").click();
    await page.getByRole("heading", { name: `Day ${rows.at(-1).day}` }).waitFor();
  });

  await t.test("is paged in the terminal, whose links open cards", async (t) => {
    const bob = await joinTerminal(t, server.inviteLink, "Bob", { columns: 120, rows: 50 });
    bob.press("C");
    await bob.sees(new RegExp(`Chronicle[^]*Day ${rows.at(-1).day}`));
    bob.press("Up");
    await bob.sees(/» Earlier/);
    bob.press("Enter");
    await bob.select(new RegExp(firm.name));
    bob.press("Enter");
    await bob.sees(new RegExp(`│ ${firm.name}\n.*│ .*[Cc]ompany`));
  });
});
