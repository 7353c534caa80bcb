// An entrepreneur's first days, in the browser and in the terminal.
import assert from "node:assert/strict";
import test from "node:test";
import {
  button,
  joinedPage,
  lookAt,
  onScreen,
  rows,
  UNDRAWN,
  untilRow,
} from "./support/browser.mjs";
import { Client } from "./support/client.mjs";
import { fastJson, fastProgram, serveWith, sql, until } from "./support/programs.mjs";
import { foundFast, millTownMap } from "./support/staging.mjs";
import { joinTerminal } from "./support/tmux.mjs";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, ...UNDRAWN };
/** How far above its place a pin's head is. */
const STALK_PX = 26;

async function servedTown(t, ...settings) {
  const save = await foundFast(
    t,
    700,
    ["clock.day_ticks=7200", ...settings],
    "--map",
    millTownMap(t),
  );
  // Some empty shops to choose from, on a street that leads out of town.
  const [{ x_m: x, y_m: y }] = sql(save, "SELECT x_m, y_m FROM node ORDER BY x_m LIMIT 1");
  await fastJson("run", save, "--days", 1);
  await fastJson("apply", save, "build_road", `points=${x},${y};${x - 400},${y}`);
  for (const west of [240, 300, 360])
    await fastJson("apply", save, "build_building", "kind=shop", `at=${x - west},${y + 25}`);
  await fastJson("run", save, "--ticks", 6000);
  const server = await serveWith(fastProgram, t, save, "--speed", 0);
  const host = await Client.join(t, server.hostLink, "Host");
  const query = async (statement) => {
    await host.must("save");
    return sql(save, statement);
  };
  const companyOf = async (player) =>
    (await query(`SELECT * FROM company WHERE player = '${player}'`))[0];
  return { link: server.inviteLink, host, query, companyOf };
}

const panelOf = (page) => page.getByRole("region", { name: "Business" });
const itemOf = (page, name) => panelOf(page).getByRole("listitem", { name, exact: true });
const figureOf = (page, name) =>
  panelOf(page).locator(".page-figures > div", { hasText: name }).locator("dd");

async function openTab(page, name) {
  await page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name }).click();
  await page.locator(".page-tabs [aria-current=true]", { hasText: name }).waitFor();
}

async function openBakeries(page) {
  await button(page, "Found a company").click();
  await itemOf(page, "Bakery").getByRole("link").click();
  await page.getByLabel("Company name").waitFor();
}

/** Hires the first on the list, and gives their name. */
async function hireSomeone(page) {
  await openTab(page, "Hire");
  const first = panelOf(page).locator(".item").first();
  const name = await first.getAttribute("aria-label");
  await first.getByRole("button").click();
  await first.getByRole("group", { name: "Preview" }).getByText(`${name}, of level`).waitFor();
  await first.getByRole("group", { name: "Preview" }).getByRole("button").click();
  await figureOf(page, "Staff").getByText("1", { exact: true }).waitFor();
  return name;
}

test("running a company", async (t) => {
  const { link, host, query, companyOf } = await servedTown(t);
  const page = await joinedPage(t, link, "Ann", UNDRAWN);

  await t.test("a newcomer founds one in premises picked on the map", async () => {
    await page.getByRole("button", { name: /^Take / }).waitFor();
    await openBakeries(page);
    const premises = (await rows(page, "page_line")).filter(({ kind }) => kind === "premises");
    const { at, subject_id: building } = premises.at(-1);
    await lookAt(page, at[0], 0.3);
    const [x, y] = await onScreen(page, at[0]);
    await page.mouse.click(x, y - STALK_PX);
    await until(
      "the choice",
      async () => (await page.getByLabel("Premises").inputValue()) === String(building),
    );
    await page.getByLabel("Company name").fill("<b>Crust</b>");
    await panelOf(page).getByText("out of a stake of").waitFor();
    await button(page, "Found it").click();
    await panelOf(page).getByRole("heading", { name: "<b>Crust</b>" }).waitFor();
    await page.getByRole("region", { name: "What limits it today" }).waitFor();
    await page.locator(".chip.firm", { hasText: /<b>Crust<\/b>.*\$.*Wealth/ }).waitFor();
    assert.equal((await companyOf("Ann")).building, building);
  });

  await t.test("its price is previewed, set by keyboard, and handed back", async () => {
    const price = itemOf(page, "Price");
    await price.getByText("Manager decides").waitFor();
    await price.getByRole("slider").press("Home");
    await price.getByText("it costs you").waitFor();
    assert.equal((await companyOf("Ann")).price_percent, 0);
    await button(page, "Set").press("Enter");
    await price.getByText("Set by hand").waitFor();
    assert.equal((await companyOf("Ann")).price_percent, 75);
    await button(page, "Leave to the manager").click();
    await price.getByText("Manager decides").waitFor();
    assert.equal((await companyOf("Ann")).price_percent, 0);
  });

  await t.test("it hires a named person, and its books move", async () => {
    const name = await hireSomeone(page);
    const { id } = await companyOf("Ann");
    assert.deepEqual(await query(`SELECT name FROM person WHERE company = ${id}`), [{ name }]);
    await openTab(page, "Today");
    assert.equal(await figureOf(page, "Sales yesterday").first().innerText(), "$0");
    await host.must("advance", { days: 4 });
    const { sales_cents: cents } = await companyOf("Ann");
    assert.ok(cents > 0);
    const shown = await figureOf(page, "Sales yesterday").first().innerText();
    assert.ok(Math.abs(Number(shown.replace(/[^\d.]/g, "")) - cents / 100) <= 1, shown);
    await panelOf(page).locator(".plot canvas").waitFor();
  });

  await t.test("its chain runs from the field, and its flour comes to its door", async () => {
    await openTab(page, "Chain");
    const stages = await page.locator(".stage b").allInnerTexts();
    assert.deepEqual(stages, ["Grain", "Flour", "Bread", "Residents"]);
    const flow = await untilRow(page, "page_line", ({ kind }) => kind === "flow");
    assert.deepEqual(flow.at.at(-1), (await rows(page, "site"))[0].at[0]);
  });

  await t.test("another player sees whose it is, and no controls", async (t) => {
    const { id } = await companyOf("Ann");
    const other = await joinedPage(t, link, "Bob", UNDRAWN);
    await other.goto(new URL(`#/business/company/${id}`, other.url()).href);
    await panelOf(other).getByText("run by Ann").first().waitFor();
    await itemOf(other, "Price").waitFor();
    assert.equal(await other.locator(".business :is(input, .remedy, .button)").count(), 0);
  });

  await t.test("the terminal does as much, by its keys", async (t) => {
    const terminal = await joinTerminal(t, link, "Cy");
    await terminal.sees(/\$ to trade/);
    terminal.press("$");
    await terminal.sees(/What the town lacks/);
    await terminal.select(/Bakery/);
    terminal.press("Enter");
    await terminal.sees(/Premises/);
    terminal.press("a");
    await terminal.sees(/Press a for: +✓ an? /);
    terminal.press("a");
    await terminal.sees(/wealth -?\$[^]*What limits it today/);

    terminal.press("c", "Right");
    await terminal.sees(/Enter sets it: +✓ bread at/);
    terminal.press("Enter");
    await terminal.sees(/\(by hand\)/);
    assert.ok((await companyOf("Cy")).price_percent > 100);
    terminal.press("0");
    await terminal.sees((screen) => !screen.includes("(by hand)"));

    terminal.press("3");
    await terminal.sees(/\[3:Hire\]/);
    terminal.press("a");
    await terminal.sees(/Press a for: +✓/);
    terminal.press("a");
    await terminal.sees(/Done: /);
    assert.equal((await companyOf("Cy")).staff, 1);

    terminal.press("1");
    await terminal.sees(/Sales +\$0, \$0 today/);
    // A small shop has days with no buyers.
    for (let day = 0; day < 8 && (await companyOf("Cy")).sales_cents < 100; day++)
      await host.must("advance", { days: 1 });
    await terminal.sees(/Sales +\$[1-9]/);
    terminal.press("7");
    await terminal.sees(/Grain → Flour[^]*Flour → Bread/);
  });
});

test("a company without money, on a phone", async (t) => {
  const { link, companyOf } = await servedTown(t, "economy.money=off");
  const page = await joinedPage(t, link, "Ann", PHONE);
  await openBakeries(page);
  await button(page, "Found it").click();
  await button(page, "Fine").click();
  await button(page, "Set").click();
  await itemOf(page, "Quality").getByText("Set by hand").waitFor();
  await hireSomeone(page);
  const { grade, staff } = await companyOf("Ann");
  assert.deepEqual({ grade, staff }, { grade: "fine", staff: 1 });
  for (const tab of ["Today", "Staff", "Hire", "Trade", "Grow", "Firm", "Chain"]) {
    await openTab(page, tab);
    assert.doesNotMatch(await panelOf(page).innerText(), /\$/, tab);
    const spills = await panelOf(page)
      .locator(".lines")
      .evaluate((box) => box.scrollWidth > box.clientWidth);
    assert.equal(spills, false, tab);
  }
});
