// A district's debt, wear, food store and aid, in both clients and in a replay.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, joinedPage, UNDRAWN } from "./support/browser.mjs";
import { Client } from "./support/client.mjs";
import { boroughJson, found, serve, sql } from "./support/programs.mjs";
import { joinTerminal } from "./support/tmux.mjs";

const RULES = ["clock.day_ticks=1440", "district.count=4", "upkeep.wear_per_day=0.5"];

/** Ann's district has gone a day without upkeep, and a blight is forecast. */
async function neglectedTown(t) {
  const settings = RULES.flatMap((rule) => ["--set", rule]);
  const save = await found(t, "--population", 400, "--seed", 1, ...settings);
  const server = await serve(t, save, "--speed", 0);
  const host = await Client.join(t, server.hostLink, "Host");
  const ann = await Client.join(t, server.inviteLink, "Ann");
  await ann.must("take_district", { district: 1 });
  await ann.must("set_budget", { service: "upkeep", percent: 0 });
  await ann.must("borrow", { amount: 5000 });
  await host.must("advance", { days: 1 });
  await host.must("start_season", { crisis: "blight" });
  return { save, server, ann };
}

test("a steward in a browser repairs, stocks up and subsidises, and the town replays", async (t) => {
  const { save, server, ann } = await neglectedTown(t);
  const page = await joinedPage(t, server.inviteLink, "Cy", UNDRAWN);
  await ann.must("admit", { name: "Cy" });
  await page.getByRole("button", { name: /Run down/ }).click();
  await page.getByText(/Owes \$5,000 at [\d.]+% a day/).waitFor();
  await page.getByLabel("Amount to borrow").focus();
  await page.getByText(/A loan of \$1,000, after which it pays/).waitFor();
  await page.getByRole("slider", { name: "Tax" }).evaluate((slider) => {
    slider.value = 60;
    slider.dispatchEvent(new Event("input"));
  });
  await page.getByText(/A tax of 60%.* Happiness -\d/).waitFor();
  const submit = async (line) => {
    await button(page, `Change ${line}`).click();
    await page.locator(".line form button:not([type=button])").click();
  };
  await submit("repairs");
  await page.getByText("None are due").waitFor();
  await submit("food store");
  await page.getByText("1.0 days for everyone").waitFor();
  await submit("subsidise");
  await page
    .getByText(/10% of each .* wages/)
    .first()
    .waitFor();

  await page.setViewportSize({ width: 390, height: 844 });
  await ann.must("move_law", { law: "tariff", percent: 10 });
  await page.evaluate(() => globalThis.borough.run({ name: "repay", args: { amount: 0 } }));
  await page.locator(".notices .incident").first().waitFor({ state: "attached" });
  assert.equal(await page.locator(".notices > :visible").count(), 1, "one notice on a phone");

  await server.stop();
  const { hash } = await boroughJson("run", save, "--days", 2);
  assert.deepEqual(sql(save, "SELECT district, subsidy_percent FROM aid"), [
    { district: 1, subsidy_percent: 10 },
  ]);
  assert.equal((await boroughJson("replay", save, `${save}.again`)).hash, hash);
});

test("a steward in a terminal is warned, and finds the same on the district's page", async (t) => {
  const { server, ann } = await neglectedTown(t);
  const terminal = await joinTerminal(t, server.inviteLink, "Cy", { columns: 130, rows: 60 });
  await ann.must("admit", { name: "Cy" });
  await terminal.sees(/Run down/);
  terminal.press("d");
  await terminal.sees(/Not ready for the crisis/);
  await terminal.sees(/Owes \$5,000/);
  await terminal.select(/Repairs/);
  terminal.press("Enter", "Enter");
  await terminal.sees(/None are due/);
});
