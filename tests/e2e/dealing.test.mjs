// Offers, great works and the council, in both clients and in a replay.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, joinedPage, UNDRAWN } from "./support/browser.mjs";
import { Client } from "./support/client.mjs";
import { boroughJson, found, serve, sql } from "./support/programs.mjs";
import { joinTerminal } from "./support/tmux.mjs";

const RULES = [
  "clock.day_ticks=1440",
  "district.count=4",
  "council.forecast_days=1",
  "great_work.hospital.least_residents=100",
  "great_work.hospital.least_skilled=0",
  "great_work.hospital.price_days=0.2",
];

async function servedTown(t) {
  const settings = RULES.flatMap((rule) => ["--set", rule]);
  const save = await found(t, "--population", 400, "--seed", 1, ...settings);
  const server = await serve(t, save, "--speed", 0);
  const bob = await Client.join(t, server.inviteLink, "Bob");
  await bob.must("take_district", { district: 2 });
  return { save, server, bob };
}

test("a steward in a browser shares a hospital and votes, and the town replays", async (t) => {
  const { save, server, bob } = await servedTown(t);
  const ann = await Client.join(t, server.inviteLink, "Ann");
  await ann.must("take_district", { district: 1 });
  const page = await joinedPage(t, server.inviteLink, "Cy", UNDRAWN);
  await ann.must("admit", { name: "Cy" });

  await bob.must("propose_work", { work: "hospital", percent: 55 });
  await page.getByRole("button", { name: /Shares on offer/ }).click();
  await page.getByText("It needs a town of 4000").waitFor();
  await page.getByLabel("Your share").fill("20");
  await page.getByText(/gives 20% of the hospital/).waitFor();
  await button(page, "Take a share").click();
  await page.getByText("75% paid for").waitFor();

  await bob.must("offer_share", { work: "hospital", to: 1, percent: 25 });
  await page.getByRole("button", { name: /To answer/ }).click();
  await button(page, "Accept").click();
  await page.getByText("The hospital is paid for").waitFor();

  await bob.must("move_law", { law: "rent_cap", percent: 50 });
  await page.getByRole("button", { name: /To vote on/ }).click();
  await page.getByText(/After 1 day: /).waitFor();
  await button(page, "Vote against").click();
  await page.getByRole("button", { name: "Vote against", pressed: true }).waitFor();
  assert.match(await bob.must("council"), /against, cast by Cy.*Forecast for motion 1: After/s);

  await server.stop();
  const { hash } = await boroughJson("run", save, "--days", 2);
  assert.deepEqual(sql(save, "SELECT district, percent FROM work_share"), [
    { district: 2, percent: 55 },
    { district: 1, percent: 45 },
  ]);
  assert.equal((await boroughJson("replay", save, `${save}.again`)).hash, hash);
});

test("a steward in a terminal is told of an offer and a motion, and answers them", async (t) => {
  const { server, bob } = await servedTown(t);
  const terminal = await joinTerminal(t, server.inviteLink, "Ann", { columns: 120, rows: 40 });
  terminal.enter(":", "take_district district=1");
  await terminal.sees(/steward of/);
  await bob.must("propose_work", { work: "hospital", percent: 55 });
  await bob.must("offer_share", { work: "hospital", to: 1, percent: 45 });
  await bob.must("move_law", { law: "tariff", percent: 20 });
  await terminal.sees(/1 offer to answer: press D\. The council is voting: press V/);

  terminal.press("D");
  await terminal.select(/Accept/);
  terminal.press("Enter");
  await terminal.sees(/✓ .* gives 45% of the hospital/);
  terminal.press("Enter");
  await terminal.sees(/Lately closed/);
  terminal.press("T");
  await terminal.sees(/Being built/);

  terminal.press("V");
  // Its ten runs get only the processor time that the other tests leave.
  await terminal.sees(/Forecast: After 1 day/, 180_000);
  await terminal.select(/Vote against/);
  terminal.press("Enter", "Enter");
  await terminal.sees(/votes no, for the residents/);
});
