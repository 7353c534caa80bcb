// The browser keeps its best link, and a player's name reaches a second browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, openPage, UNDRAWN } from "./support/browser.mjs";
import { Client } from "./support/client.mjs";
import { found, serve, until } from "./support/programs.mjs";

const SMALL = { ...UNDRAWN, viewport: { width: 390, height: 560 } };

async function whoIs(page) {
  const me = await until("a player", () =>
    page.evaluate("window.borough?.session.me.value").catch(() => undefined),
  );
  return `${me.name}, ${me.role}`;
}

test("a host keeps their link after trying an observer's, and a name moves by its link", async (t) => {
  const server = await serve(t, await found(t), "--speed", 0);
  const address = new URL(".", server.hostLink).href;
  const script = await Client.join(t, server.hostLink, "host");
  const observerLink = await script.must("invite", { role: "observer" });

  const page = await openPage(t, server.hostLink, SMALL);
  await page.getByLabel("Your name").fill("host");
  await page.mouse.click(2, 2);
  await page.keyboard.press("Enter");
  assert.equal(await whoIs(page), "host, host");

  await page.goto(observerLink);
  await page.getByText("is for the host").waitFor();
  await page.getByLabel("Your name").fill("Olga");
  await page.keyboard.press("Enter");
  assert.equal(await whoIs(page), "Olga, observer");
  await button(page, "More").click();
  await button(page, "Your personal link").click();
  await button(page, "Make my link").click();
  const personal = await page.getByLabel("The new link").inputValue();

  const tab = await page.context().newPage();
  await tab.goto(address);
  assert.equal(await whoIs(tab), "host, host");
  await tab.close();
  await button(page, "More").click();
  await Promise.all([page.waitForEvent("load"), button(page, "Back as host").click()]);
  assert.equal(await whoIs(page), "host, host");
  await page.close();

  assert.equal(await whoIs(await openPage(t, personal, SMALL)), "Olga, observer");
});
