// The browser's part in access: sending again, pointing, the cookie, and being turned away.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage, UNDRAWN } from "./support/browser.mjs";
import { Client } from "./support/client.mjs";
import { found, serve, until } from "./support/programs.mjs";
import { cuttingRelay } from "./support/relay.mjs";

test("a page resends, points, follows its role, says why it was turned away, and inspects", async (t) => {
  const server = await serve(t, await found(t), "--speed", 0);
  const host = await Client.join(t, server.hostLink, "host");
  const relay = await cuttingRelay(t, server.port);
  const link = server.inviteLink.replace(`:${server.port}/`, `:${relay.port}/`);
  const page = await openPage(t, link, { ...UNDRAWN, viewport: { width: 360, height: 480 } });
  const untilRole = (role) =>
    until(
      role,
      async () => role === (await page.evaluate("window.borough?.session.me.value?.role")),
    );
  await page.getByLabel("Your name").fill("Ada");
  await page.keyboard.press("Enter");
  await untilRole("steward");

  const outcome = await page.evaluate(() =>
    globalThis.borough.session.command({ name: "chat", args: { text: "once" } }),
  );
  assert.deepEqual([outcome.ok, relay.cuts], [true, 1]);
  await page.evaluate(() => globalThis.borough.session.point([12, 34]));
  await until("the cursor", () => String(host.rows("cursor")[0]?.[1]) === "120,340");
  assert.equal(host.rows("chat").length, 1);

  await host.must("set_role", { name: "Ada", role: "host" });
  await until("the cookie", async () => (await page.context().cookies()).length);
  await untilRole("host");
  await host.must("ban", { name: "Ada" });
  await page.getByText("The host has banned you from this town.").waitFor();

  await host.must("unban", { name: "Ada" });
  await page.goto(new URL("/entity?eid=person:7", link).href);
  await page.getByLabel("age", { exact: true }).fill("41");
  await page.keyboard.press("Enter");
  await page.getByRole("status").getByText("Changed").waitFor();
  assert.equal(await page.getByLabel("age", { exact: true }).inputValue(), "41");
  assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
});
