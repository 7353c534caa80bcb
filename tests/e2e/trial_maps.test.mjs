// A what-if's intervals and its map of traffic, in both clients.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, joinedPage, say, UNDRAWN } from "./support/browser.mjs";
import { fastJson, fastProgram, serveWith } from "./support/programs.mjs";
import { files, riverTown } from "./support/sketch.mjs";
import { joinTerminal } from "./support/tmux.mjs";

const CLOSE = "close_road street=Ponte who=motor until=23:59";

test("a closed bridge is tried in the game", async (t) => {
  const { map, save } = files(t, riverTown("Ponte"));
  const rules = ["--set", "clock.day_ticks=4800", "--set", "district.count=1"];
  await fastJson("new", save, "--map", map, "--population", 200, "--study", ...rules);
  const server = await serveWith(fastProgram, t, save, "--speed", 0);

  await t.test("in a terminal", async (t) => {
    const ann = await joinTerminal(t, server.hostLink, "Ann");
    ann.enter(":", `what_if days=1 sketch="${CLOSE}"`);
    await ann.sees(/5 pairs of runs/);
    ann.press("m");
    await ann.sees(/More vehicles a day/);
  });

  await t.test("in a browser", async (t) => {
    const page = await joinedPage(t, server.hostLink, "Bo", UNDRAWN);
    await button(page, "More").click();
    await button(page, "What if").click();
    await button(page, "Start a sketch").click();
    await say(page, `/${CLOSE}`);
    await button(page, "1 day").click();
    await button(page, "Run ahead").click();
    await page.locator("summary", { hasText: "Travel" }).click();
    await page.getByRole("row", { name: /^Driven.* \+[\d,.]+ ✕ ± [\d,.]+$/ }).waitFor();
    const mapping = button(page, "Map where traffic changes");
    await mapping.click();
    assert.equal(await mapping.getAttribute("aria-pressed"), "true");
    const legend = page.getByText("vehicles a day");
    await legend.waitFor();
    await button(page, "Discard").click();
    await legend.waitFor({ state: "hidden" });
  });
});
