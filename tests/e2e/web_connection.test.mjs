// How the browser gets in, and what it does when it cannot.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import {
  button,
  joinedPage,
  openPage,
  rows,
  UNDRAWN,
  untilCard,
  untilMap,
  untilNotice,
} from "./support/browser.mjs";
import { fastJson, found, serve, sql, sqlValue, until } from "./support/programs.mjs";

const untilAlert = (page, text) => page.getByRole("alert").filter({ hasText: text }).waitFor();
const players = async (page) => (await rows(page, "player")).map(({ name }) => name);

test("getting in, and back in", async (t) => {
  const save = await found(t);
  await fastJson("run", save, "--days", 3);
  sql(save, `UPDATE district SET name = '=1+1, "Süd"' WHERE id = 1`);
  const server = await serve(t, save, "--speed", 0);
  const address = `http://127.0.0.1:${server.port}/`;
  const page = await joinedPage(t, server.inviteLink, "Ada", UNDRAWN);
  const other = await openPage(t, address);

  await t.test("no link and a wrong link are explained, and a right one then works", async () => {
    await untilAlert(other, "Open the whole link");
    await other.goto(`${address}#token=0123456789abcdef`);
    await untilAlert(other, "This link does not open this town");
    await other.goto(server.inviteLink);
    await other.getByLabel("Your name").waitFor();
  });

  await t.test("a name that someone else owns is refused", async () => {
    await other.getByLabel("Your name").fill("Ada");
    await other.keyboard.press("Enter");
    await untilAlert(other, /\w/);
    assert.ok(await other.getByLabel("Your name").isEditable());
    assert.deepEqual(await players(page), ["Ada"]);
  });

  await t.test("a page of another version is told to reload", async () => {
    await other.addInitScript(() => {
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (hello) {
        const version = String.fromCharCode(...hello).indexOf("version") + "version".length;
        if (location.pathname === "/") hello[version] += 1;
        send.call(this, hello);
      };
    });
    await other.reload();
    await untilAlert(other, "another version");
  });

  await t.test("a browser without WebGL2 is told so", async () => {
    await other.addInitScript(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind) {
        return kind === "2d" ? getContext.call(this, kind) : null;
      };
    });
    await other.reload();
    await untilAlert(other, "WebGL2");
  });

  await t.test("the statistics need no WebGL, fit a phone, and download as CSV", async () => {
    await other.setViewportSize({ width: 360, height: 640 });
    await other.goto(server.inviteLink.replace("/#", "/statistics#"));
    await other.getByLabel("Your name").fill("Cy");
    await other.keyboard.press("Enter");
    const csv = async (title) => {
      const download = other.waitForEvent("download");
      await button(other, `${title} as CSV`).click();
      return readFileSync(await (await download).path(), "utf8")
        .trim()
        .split("\r\n");
    };
    const days = sql(save, "SELECT day, population FROM daily");
    assert.equal(days.length, 3);
    assert.deepEqual(await csv("Population"), [
      "day,population",
      ...days.map(({ day, population }) => `${day},${population}`),
    ]);
    const women = (await csv("Age pyramid"))
      .slice(1)
      .reduce((sum, row) => sum + Number(row.split(",")[1]), 0);
    assert.equal(women, sqlValue(save, "SELECT count(*) FROM person WHERE sex = 'female'"));
    assert.match((await csv("Districts"))[1], /^"'=1\+1, ""Süd""",/);
    assert.ok(
      await other.getByRole("region", { name: "Population" }).locator("canvas").isVisible(),
    );
    assert.ok(await other.evaluate("document.documentElement.scrollWidth <= innerWidth"));
    await other.close();
  });

  await t.test("a reload needs neither the link nor the name again", async () => {
    assert.equal(page.url(), address);
    await page.reload();
    await untilMap(page);
    await until("one Ada", async () => String(await players(page)) === "Ada");
  });

  await t.test("a card's link holds no token, and opens in another tab", async () => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.goto(`${address}#/person/1`);
    await button(page, "Copy link").click();
    await untilNotice(page, "Link copied");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(link, `${address}#/person/1`);
    const tab = await page.context().newPage();
    await tab.goto(link);
    await untilCard(tab, sqlValue(save, "SELECT name FROM person WHERE id = 1"));
    assert.equal(tab.url(), link);
    await tab.close();
  });
});
