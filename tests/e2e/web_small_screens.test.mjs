// Every control of every panel and tool can be reached on a phone, held either way.
import assert from "node:assert/strict";
import test from "node:test";
import { button, joinedPage, rows, say, UNDRAWN, untilRow } from "./support/browser.mjs";
import { fastJson, found, serve, sqlValue } from "./support/programs.mjs";

const SIZES = [
  { width: 390, height: 720 },
  { width: 740, height: 340 },
  // The least that is laid out as a desktop.
  { width: 900, height: 500 },
];

/** Runs in the page. Scrolls only what a finger can, and names each control that stays out of reach. */
async function unreachable(within) {
  await new Promise(requestAnimationFrame);
  const faults = [];
  const scrolls = (box, axis) => /auto|scroll/.test(getComputedStyle(box)[`overflow${axis}`]);
  const CONTROLS = "button, a, input, select, textarea, summary, .legend li, .legend .ends > *";
  const seen = new Set();
  for (const control of document.querySelector(within).querySelectorAll(CONTROLS)) {
    if (!control.checkVisibility()) continue;
    // One row of a long list stands for the rest.
    const list = control.matches(".entry") && control.parentElement;
    if (list && seen.has(list) && control.nextElementSibling) continue;
    seen.add(list);
    const place = () => control.getClientRects()[0];
    for (let box = control.parentElement; box !== document.body; box = box.parentElement) {
      const [inner, outer] = [place(), box.getBoundingClientRect()];
      if (scrolls(box, "Y"))
        box.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
      if (scrolls(box, "X"))
        box.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
    }
    const { left, right, top, bottom } = place();
    const middle = [(left + right) / 2, (top + bottom) / 2];
    // Of something tall, a finger's worth is enough.
    const reach = Math.min(14, (bottom - top) / 2 - 3);
    const probes = [
      [left + 4, middle[1]],
      [right - 4, middle[1]],
      [middle[0], middle[1] - reach],
      [middle[0], middle[1] + reach],
    ];
    const cover = probes
      .map((at) => document.elementFromPoint(...at))
      .filter((hit) => !control.contains(hit));
    const clipped = control.matches(".legend *") && control.scrollWidth > control.clientWidth + 1;
    if (cover.length > 0 || clipped) {
      const name = control.ariaLabel ?? control.textContent.trim().slice(0, 30);
      faults.push(
        `${name}: ${clipped ? "clipped" : cover[0] ? `under ${cover[0].closest(".panel, #map, body").className || "the map"}` : "off the screen"}`,
      );
    }
  }
  return faults;
}

test("on a phone, no control is off the screen or covered", async (t) => {
  const save = await found(
    t,
    "--scenario",
    "first_steps",
    "--set",
    "district.count=12",
    "--set",
    "disease.flu.incubation_days=0",
  );
  await fastJson("apply", save, "start_outbreak", "cases=10");
  await fastJson("apply", save, "start_season");
  const server = await serve(t, save, "--speed", 0);
  const page = await joinedPage(t, server.hostLink, "Ann", { ...UNDRAWN, viewport: SIZES[0] });
  const junction = sqlValue(save, "SELECT from_node FROM link GROUP BY 1 ORDER BY count(*) DESC");
  const faults = [];
  const check = async (what, within = ".panels") => {
    for (const size of SIZES) {
      await page.setViewportSize(size);
      const found = await page.evaluate(unreachable, within);
      faults.push(...found.map((fault) => `${size.width} wide, ${what}: ${fault}`));
    }
    SIZES.reverse();
  };
  const open = async (address) => {
    await page.evaluate((to) => window.borough.address.open(to), address);
    await page.locator(".card").waitFor({ state: address === "/" ? "hidden" : "visible" });
  };

  await check("a newcomer");
  await say(page, "/take_district district=1");
  await untilRow(page, "district", ({ stewards }) => stewards === "Ann");
  await say(page, `/set_junction node=${junction} control=signals`);
  await say(page, "/rules");
  await button(page, "Close the answer").waitFor();
  await check("the chat and a long answer");
  await button(page, "Close the answer").click();
  await page.getByRole("button", { name: /^Chat/ }).click();

  await button(page, "More").click();
  await check("the menu", ".more");
  await button(page, "Help").click();
  await check("the help", "dialog");
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "hidden" });

  await open("/what-if");
  await button(page, "Start a sketch").click();
  await open("/sql");
  await button(page, "Run").click();
  await button(page, "CSV").waitFor();
  const panels = "search petitions layers season outbreak what-if sql news players styles settings";
  const pages = "host host/clock host/season host/rules commands commands/build_road";
  const own = "players/me/link players/Ann petition/1";
  const cards = `district/1 person/1 building/1 link/1 node/${junction} town/1`;
  for (const address of `${panels} ${pages} ${own} ${cards}`.split(" ")) {
    await open(`/${address}`);
    await check(address);
  }

  await open("/layers");
  for (const layer of ["Land use", "Congestion", "Districts"]) {
    await button(page, layer).click();
    await check(`${layer} and its panel`);
  }
  await open("/");
  await check("a legend");
  assert.equal(await page.locator(".legend li").count(), (await rows(page, "district")).length);

  const tools = await page
    .locator(".toolbar [aria-pressed]")
    .evaluateAll((all) => all.map((each) => each.ariaLabel));
  assert.equal(tools.length, 11);
  for (const address of ["/", `/node/${junction}`]) {
    await open(address);
    for (const tool of tools) {
      await button(page, tool).first().dispatchEvent("click");
      await check(`${tool} at ${address}`);
    }
  }
  assert.deepEqual(faults, []);

  // With the chat open, a tool's options are in sight without scrolling.
  await open("/");
  await page.setViewportSize({ width: 740, height: 340 });
  await page.keyboard.press("Escape");
  await say(page, "Hello");
  for (const tool of ["Road", "Zone"]) {
    await button(page, tool).first().dispatchEvent("click");
    const hidden = (box) => box.scrollHeight - box.clientHeight;
    for (const panel of [".tool-options", ".chat"])
      assert.ok((await page.locator(panel).evaluate(hidden)) <= 1, `${panel} with ${tool}`);
  }
});
