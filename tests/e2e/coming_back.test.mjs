// What a player is told on coming back, their milestones, and petitions' advice, in every client.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  joinedPage,
  UNDRAWN,
  untilCard,
  untilMap,
  untilNotice,
} from "./support/browser.mjs";
import { Client } from "./support/client.mjs";
import { found, scratch, serve, until } from "./support/programs.mjs";
import { joinTerminal } from "./support/tmux.mjs";

const SHORT_DAYS = ["--set", "clock.day_ticks=1200", "--set", "district.count=2"];

async function paused(t, save) {
  const server = await serve(t, save, "--speed", 0);
  const host = await Client.join(t, server.hostLink, "Teacher");
  const untilGone = (name) =>
    until(`${name} to have gone`, async () => {
      await host.must("advance");
      return host.rows("player").every((row) => row[1] !== name);
    });
  return { server, host, untilGone };
}

/** Joins, and gives the client once it has the town. */
async function arrive(t, { server }, name) {
  const client = await Client.join(t, server.inviteLink, name);
  await client.next("frame");
  return client;
}

function leave(game, client) {
  client.socket.close();
  return game.untilGone(client.joined.name);
}

test("a long absence is told once, a short one never, and both outlast a restart", async (t) => {
  const save = await found(t, ...SHORT_DAYS);
  let game = await paused(t, save);
  let ann = await arrive(t, game, "Ann");
  await ann.must("take_district", { district: 1 });
  assert.deepEqual(ann.rows("absence"), [], "a newcomer has not been away");
  await game.host.must("advance", { days: 2 });
  await leave(game, ann);
  await game.host.must("advance", { hours: 3 });
  ann = await arrive(t, game, "Ann");
  assert.deepEqual(ann.rows("absence"), []);

  await game.server.stop();
  game = await paused(t, save);
  await game.host.must("set_tax", { district: 1, percent: 60 });
  await game.host.must("advance", { days: 3 });
  await leave(game, await arrive(t, game, "Ann"));
  ann = await arrive(t, game, "Ann");
  assert.deepEqual(ann.rows("absence"), [[1, 2]], "a visit that did not ask leaves it to be told");
  const account = await ann.must("away");
  assert.match(account, /^Since day 2, 3 days ago\./);
  assert.match(account, /Needs you.*\n {2}\d+ residents petition: High tax \(petition \d+\)\n/);
  assert.match(account, /Happiness in .* is \d+, down from \d+ \(district 1\)/);
  assert.match(account, /The treasury is \$[\d,]+, up from \$[\d,]+ \(district 1\)/);
  assert.match(account, /What others did\n {2}Teacher, on day 2: .*60%/);

  await leave(game, ann);
  ann = await arrive(t, game, "Ann");
  assert.deepEqual(ann.rows("absence"), []);
  assert.equal(await ann.must("away"), account, "it can still be asked for");
});

test("a steward who comes back to a debt is warned, and told nothing of the town's founding", async (t) => {
  const game = await paused(t, await found(t, ...SHORT_DAYS));
  let ann = await arrive(t, game, "Ann");
  await ann.must("take_district", { district: 1 });
  await leave(game, ann);
  await game.host.must("set_tax", { district: 1, percent: 0 });
  const warned = async () => /Debt is mounting/.test(await game.host.must("petitions"));
  for (let day = 0; day < 20 && !(await warned()); day++)
    await game.host.must("advance", { days: 1 });
  ann = await arrive(t, game, "Ann");
  const account = await ann.must("away");
  assert.match(account, /Needs you[^]*Debt is mounting \(petition \d+\)/);
  assert.doesNotMatch(account, /Nothing needs you|Day 0:/);
  const { summary } = await ann.command("set_tax", { percent: 40 }, true);
  assert.match(summary, /against costs of \$[\d,]+ and interest of \$[\d,.]+\. Happiness -\d/);
});

test("after many years and a crash, the account is as short, also without money", async (t) => {
  const save = await found(t, ...SHORT_DAYS, "--population", 120, "--set", "economy.money=off");
  let game = await paused(t, save);
  const [ann, bob] = [await arrive(t, game, "Ann"), await arrive(t, game, "Bob")];
  await ann.must("take_district", { district: 1 });
  await bob.must("take_district", { district: 2 });
  await game.host.must("save");
  await game.server.stop("SIGKILL");
  game = await paused(t, save);
  await game.host.must("dismiss", { name: "Bob" });
  await game.host.must("advance", { days: 70 });

  const account = await (await arrive(t, game, "Ann")).must("away");
  assert.match(account, /^Since day 0, 70 days ago/);
  assert.match(account, /has \d+ (materials|shifts), (up|down) from \d+/);
  assert.match(account, /In the town\n/);
  assert.doesNotMatch(account, /\$/);
  assert.ok(account.split("\n").length <= 27, account);
  const lost = await (await arrive(t, game, "Bob")).must("away");
  assert.match(lost, /You no longer govern .*; the caretaker does \(district 2\)/);
});

test("an entrepreneur is told of their firm, a rival and an offer; a steward, of a vote", async (t) => {
  const game = await paused(t, await found(t, ...SHORT_DAYS, "--population", 600));
  await game.host.must("advance", { days: 1 });
  const [ann, bob] = [await arrive(t, game, "Ann"), await arrive(t, game, "Bob")];
  await ann.must("take_district", { district: 1 });
  await ann.must("found_company", { process: "bakery", name: "Ann's (district 2)" });
  const ladders = await ann.must("milestones");
  assert.match(ladders, /The stake paid off, \d+%\. The firm owes \$/);
  assert.match(ladders, /A second site/);
  assert.match(ladders, /The town: A (freight depot|harbour), \d+%\. It needs a town of/);
  assert.match(ladders, /Reached\n.*: A company of your own/);
  const [, company] = /A second site.*\(company (\d+)\)/.exec(ladders);
  await leave(game, ann);

  await game.host.must("advance", { days: 1 });
  await bob.must("found_company", { process: "bakery", name: "Bob's Buns" });
  await bob.must("move_law", { district: 2, law: "tariff", percent: 10 });
  const staff = await bob.must("show", { subject: "company", id: company });
  for (const [, person] of staff.matchAll(/\(person (\d+)\)/g))
    await bob.command("hire", { person });
  const cy = await arrive(t, game, "Cy");
  await cy.must("found_company", { process: "mill" });
  await cy.must("offer_supply", { good: "flour", amount: 0.1, with: company });
  const account = await (await arrive(t, game, "Ann")).must("away");
  assert.match(account, /Bob has opened Bob's Buns, a rival of yours \(company \d+\)/);
  assert.match(account, /Cy awaits your answer: .* \(offer \d+\)/);
  assert.match(account, /Bob hired one of your workers for Bob's Buns on day 2/);
  assert.match(account, /The council awaits your vote .*tariff.* \(motion \d+\)/);
  assert.match(
    account,
    new RegExp(`Ann's \\(district 2\\) (makes|loses) .* \\(company ${company}\\)`),
  );
});

async function neglect({ host }) {
  await host.must("set_tax", { district: 1, percent: 60 });
  await host.must("advance", { days: 2 });
}

test("the browser opens the account, shows the next milestone, and announces it", async (t) => {
  const game = await paused(t, await found(t, ...SHORT_DAYS));
  await game.host.must("advance", { days: 1 });
  const page = await joinedPage(t, game.server.inviteLink, "Ann", UNDRAWN);
  const run = (name, args) =>
    page.evaluate((order) => globalThis.borough.run(order), { name, args });
  await run("borrow", { district: 1, amount: 100 });
  await page.getByRole("button", { name: /^Next: Out of debt/ }).click();
  await page.getByRole("region", { name: "Milestones" }).getByText("It owes $100").waitFor();
  await run("repay", { amount: 100 });
  await untilNotice(page, /Milestone reached! .*: Out of debt/);
  await button(page, "Close").click();

  const address = page.url();
  await page.goto("about:blank");
  await game.untilGone("Ann");
  await neglect(game);
  await page.goto(address);
  await untilMap(page);
  await page
    .getByRole("region", { name: /^Needs you/ })
    .getByText("High tax")
    .click();
  await untilCard(page, "High tax");
  await button(page, "Do it").click();
  await page.getByLabel("Advice").getByText("it will soon close").waitFor();
});

test("so does the terminal", async (t) => {
  const game = await paused(t, await found(t, ...SHORT_DAYS));
  await game.host.must("advance", { days: 1 });
  const env = { XDG_STATE_HOME: scratch(t) };
  let ann = await joinTerminal(t, game.server.inviteLink, "Ann", { env });
  ann.enter(":", "borrow district=1 amount=100");
  await ann.sees(/Next: Out of debt, 99%/);
  ann.enter(":", "repay amount=100");
  await ann.sees(/Milestone reached! .*: Out of debt/);
  ann.press("M");
  await ann.sees(/Milestones[^]*\d+ residents, \d+%/);
  ann.press("q");
  await game.untilGone("Ann");

  await neglect(game);
  ann = await joinTerminal(t, game.server.inviteLink, "Ann", { env });
  await ann.sees(/While you were away[^]*Needs you[^]*High\s/);
  ann.press("Down", "Enter");
  await ann.sees(/Remedy +: Try this/);
});
