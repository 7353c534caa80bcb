// What the page shows is what the town holds, and a slip of the hand costs nothing.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import {
  button,
  cardOf,
  clickAt,
  joinedPage,
  lookAt,
  onScreen,
  pixelsOf,
  rows,
  say,
  stopDrawing,
  untilCard,
  untilDrawn,
  untilMap,
  untilNotice,
  untilRow,
} from "./support/browser.mjs";
import { Client } from "./support/client.mjs";
import { serve, sql, sqlValue, until } from "./support/programs.mjs";
import { BRIDGE, CORNER, foundScenes } from "./support/scenes.mjs";

const isDarkRed = (red, green, blue) => red > 130 && green < 80 && blue < 60;
const isDarkBlue = (red, green, blue) => red < 60 && blue > 130;

test("the screens", async (t) => {
  const { save, node, patient, standing } = await foundScenes(t);
  const server = await serve(t, save, "--speed", 0);
  const host = await Client.join(t, server.hostLink, "Bo");
  await host.must("give", { district: 2, to: patient.district, amount: 5000 });
  const page = await joinedPage(t, server.inviteLink, "Ann");
  const open = (address) => page.evaluate((to) => window.borough.address.open(to), address);
  const legend = page.getByRole("region", { name: "Legend" });
  /** How often a command has been applied, once all that the page has sent is through. */
  const applied = async (command) => {
    await page.evaluate(() => window.borough.session.command({ name: "save", args: {} }));
    return sqlValue(
      save,
      `SELECT count(*) FROM command_log WHERE command = '${command}' AND player = 'Ann'`,
    );
  };
  const query = async (text) => {
    await open("/sql");
    await page.getByLabel("Query", { exact: true }).fill(text);
    await button(page, "Run").click();
    await page.getByText(/as of tick/).waitFor();
  };
  const untilBridgeIs = async (matches) => {
    const [left, top] = (await onScreen(page, BRIDGE)).map(Math.round);
    await until("the bridge's colour", async () => {
      await untilDrawn(page);
      return (await pixelsOf(page, matches)).some(([x, y]) => x === left && y === top);
    });
  };
  const download = async (from, name) => {
    const [file] = await Promise.all([from.waitForEvent("download"), button(from, name).click()]);
    return readFileSync(await file.path(), "utf8").slice(1);
  };

  await t.test(
    "a bridge takes a layer's colour and a query's, which the next query clears",
    async () => {
      await lookAt(page, BRIDGE, 0.4);
      await open("/layers");
      await button(page, "Congestion").click();
      await untilBridgeIs(isDarkBlue);
      await query("SELECT id AS link, bridge FROM link");
      await untilBridgeIs(isDarkRed);
      await query("SELECT 1");
      await legend.waitFor({ state: "hidden" });
    },
  );

  await t.test("a bus line is drawn along its roads, until they are cut", async () => {
    await open("/");
    await lookAt(page, [3240, 6360], 0.8);
    const at = await onScreen(page, [CORNER[0] - 60, CORNER[1]]);
    const inked = () =>
      page.evaluate(([x, y]) => {
        const pen = document.querySelector("#map canvas + canvas").getContext("2d");
        const [red, , blue, alpha] = pen.getImageData(x, y, 1, 1).data;
        return alpha > 100 && blue > 2 * red;
      }, at);
    await until("the course", inked);
    await stopDrawing(page);
    const link = sqlValue(
      save,
      "SELECT link.id FROM link JOIN node ON node.id = to_node WHERE x_m = 3300 AND y_m = 6450",
    );
    await host.must("demolish_road", { link });
    await until("the course to go", async () => !(await inked()));
  });

  await t.test("Districts gives each building the colour of its own", async () => {
    await lookAt(page, [0, 0], 4);
    await open("/layers");
    await button(page, "Districts").click();
    const buildings = sql(save, "SELECT id, district FROM building ORDER BY id");
    await until(
      "the buildings",
      async () => (await rows(page, "building")).length === buildings.length,
    );
    const [colours, keys] = await page.evaluate(() => {
      const [{ replica }, lens] = [window.borough.session, window.borough.lens.value];
      return [
        replica.building.rows.map((row) => lens.building(row, replica)),
        lens.legend(replica).keys,
      ];
    });
    assert.deepEqual(
      colours,
      buildings.map(({ district }) => keys[district - 1][1]),
    );
    await button(page, "Nothing").click();
  });

  await t.test("the final table is that of the season's end", async () => {
    await say(page, `/take_district district=${patient.district}`);
    await untilRow(page, "district", ({ stewards }) => stewards === "Ann");
    await open("/season");
    await page.getByRole("heading", { name: "Final table" }).waitFor();
    assert.deepEqual(
      await page.locator(".card ol small").allTextContents(),
      standing.flatMap(({ stewards, goals }) => [
        stewards ?? "The caretaker",
        `${goals} goal${goals === 1 ? "" : "s"}`,
      ]),
    );
  });

  await t.test("Carry takes the player's own patient", async () => {
    await open("/");
    await lookAt(page, [patient.x, patient.y], 0.1);
    await untilRow(page, "patient", ({ id }) => id === patient.id);
    await button(page, "Carry").click();
    await clickAt(page, [patient.x, patient.y]);
    await untilNotice(page, /^✓ Holding/);
    await untilRow(page, "held", Boolean);
    await button(page, "Inspect").click();
  });

  await t.test("a chart has gaps for NULL, signs, and every row and column", async () => {
    await query(
      "SELECT 'a' AS name, -4 AS n, 1 AS m, 'x' AS note UNION ALL VALUES ('b', NULL, 2, 'y'), ('c', 12, 3, 'z')",
    );
    await button(page, "Chart").click();
    const bars = page.getByRole("table", { name: "Bars" });
    assert.deepEqual(
      await bars.locator("td").allTextContents(),
      "a -4 1 b null 2 c 12 3".split(" "),
    );
    const spans = await bars
      .locator("td:nth-child(2) .scales > *")
      .evaluateAll((all) => all.map(({ style }) => [style.left, style.width]));
    assert.deepEqual(spans, [
      ["0%", "25%"],
      ["25%", "75%"],
    ]);
    await page.getByText("Not drawn, for holding text: note.").waitFor();

    await query("SELECT name, id FROM person ORDER BY id LIMIT 201");
    await button(page, "Chart").click();
    await button(page, "Later rows").click();
    await page.getByText("Rows 201 to 201 of 201").waitFor();
    assert.equal(await bars.locator("tbody tr").count(), 1);

    await query(
      "SELECT 0.1 AS x, 1 a, 2 b, 3 c, 4 d, -5 e UNION ALL VALUES (0.2, NULL, 1, 2, 3, -2), (0.3, 3, 2, 1, 0, NULL)",
    );
    await button(page, "Chart").click();
    await page.locator(".u-legend").waitFor();
    assert.deepEqual(await page.locator(".u-value").allTextContents(), "0.3 3 2 1 0 –".split(" "));
  });

  await t.test("in a CSV a formula stays text, and funds are a number", async () => {
    await query("SELECT '=1+1' || char(10) || 'x' AS a, -2 AS b");
    assert.equal(await download(page, "CSV"), `a,b\r\n"'=1+1\nx",-2\r\n`);
    await host.must("save");
    const statistics = await page.context().newPage();
    await statistics.goto(new URL("statistics", server.inviteLink).href);
    await statistics.getByRole("region", { name: "Districts" }).getByText("Ann").waitFor();
    const lines = (await download(statistics, "Districts as CSV")).trim().split("\r\n").slice(1);
    assert.deepEqual(
      lines.map((line) => Math.round(100 * line.split(",")[4])),
      sql(save, "SELECT treasury_cents AS cents FROM district").map(({ cents }) => cents),
    );
    await statistics.close();
  });

  await t.test("the chat has /help, and takes what the server does", async () => {
    await page.getByLabel("Message").fill("/help zone");
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: "Zone" }).waitFor();
    assert.equal(await page.getByLabel("Radius m").getAttribute("max"), "200");
    await page.getByLabel("Message").fill("/help");
    await page.keyboard.press("Enter");
    await page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
    await say(page, "x".repeat(600));
    assert.equal((await untilRow(page, "chat", Boolean)).text, "x".repeat(500));
    await say(page, `/sql query="SELECT length('${"y".repeat(900)}') + 1"`);
    await untilNotice(page, "901");
    await say(page, `/sql query=${"é".repeat(9000)}`);
    await untilNotice(page, /bytes; the limit is/);
    await page.getByLabel("Message").fill("");
    await page.keyboard.press("Escape");
  });

  await t.test("a paste that is too long is refused, not cut short", async () => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await query("SELECT 2");
    await page.evaluate(() => navigator.clipboard.writeText("0".repeat(4000)));
    await page.getByLabel("Query", { exact: true }).press("Control+v");
    await untilNotice(page, "That makes 4,008 characters; the limit is 4,000.");
    assert.equal(await page.getByLabel("Query", { exact: true }).inputValue(), "SELECT 2");
  });

  await t.test("a double click or a held key pays once, and confirms nothing", async () => {
    await open(`/district/${patient.district}`);
    const borrow = button(page, "Borrow");
    await page.getByLabel("Amount to borrow").fill("10");
    // The first is answered before the second comes.
    await borrow.click();
    assert.equal(await applied("borrow"), 1);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    assert.equal(await applied("borrow"), 1);
    await borrow.focus();
    await page.keyboard.down("Enter");
    assert.equal(await applied("borrow"), 2);
    await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    assert.equal(await applied("borrow"), 2);

    await open(`/district/${(await untilRow(page, "district", ({ stewards }) => !stewards)).id}`);
    await button(page, "Move here").dblclick();
    await button(page, "Really move here?").waitFor();
    await page.mouse.move(0, 0);
    // Two taps, from a browser that counts each as the first.
    await button(page, "Move here").evaluate(async (target) => {
      for (const tap of [1, 2]) {
        const shared = { bubbles: true, cancelable: true, clientX: tap, clientY: 0, detail: 1 };
        target.dispatchEvent(new PointerEvent("pointerdown", { ...shared, pointerType: "touch" }));
        target.dispatchEvent(new MouseEvent("click", shared));
        await null;
      }
    });
    await button(page, "Really move here?").waitFor();
    assert.equal(await applied("take_district"), 1);
  });

  await t.test("a slider's keys give one command", async () => {
    await open(`/district/${patient.district}`);
    const tax = page.getByRole("slider", { name: "Tax", disabled: false });
    const before = Number(await tax.inputValue());
    // All in one go, for a busy machine might otherwise let the keys come to rest.
    await tax.evaluate((input) => {
      for (let press = 0; press < 3; press++) {
        input.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
        input.stepUp();
        for (const type of ["input", "change"]) input.dispatchEvent(new Event(type));
      }
    });
    await untilNotice(page, `tax of ${before + 3}%`);
    assert.equal(await applied("set_tax"), 1);
  });

  const changes = page.getByRole("list", { name: "Changes" }).getByRole("listitem");
  await t.test("a sketch keeps one value of a setting, and outlasts a reload", async () => {
    await host.must("set_role", { name: "Ann", role: "host" });
    await open("/what-if");
    await button(page, "Start a sketch").click();
    await open(`/district/${patient.district}`);
    for (const percent of ["31", "32"])
      await page.getByRole("slider", { name: "Tax" }).fill(percent);
    await say(page, "/build_road points=5000,6000;5100,6000");
    // The second would stand on the first.
    for (let park = 0; park < 2; park++) {
      await say(page, "/build_building at=5050,6035 kind=park");
      await button(page, "Sketching: 3 changes").waitFor();
    }
    await page.locator(".notices .trouble").waitFor();
    await button(page, "Sketching: 3 changes").waitFor();
    await page.reload();
    await stopDrawing(page);
    await untilMap(page);
    assert.equal(await page.getByRole("slider", { name: "Tax" }).inputValue(), "32");
    await button(page, "Sketching: 3 changes").click();
    await changes.getByText("tax of 32%").waitFor();
  });

  await t.test("a trial's table goes with its period", async () => {
    await button(page, "1 day").click();
    await button(page, "Run ahead").click();
    await page.getByText("After 1 day").waitFor();
    await open("/news");
    await open("/what-if");
    assert.equal(await button(page, "1 day").getAttribute("aria-pressed"), "true");
    await button(page, "7 days").click();
    await page.getByRole("table", { name: "Differences" }).waitFor({ state: "hidden" });
  });

  await t.test("a refused step is shown, and keeps the rest from being built", async () => {
    await button(page, "Remove change 2").click();
    await changes.nth(1).getByText("✕ Refused").waitFor();
    await button(page, "Build it").click();
    await untilNotice(page, /^Nothing is built: command 2/);
    assert.deepEqual([await applied("set_tax"), await changes.count()], [1, 2]);
    await button(page, "Discard").click();
  });

  await t.test("a remedy is on offer again after its undo", async () => {
    await open("/petitions");
    const remedy = page
      .getByRole("group", { name: "Remedy" })
      .filter({ hasText: /Build|Zone/ })
      .first();
    const words = await remedy.locator("b").textContent();
    await remedy.getByRole("button", { name: "Do it" }).click();
    await untilNotice(page, /^✓/);
    await button(page, "Undo").click();
    await page
      .getByRole("group", { name: "Remedy" })
      .filter({ hasText: words })
      .getByRole("button", { name: "Do it", disabled: false })
      .first()
      .waitFor();
    assert.equal(await page.getByText("✓ Done.").count(), 0);
  });

  await t.test("a double click on the map builds once", async () => {
    await open("/");
    await lookAt(page, [4000, 6000], 0.5);
    const before = await applied("build_road");
    await button(page, "Road").click();
    await clickAt(page, [3980, 6000]);
    await page.mouse.click(...(await onScreen(page, [4060, 6000])), { clickCount: 3 });
    await untilNotice(page, "80 m of street");
    assert.equal(await applied("build_road"), before + 1);
    await button(page, "Inspect").click();
  });

  await t.test("a junction's card says that it has become a roundabout", async () => {
    await open(`/node/${node}`);
    await button(page, "Change roundabout").click();
    await button(page, "Apply").click();
    await untilCard(page, "Now a roundabout");
    await cardOf(page)
      .getByText(/^Ann, on day/)
      .waitFor();
  });
});
