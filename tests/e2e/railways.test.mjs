// Railways from a map, in exports, and in both clients.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  cardOf,
  clickAt,
  joinedPage,
  lookAt,
  pixelsOf,
  stopDrawing,
  untilCard,
  untilRow,
} from "./support/browser.mjs";
import {
  boroughJson,
  needsSharedData,
  scratch,
  serve,
  sharedData,
  sql,
  sqlValue,
  until,
} from "./support/programs.mjs";
import { imported, osm, withStreet } from "./support/sketch.mjs";
import { joinTerminal } from "./support/tmux.mjs";

test("a map's railways", async (t) => {
  const sketch = withStreet();
  const [west, east] = [-2.5, 2.5].map((x) =>
    sketch.line(x, -2000, x, 300, "railway=rail,maxspeed=120"),
  );
  sketch.line(9, 100, 9, 300, "railway=rail,service=yard");
  sketch.node([-30, 250], "railway=station,name=Nord");
  sketch.node([-400, 400], "railway=halt,name=Nowhere");
  sketch.line(-200, -300, -200, 300, "railway=subway,tunnel=yes,tracks=2");
  sketch.line(-100, -300, -100, 300, "railway=abandoned");
  sketch.way(
    [
      [-500, 1],
      [500, 1],
      [700, 200],
    ],
    "railway=tram",
  );
  const save = await imported(t, osm(sketch.objects));

  await t.test("become tracks, each of a pair for its own direction, cut at the map's edge", () => {
    const ways = (id) =>
      sql(save, `SELECT DISTINCT way, speed_limit_kmh AS kmh FROM track WHERE osm_id = ${id}`);
    assert.deepEqual(ways(east), [{ way: "forward", kmh: 120 }]);
    assert.deepEqual(ways(west), [{ way: "back", kmh: 120 }]);
    assert.deepEqual(sql(save, "SELECT DISTINCT level, way FROM track WHERE kind = 'metro'"), [
      { level: "tunnel", way: "double" },
    ]);
    assert.equal(sqlValue(save, "SELECT round(sum(length_m)) FROM track WHERE siding"), 200);
    assert.equal(sqlValue(save, "SELECT count(*) FROM track_node WHERE edge AND y_m = -500"), 2);
    assert.deepEqual(sql(save, "SELECT name, round(x_m) AS x FROM station"), [
      { name: "Nord", x: -3 },
    ]);
  });

  await t.test("give a street the rails that run in it, and one crossing for two tracks", () => {
    assert.equal(sqlValue(save, "SELECT min(rails) FROM link"), 1);
    assert.deepEqual(
      sql(save, "SELECT DISTINCT level FROM track WHERE kind = 'tram' ORDER BY 1").map(
        ({ level }) => level,
      ),
      ["ground", "street"],
    );
    assert.equal(sqlValue(save, "SELECT count(*) FROM level_crossing WHERE abs(x_m) < 450"), 1);
  });

  await t.test("are exported", async () => {
    await boroughJson("export", save, `${save}.geojson`);
    const all = JSON.parse(readFileSync(`${save}.geojson`, "utf8")).features.map(
      (each) => each.properties,
    );
    for (const table of ["track", "station", "level_crossing"])
      assert.equal(
        all.filter((each) => each.table === table).length,
        sqlValue(save, `SELECT count(*) FROM ${table}`),
      );
    assert.ok(all.find(({ table }) => table === "link").rails);
  });
});

test(
  "Bad Hersfeld has its double main line, its branch and its two stations",
  needsSharedData,
  async (t) => {
    const save = join(scratch(t), "town.db");
    await boroughJson(
      "new",
      save,
      "--map",
      join(sharedData, "osm/bad-hersfeld.osm.pbf"),
      "--population",
      0,
    );
    assert.deepEqual(
      sql(save, "SELECT name FROM station ORDER BY 1").map(({ name }) => name),
      ["Bad Hersfeld", "Ludwigsau-Friedlos"],
    );
    assert.ok(
      sqlValue(save, "SELECT sum(length_m) FROM track WHERE way IN ('forward', 'back')") > 15_000,
    );
    assert.equal(sqlValue(save, "SELECT count(*) FROM track_node WHERE edge"), 5);
    assert.ok(sqlValue(save, "SELECT count(*) FROM level_crossing") >= 8);
  },
);

/** A train that has stopped across the street, with the barriers down. */
async function withTrain(t) {
  const save = await imported(t, osm(withStreet().objects), 0, "--set", "rail.station_m=10");
  await boroughJson("apply", save, "lay_track", "points=0,-150;0,150", "single=yes");
  sql(
    save,
    `INSERT INTO train (id, kind, name, state, stops, call, route, offset_m, authority_m, speed_m_per_s, x_m, y_m, held_ticks)
     VALUES (1, 'train', 'RB5', 'running', '[[0,-150],[0,0]]', 1, '[1,2]', 100, 100, 0, 0, -50, 0)`,
  );
  await boroughJson("run", save, "--ticks", 150);
  return serve(t, save, "--speed", 0);
}

const isTrain = (red, green, blue) => red > 110 && red > 2.4 * green && red > 2.4 * blue;

test("the browser shows a train and its crossing, and lays track and a station", async (t) => {
  const page = await joinedPage(t, (await withTrain(t)).hostLink, "Ada");
  await lookAt(page, [0, 0], 0.5);
  await untilRow(page, "level_crossing", ({ state }) => state === "closed");
  await until("the train on the canvas", async () => (await pixelsOf(page, isTrain)).length > 200);
  await stopDrawing(page);
  await clickAt(page, [0, 35]);
  await untilCard(page, "Train of RB5");
  await cardOf(page).getByText("At a stop").waitFor();
  await page.keyboard.press("Escape");

  await button(page, "Track").click();
  await page.getByLabel("Level", { exact: true }).selectOption("tunnel");
  for (const x of [-130, -70]) await clickAt(page, [x, 40]);
  await page
    .getByText(/\d+ m of double track in a tunnel, for/)
    .first()
    .waitFor();
  await button(page, "Build").click();
  await untilRow(page, "track", ({ level }) => level === "tunnel");
  await page.getByLabel("What to build").selectOption("station");
  await page.getByLabel("Station name").fill("<b>Deep</b>");
  await clickAt(page, [-100, 42]);
  await untilRow(page, "station", ({ name }) => name === "<b>Deep</b>");
});

test("so does the terminal", async (t) => {
  const ada = await joinTerminal(t, (await withTrain(t)).hostLink, "Ada", {
    columns: 110,
    rows: 34,
  });
  await ada.goTo("0,40");
  await ada.sees(/train RB5, 0 km\/h/);
  await ada.goTo("-200,100");
  ada.press("#", "Tab", "Tab", "Space", ..."llllllll");
  await ada.sees(/Track: tunnel, train, double +✓ \d+ m of double track in a tunnel/);
  ada.press("Enter");
  await ada.sees(/double track, tunnel/);
  ada.press("Tab", "Tab");
  await ada.sees(/Station +✓ an underground station/i);
  ada.press("Enter");
  await ada.sees(/station, Old Town/);
  await ada.escape();
  ada.press("k", "k");
  await ada.sees(/▣/);
  ada.press("j", "j");
  ada.press("Enter");
  await ada.sees(/No line calls here/);
});
