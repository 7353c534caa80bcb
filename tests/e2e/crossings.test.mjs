// Footways, crossings, tunnels and the names of places, in both clients and in GeoJSON.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { button, clickAt, joinedPage, lookAt, UNDRAWN, untilRow } from "./support/browser.mjs";
import { boroughJson, serve } from "./support/programs.mjs";
import { imported, osm, withStreet } from "./support/sketch.mjs";
import { joinTerminal } from "./support/tmux.mjs";

test("crossings and tunnels are built and shown", async (t) => {
  const sketch = withStreet();
  sketch.square(-60, 40, 40, "building=school,name=Hill School");
  const save = await imported(t, osm(sketch.objects));
  await boroughJson("apply", save, "build_road", "points=2800,3000;3200,3000", "name=Quay");
  const server = await serve(t, save, "--speed", 0);
  const ann = await joinTerminal(t, server.hostLink, "Ann", { columns: 120, rows: 40 });

  await t.test("the terminal names places, and builds and undoes a zebra", async () => {
    await ann.goTo("-60,0");
    await ann.sees(/Hill School/);
    await ann.goTo("2900,3000");
    ann.press("Z");
    await ann.sees(/Crossing: zebra {2}✓ a zebra crossing over Quay/);
    ann.press("Enter");
    await ann.sees(/Done: a zebra/);
    await ann.escape();
    ann.press("J", "+", "+");
    await ann.sees(/≡/);
    ann.press("u");
    await ann.sees((screen) => !screen.includes("≡"));
    ann.press("r", "i", "i");
    await ann.sees(/Road: street, tunnel/);
  });

  await t.test("the browser builds a subway and signals", async () => {
    const page = await joinedPage(t, server.hostLink, "Ada", UNDRAWN);
    await lookAt(page, [3000, 3000], 0.4);
    await untilRow(page, "road", ({ name }) => name === "Quay");
    await page.keyboard.press("r");
    await page.getByLabel("Kind").selectOption("footway");
    await page.getByLabel("Level").selectOption("tunnel");
    for (const north of [2975, 3040]) await clickAt(page, [3060, north]);
    await button(page, "Build").click();
    const subway = await untilRow(page, "road", ({ kind }) => kind === "footway");
    assert.equal(subway.layer, -1);

    await button(page, "Crossing").click();
    await page.getByLabel("Kind").selectOption("signals");
    await clickAt(page, [3000, 3000]);
    await untilRow(page, "road_mark", ({ crossing }) => crossing === "signals");
  });

  await t.test("GeoJSON has them, and who may use each way", async () => {
    await server.stop();
    const path = join(dirname(save), "map.geojson");
    await boroughJson("export", save, path);
    const { features } = JSON.parse(readFileSync(path, "utf8"));
    const of = (kind) => features.find(({ properties }) => properties.kind === kind);
    assert.equal(of("crossing").geometry.type, "Point");
    assert.equal(of("crossing").properties.crossing, "signals");
    const { foot, car_back: carBack, layer } = of("footway").properties;
    assert.deepEqual([foot, carBack, layer], ["yes", "no", -1]);
  });
});
