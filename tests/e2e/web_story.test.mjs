// One game in two browsers: Ada is a steward, and the host watches each step from the other.
import assert from "node:assert/strict";
import test from "node:test";
import {
  button,
  cardOf,
  clickAt,
  framing,
  joinedPage,
  lookAt,
  onScreen,
  pixelsOf,
  rows,
  say,
  stopDrawing,
  UNDRAWN,
  untilCard,
  untilMap,
  untilNotice,
  untilRow,
} from "./support/browser.mjs";
import { found, serve, sql, sqlValue, until } from "./support/programs.mjs";

const ADA = "<i>Ada</i> \u{1F98A} \u05d0\u05d3\u05d4";
// She builds more in a day than a usual treasury pays for.
const RULES = [
  "caretaker.enabled=no",
  "clock.day_ticks=1440",
  "district.least_reserve=30000",
].flatMap((rule) => ["--set", rule]);

const isAsphalt = (red, green, blue) => red < 150 && green < 140 && Math.abs(red - blue) < 25;
const panel = (page, name) => page.getByRole("region", { name, exact: true });
const untilNone = (page, layer, matches) =>
  until(`a row of ${layer} to go`, async () => !(await rows(page, layer)).some(matches));

test("a steward's story, seen from a second browser", async (t) => {
  const save = await found(t, "--population", 500, "--seed", 1, ...RULES);
  const server = await serve(t, save, "--speed", 0);
  const ada = await joinedPage(t, server.inviteLink, ADA, UNDRAWN);
  const host = await joinedPage(t, server.hostLink, "Bo");
  const [{ x, y }] = sql(save, "SELECT x_m AS x, y_m AS y FROM node ORDER BY x_m DESC LIMIT 1");
  const near = (east, north) => [x + east, y + north];
  for (const page of [ada, host]) await lookAt(page, near(80, 0), 1);
  const options = panel(ada, "Tool options");
  const district = () => untilRow(host, "district", ({ stewards }) => stewards === ADA);
  const isBow = ({ name }) => name === "Bow";
  const isNew = ({ footprint: [[east]] }) => east > x + 20;

  await t.test("one click takes a district, whose funds then stay in view", async () => {
    await ada
      .getByRole("banner")
      .getByRole("button", { name: /^Take / })
      .click();
    await ada
      .getByRole("banner")
      .getByText((await district()).funds)
      .waitFor();
    await panel(ada, "Petitions").waitFor();
    await ada.keyboard.press("Escape");
    await lookAt(ada, near(80, 0), 1);
  });

  await t.test(
    "a curve snaps to a node, shows its price, and reaches the other canvas",
    async () => {
      const before = await district();
      await ada.keyboard.press("r");
      await ada.getByLabel("Curve").check();
      await ada.getByLabel("Street name").fill("Bow");
      for (const point of [near(4, -4), near(80, 10), near(150, 60)]) await clickAt(ada, point);
      await options.getByText(/^1\d\d m .* \$\d/).waitFor();
      await untilRow(host, "cursor", ({ at: [[east]] }) => Math.abs(east - x - 150) < 2);
      await button(ada, "Build").click();

      await untilRow(host, "road", isBow);
      const roads = await rows(host, "road");
      const bow = roads.filter(isBow);
      assert.ok(bow.length > 3, `${bow.length} links`);
      assert.ok(
        roads.some(
          (road) => !isBow(road) && [road.from_node, road.to_node].includes(bow[0].from_node),
        ),
      );
      const [left, top] = (await onScreen(host, near(80, 11))).map(Math.round);
      await until("the road on the other canvas", async () =>
        (await pixelsOf(host, isAsphalt)).some((at) => at[0] === left && at[1] === top),
      );
      await stopDrawing(host);
      await until("the price to be paid", async () => (await district()).funds !== before.funds);
    },
  );

  await t.test("Escape drops a sketch, then the tool", async () => {
    for (const point of [near(60, 80), near(120, 80)]) await clickAt(ada, point);
    assert.ok(await button(ada, "Build").isEnabled());
    await ada.keyboard.press("Escape");
    assert.ok(await button(ada, "Build").isDisabled());
    await ada.keyboard.press("Escape");
    await options.waitFor({ state: "hidden" });
  });

  await t.test("the road is restyled, undone and redone", async () => {
    const style = await untilRow(ada, "style", ({ name }) => name === "bus_street");
    const isRestyled = (road) => isBow(road) && road.style === style.id;
    await ada.keyboard.press("l");
    await ada.getByLabel("Style").selectOption(style.name);
    await clickAt(ada, near(80, 10));
    await untilRow(host, "road", isRestyled);
    await ada.keyboard.press("Control+z");
    await untilNone(host, "road", isRestyled);
    await ada.keyboard.press("Control+Shift+z");
    await untilRow(host, "road", isRestyled);
  });

  await t.test("a clinic is put up, refused on the same spot, and bulldozed", async () => {
    await button(ada, "Building").click();
    await button(ada, "Clinic").click();
    await clickAt(ada, near(80, 38));
    assert.equal((await untilRow(host, "building", isNew)).kind, "clinic");
    await ada.mouse.move(...(await onScreen(ada, near(82, 38))));
    const refusal = await options.locator(".refusal").textContent();
    await clickAt(ada, near(82, 38));
    await untilNotice(ada, refusal);
    await ada.keyboard.press("x");
    await clickAt(ada, near(80, 38));
    await untilNone(host, "building", isNew);
  });

  await t.test("a stroke of the brush zones the street", async () => {
    await ada.keyboard.press("z");
    await ada.mouse.move(...(await onScreen(ada, near(50, 5))));
    await ada.mouse.down();
    await ada.mouse.move(...(await onScreen(ada, near(140, 50))), { steps: 3 });
    await ada.mouse.up();
    await untilRow(host, "plot", ({ zone, at: [[east]] }) => zone === "homes" && east > x + 130);
    await ada.keyboard.press("Escape");
  });

  await t.test("the tax goes up, and soon a house and a petition appear", async () => {
    await ada.keyboard.press("g");
    await ada.getByRole("slider", { name: "Tax" }).fill("45");
    await untilNotice(ada, "tax of 45%");
    await say(host, "/set_speed ticks_per_s=1000");
    await untilRow(host, "building", isNew);
    await untilRow(host, "petition", ({ kind }) => kind === "high_tax");
    await host.keyboard.press("Space");
    await untilRow(ada, "building", isNew);
    await ada.getByRole("banner").getByText("Paused").waitFor();
  });

  await t.test("a resident who signed says why, and the chain leads to the cause", async () => {
    await button(ada, "Petitions").click();
    await ada.getByRole("button", { name: /^High tax/ }).click();
    const signer = cardOf(ada).locator(".line:has(.face) a").first();
    const name = await signer.textContent();
    await signer.click();
    await untilCard(ada, name);
    const why = panel(ada, "Why").filter({ hasText: `${name} resents the tax` });
    await why.getByText(`${ADA} used set_tax`).waitFor();
    await why.getByRole("button", { name: /takes a tax of 45%/ }).click();
    await untilCard(ada, (await district()).name);
    await panel(ada, "Chain of causes")
      .getByRole("button", { name: /resents/ })
      .click();
    await untilCard(ada, name);

    await host.keyboard.press("k");
    await host.getByLabel("Name to find").fill(name.toUpperCase());
    await panel(host, "Search").getByRole("button", { name }).first().click();
    await untilCard(host, name);
  });

  await t.test("one click applies the petition's remedy", async () => {
    await ada.keyboard.press("p");
    const remedy = ada.getByRole("group", { name: "Remedy" }).filter({ hasText: "Set the tax" });
    const [percent] = /\d+%/.exec(await remedy.textContent());
    await remedy.getByRole("button", { name: "Do it" }).click();
    await untilNotice(ada, `tax of ${percent}`);
    await remedy.waitFor({ state: "hidden" });
  });

  await t.test("a sketch builds nothing until it has been tried and approved", async () => {
    const isPark = (row) => isNew(row) && row.kind === "park";
    await button(ada, "More").click();
    await button(ada, "What if").click();
    await button(ada, "Start a sketch").click();
    await say(ada, `/build_road points=${near(150, 60)};${near(150, 160)} name='"Quoted" | Way'`);
    await say(ada, `/build_building at=${near(120, 125)} kind=park`);
    await button(ada, "Sketching: 2 changes").waitFor();
    await button(ada, "1 day").click();
    await button(ada, "Run ahead").click();
    await ada
      .getByRole("row", { name: /^Your district's budget.* -[\d,.]+ ✕ ± [\d,.]+$/ })
      .waitFor();
    assert.ok(!(await rows(host, "building")).some(isPark));
    await button(ada, "Build it").click();
    await lookAt(host, near(80, 0), 1);
    await untilRow(host, "building", isPark);
    await untilRow(host, "road", ({ name }) => name === '"Quoted" | Way');
  });

  await t.test("both carry on when the server restarts", async () => {
    const before = await framing(ada);
    await server.stop();
    const trouble = (page) => page.getByRole("status").getByText("Reconnecting");
    for (const page of [ada, host]) await trouble(page).waitFor();
    assert.ok(sqlValue(save, "SELECT count(*) FROM link WHERE name = 'Bow'") > 3);

    await serve(t, save, "--speed", 0, "--port", server.port);
    for (const page of [ada, host]) {
      await trouble(page).waitFor({ state: "hidden" });
      await untilMap(page);
    }
    assert.deepEqual(await framing(ada), before);
    await ada.keyboard.press("Control+z");
    await untilNone(host, "building", (row) => isNew(row) && row.kind === "park");
    await ada.keyboard.press("g");
    await ada.getByRole("slider", { name: "Tax" }).waitFor();
  });

  await t.test("markup, escapes, emoji and right-to-left text stay text", async () => {
    const text =
      '<img src=x onerror="alert(1)"><b>hello</b> \u{1F389} \u05e9\u05dc\u05d5\u05dd \u001b[31m';
    await say(ada, text);
    const chat = panel(host, "Chat");
    await chat.getByText("hello").waitFor();
    assert.deepEqual(await chat.getByRole("log").locator("bdi").allTextContents(), [ADA, text]);
    await host.keyboard.press("a");
    await panel(host, "Players").getByRole("button", { name: ADA }).click();
    await panel(host, "Players").getByRole("heading", { name: ADA }).waitFor();
    assert.equal(await host.locator(".panels :is(img, i)").count(), 0);
  });

  await t.test(
    "in an outbreak she picks someone up, lets go, and carries them to bed",
    async () => {
      await button(host, "More").click();
      await button(host, "Outbreak").click();
      await host.getByRole("slider", { name: /^Transmission/ }).fill("0");
      await untilRow(
        ada,
        "slider",
        ({ title, value }) => /^Transmission/.test(title) && value === 0,
      );
      await say(host, "/start_outbreak cases=150");
      await ada.getByRole("button", { name: /^Flu/ }).waitFor();
      const {
        id,
        at: [centre],
      } = await district();
      const hers = sql(
        save,
        `SELECT p.id FROM person p JOIN building b ON b.id = home WHERE b.district = ${id}`,
      );
      await lookAt(ada, centre, 1.5);
      const isHers = (row) => row.building && hers.some((each) => each.id === row.person);
      const {
        building,
        at: [place],
      } = await untilRow(ada, "patient", isHers);
      await ada.keyboard.press("Escape");
      await lookAt(ada, place, 0.1);
      await untilRow(ada, "building", (row) => row.id === building);
      await button(ada, "Carry").click();
      await clickAt(ada, place);
      await untilRow(host, "held", ({ player }) => player === ADA);
      await button(ada, "Let go").waitFor();
      await ada.keyboard.press("Escape");
      await untilNone(host, "held", Boolean);

      await button(ada, "Let go").waitFor({ state: "hidden" });
      await clickAt(ada, place);
      const { home } = await untilRow(ada, "held", Boolean);
      await lookAt(ada, centre, 1.5);
      const { footprint } = await untilRow(ada, "building", (row) => row.id === home);
      const middle = [0, 1].map((axis) => (footprint[0][axis] + footprint[2][axis]) / 2);
      await lookAt(ada, middle, 0.1);
      await untilRow(ada, "building", (row) => row.id === home);
      await clickAt(ada, middle);
      await untilNone(ada, "held", Boolean);
      await untilNotice(ada, /^✓.* home/);
      await button(host, "Stop it").click();
      await ada.keyboard.press("g");
      await host.keyboard.press("a");
      await panel(host, "Players").getByRole("button", { name: ADA }).click();
    },
  );

  await t.test("the host reverts her deeds, and as an observer she has no tools", async () => {
    await host
      .getByRole("button", { name: /Build road/ })
      .last()
      .click();
    await untilRow(host, "road", isBow);
    await button(host, "Revert all").click();
    await button(host, "Really revert all?").click();
    await untilNone(host, "road", isBow);

    assert.equal(await ada.getByRole("group", { name: "Speed" }).count(), 0);
    await button(host, "Observer").click();
    await ada.getByRole("navigation", { name: "Tools" }).waitFor({ state: "hidden" });
    assert.ok(await ada.getByRole("slider", { name: "Tax" }).isDisabled());
    await ada.keyboard.press("!");
    await untilNotice(host, `${ADA} points here`);
  });

  await t.test("the host makes and revokes a link, and runs a season to its table", async () => {
    await button(host, "More").click();
    await button(host, "Hosting").click();
    await host.getByLabel("Whom it is for").fill("Cy");
    await button(host, "Make a link").click();
    assert.match(await host.getByLabel("The new link").inputValue(), /^http.*#token=\w+$/);
    const link = panel(host, "Hosting").getByRole("listitem").filter({ hasText: "Cy" });
    await link.getByRole("button", { name: "Revoke" }).click();
    await link.getByRole("button", { name: "Really revoke?" }).click();
    await link.getByText("revoked").waitFor();

    await button(host, "Rules").click();
    await host.getByLabel("Find a rule").fill("days_per_year");
    await host.getByText("No rule matches.").waitFor();
    await host.getByLabel("Find a rule").fill("caretaker");
    await host.getByRole("button", { name: "caretaker.enabled = no" }).click();
    await host.getByLabel("Value").fill("yes");
    await button(host, "Change the rule").click();
    await host.getByRole("button", { name: "caretaker.enabled = yes" }).waitFor();

    await button(host, "Season").click();
    await host.getByLabel("Days").fill("2");
    await button(host, "Start the season").click();
    await ada.getByText("Season ends in").waitFor();
    await say(host, "/set_speed ticks_per_s=1000");
    await ada.getByRole("heading", { name: "Final table" }).waitFor();
  });
});
