// Joins a town in Chromium, and waits for its roads and for a line of its chat.
// Usage: node join_in_browser.mjs LINK LINE
import { test } from "node:test";
import { joinedPage } from "../tests/e2e/support/browser.mjs";

const [link, line] = process.argv.slice(2);

test("a browser joins the town", async (t) => {
  const page = await joinedPage(t, link, "Bob");
  await page.getByText(line).first().waitFor({ state: "attached" });
});
