// Parking from a map's tags, and its fees and car parks in both clients.
import assert from "node:assert/strict";
import test from "node:test";
import {
  button,
  clickAt,
  joinedPage,
  lookAt,
  UNDRAWN,
  untilCard,
  untilNotice,
  untilRow,
} from "./support/browser.mjs";
import { boroughJson, serve, sql } from "./support/programs.mjs";
import { imported, osm, withStreet } from "./support/sketch.mjs";
import { joinTerminal } from "./support/tmux.mjs";

test("parking", async (t) => {
  const sketch = withStreet();
  const street = (y, tags) => sketch.line(-100, y, 100, y, `highway=residential,${tags}`);
  street(200, "name=Both,parking:lane:both=parallel,parking:condition:both=ticket");
  street(-200, "name=Right,parking:right=lane,parking:left=no");
  street(150, "name=None,parking:both=no");
  sketch.square(-200, 40, 50, "amenity=parking,name=Market,fee=yes,landuse=grass");
  sketch.node([-200, 40], "amenity=parking");
  sketch.square(-300, 40, 25, "amenity=parking,parking=multi-storey,building=yes");
  sketch.node([-400, 20], "amenity=parking,capacity=7,access=customers");
  const save = await imported(t, osm(sketch.objects));

  await t.test("comes from the map's tags", () => {
    const rows = (query) => sql(save, query).map(Object.values);
    assert.deepEqual(
      rows("SELECT name, places, area IS NOT NULL, restricted, ticketed FROM car_park"),
      [
        ["Market", 100, 1, 0, 1],
        [null, 100, 0, 0, 0],
        [null, 7, 0, 1, 0],
      ],
    );
    assert.deepEqual(rows("SELECT kind FROM area"), [["car_park"]]);
    const streets = rows(`SELECT lanes, no_parking, parking_fee_cents FROM link
      JOIN style ON style.id = link.style WHERE link.name NOT NULL ORDER BY link.name`);
    assert.deepEqual(
      streets.map(([lanes, ...rest]) => [lanes.match(/parking|up/g).join(" "), ...rest]),
      [
        ["parking up parking", 0, 100],
        ["up", 1, 0],
        ["up parking", 0, 0],
      ],
    );
  });

  const server = await serve(t, save, "--speed", 0);

  await t.test("the terminal shows a car park, removes it and undoes that", async () => {
    const ann = await joinTerminal(t, server.hostLink, "Ann", { columns: 120, rows: 40 });
    await ann.goTo("-200,40");
    await ann.sees(/car park, 0 of 100 places taken/);
    ann.press("x");
    await ann.sees(/✓ Market, with 0 of its 100 places taken/);
    ann.press("Enter");
    await ann.sees(/Done: Market/);
    await ann.escape();
    ann.press("u");
    await ann.sees(/car park, 0 of 100 places taken/);
  });

  await t.test("the browser builds one, opens its card, and sets a street's fee", async () => {
    const page = await joinedPage(t, server.hostLink, "Ada", UNDRAWN);
    await lookAt(page, [200, 0], 0.4);
    await untilRow(page, "car_park", ({ name }) => name === "Market");
    await button(page, "Building").click();
    await button(page, "Car park").click();
    await clickAt(page, [200, 30]);
    await untilRow(page, "car_park", ({ places }) => places === 40);
    await button(page, "Inspect").click();
    await clickAt(page, [200, 30]);
    await untilCard(page, "Car park");

    await button(page, "Alter").click();
    await page.getByLabel("Change", { exact: true }).selectOption("set_parking_fee");
    await page.getByLabel("Dollars an hour").fill("1.5");
    await clickAt(page, [180, 0]);
    await untilNotice(page, /parking at \$1\.50 an hour/i);
  });

  await server.stop();
  await boroughJson("check", save);
});
