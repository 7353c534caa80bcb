// The browser's part in access: sending again, pointing, and being turned away.
import assert from "node:assert/strict";
import { test } from "node:test";
import { joinedPage } from "./support/browser.mjs";
import { Client } from "./support/client.mjs";
import { found, serve, until } from "./support/programs.mjs";
import { cuttingRelay } from "./support/relay.mjs";

test("a page resends, points, follows its role, and says why it was turned away", async (t) => {
  const server = await serve(t, await found(t), "--speed", 0);
  const host = await Client.join(t, server.hostLink, "host");
  const relay = await cuttingRelay(t, server.port);
  const link = server.inviteLink.replace(`:${server.port}/`, `:${relay.port}/`);
  const page = await joinedPage(t, link, "Ada");

  const outcome = await page.evaluate(() =>
    globalThis.borough.session.command({ name: "chat", args: { text: "once" } }),
  );
  assert.deepEqual([outcome.ok, relay.cuts], [true, 1]);
  await page.evaluate(() => globalThis.borough.session.point([12, 34]));
  await until("the cursor", () => String(host.rows("cursor")[0]?.[1]) === "120,340");
  assert.equal(host.rows("chat").length, 1);

  await host.must("set_role", { name: "Ada", role: "observer" });
  await page.waitForFunction(() => globalThis.borough.session.me.value.role === "observer");
  await host.must("ban", { name: "Ada" });
  await page.getByText("The host has banned you from this town.").waitFor();
});
