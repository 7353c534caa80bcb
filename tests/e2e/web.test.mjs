// Playing in the browser. Starting a page is slow, so the steps of each story share one.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import {
  button,
  cardOf,
  framing,
  joinedPage,
  lookAt,
  onScreen,
  pixelsOf,
  rows,
  stopDrawing,
  UNDRAWN,
  untilCard,
  untilDrawn,
  untilRow,
} from "./support/browser.mjs";
import {
  boroughJson,
  found,
  needsSharedData,
  serve,
  sharedData,
  sql,
  sqlValue,
  until,
} from "./support/programs.mjs";

const isMovingCar = (red, green, blue) =>
  red > 250 && green > 200 && green < 235 && blue > 85 && blue < 112;
const isLitWindow = (red, green, blue) => red > 225 && green > 180 && blue < 150;
const isContent = (red, green, blue) => blue > 150 && blue > red + 40 && green > red + 20;
const PHONE = { ...UNDRAWN, viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

const isClearOfPanels = ([x, y]) => x > 310 && x < 560 && y > 80 && y < 460;
const middleOf = (points) =>
  [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

/** The place a share of the way along a path. */
function along(path, share) {
  const steps = path.slice(1).map(([x, y], i) => Math.hypot(x - path[i][0], y - path[i][1]));
  let [i, leftM] = [0, share * steps.reduce((sum, step) => sum + step)];
  for (; i < steps.length - 1 && leftM >= steps[i]; i++) leftM -= steps[i];
  return path[i].map((from, axis) => from + ((path[i + 1][axis] - from) * leftM) / steps[i]);
}

test("watching a town", async (t) => {
  const save = await found(t, "--population", 1500, "--seed", 1);
  await boroughJson("run", save, "--ticks", 900);
  const server = await serve(t, save, "--speed", 0);
  const page = await joinedPage(t, server.hostLink, "Ada");

  await t.test("the headline figures show, and the token does not", async () => {
    await page.getByRole("banner").getByText("1,500").waitFor();
    await page.getByRole("banner").getByText("Paused").waitFor();
    assert.doesNotMatch(page.url(), /token/);
    assert.equal(await page.getByRole("link", { name: /OpenStreetMap/ }).count(), 0);
  });

  await t.test("vehicles move on the canvas", async () => {
    await lookAt(page, (await framing(page)).centre, 1.5);
    await untilDrawn(page);
    const cars = async () => String(await pixelsOf(page, isMovingCar));
    const before = await until("cars on the canvas", cars);
    await button(page, "1×").click();
    await until("the cars to be elsewhere", async () => ![before, ""].includes(await cars()));
    await page.keyboard.press("Space");
    await page.getByRole("banner").getByText("Paused").waitFor();
  });

  await t.test("a click on a drawn vehicle shows its traveller", async () => {
    const car = await untilRow(page, "vehicle", (row) => row.speed_dm_per_s > 20);
    await lookAt(page, car.path[0], 1);
    await until("a card", async () => {
      const pixel = (await pixelsOf(page, isMovingCar)).find(isClearOfPanels);
      if (pixel) await page.mouse.click(...pixel);
      return page.evaluate(() => window.borough.session.inspected.value.subject === "person");
    });
    const { id } = await page.evaluate(() => window.borough.session.inspected.value);
    assert.ok((await rows(page, "vehicle")).some(({ person }) => person === id));
    await untilCard(page, sqlValue(save, `SELECT name FROM person WHERE id = ${id}`));
  });

  await t.test("the camera follows them until the map is moved", async () => {
    await button(page, "Follow").click();
    assert.ok(
      await page.evaluate(() =>
        window.borough.marks(window.borough.scene()).some(({ form }) => form === "route"),
      ),
    );
    const gapM = () =>
      page.evaluate(() => {
        const { camera, session } = window.borough;
        const [[x, y]] = session.replica.card.rows[0].at;
        return Math.hypot(x - camera.value.centre[0], y - camera.value.centre[1]);
      });
    const start = (await framing(page)).centre;
    await button(page, "5×").click();
    await until("the camera to travel", async () => {
      const { centre } = await framing(page);
      return Math.hypot(centre[0] - start[0], centre[1] - start[1]) > 30;
    });
    await button(page, "Pause").click();
    await until("the camera to catch up", async () => (await gapM()) < 10);
    await page.keyboard.press("ArrowLeft");
    await cardOf(page).getByRole("button", { name: "Follow", pressed: false }).waitFor();
    await page.keyboard.press("Escape");
    await cardOf(page).waitFor({ state: "hidden" });
  });

  await t.test("a click on a walker shows who they are", async () => {
    await lookAt(page, await page.evaluate(() => window.borough.welcome.centre[0]), 0.7);
    const tick = await page.evaluate(() => window.borough.session.clock.now());
    const placeOf = ({ path, since_tick: since, until_tick: end }) =>
      along(path, (tick - since) / (end - since));
    const { widthPx, heightPx } = await framing(page);
    let tries = 0;
    // One may be under a car or a pin.
    await until("a walker's card", async () => {
      const walkers = (await rows(page, "walker")).filter(({ until_tick: end }) => end > tick);
      if (walkers.length === 0) return false;
      const walker = walkers[tries++ % walkers.length];
      await lookAt(page, placeOf(walker), 0.5);
      await page.mouse.click(widthPx / 2, heightPx / 2);
      return page.url().endsWith(`/person/${walker.person}`);
    });
    await cardOf(page)
      .getByText(/^Walking/)
      .waitFor();
    await button(page, "Close").click();
  });

  await t.test("a click on a building leads to a resident and their skills", async () => {
    const residents = sql(save, "SELECT name, home FROM person");
    const residentOf = ({ id }) => residents.find(({ home }) => home === id);
    const house = await untilRow(
      page,
      "building",
      (row) => row.kind === "house" && residentOf(row),
    );
    await lookAt(page, middleOf(house.footprint), 0.2, 55);
    await untilRow(page, "building", ({ id }) => id === house.id);
    await page.mouse.click(
      ...(await onScreen(page, middleOf(house.footprint), 2.9 * house.floors)),
    );

    const { name } = residentOf(house);
    await cardOf(page).getByRole("link", { name }).first().click();
    await untilCard(page, name);
    assert.ok((await cardOf(page).getByRole("progressbar").count()) >= 16);
    assert.match(page.url(), /\/#\/person\/\d+$/);
    await page.goBack();
    await cardOf(page).getByRole("link", { name }).first().waitFor();
    assert.ok(page.url().endsWith(`#/building/${house.id}`));
    await button(page, "Close").click();
  });

  await t.test("a layer paints the town, and has a legend", async () => {
    await page.keyboard.press("m");
    await button(page, "Happiness").click();
    const legend = page.getByRole("region", { name: "Legend" });
    await legend.getByText("residents' mean").waitFor();
    await untilRow(page, "paint", Boolean);
    await until("painted roofs", async () => (await pixelsOf(page, isContent)).length > 200);
    await button(page, "Hide the layer").click();
    await until("the paint to go", async () => (await rows(page, "paint")).length === 0);
    await page.keyboard.press("Escape");
  });

  await t.test("the SQL console explains an error, lists rows as text, and paints", async () => {
    const ask = async (query) => {
      await page.getByLabel("Query").fill(query);
      await page.keyboard.press("Control+Enter");
    };
    await button(page, "More").click();
    await button(page, "SQL console").click();
    await ask("SELECT * FROM nowhere");
    await page
      .getByRole("alert")
      .getByText(/nowhere/)
      .waitFor();
    await ask("SELECT count(*), '<b>x</b>' FROM person");
    await page.getByRole("row", { name: "1500 <b>x</b>" }).waitFor();
    await ask("SELECT id AS building, floors FROM building");
    await page.getByRole("region", { name: "Legend" }).getByText("floors").waitFor();
    await button(page, "Hide the layer").click();
    await button(page, "Close").click();
  });

  await t.test("the mouse and the keys pan, zoom, turn and tilt", async () => {
    const start = await framing(page);
    await page.mouse.move(480, 300);
    await page.mouse.down();
    await page.mouse.move(400, 260, { steps: 4 });
    await page.mouse.up();
    const dragged = await framing(page);
    assert.ok(dragged.centre[0] > start.centre[0] && dragged.centre[1] < start.centre[1]);
    assert.equal(await cardOf(page).count(), 0, "a drag is no click");

    await page.mouse.wheel(0, 300);
    await until("the wheel to zoom out", async () => (await framing(page)).mPerPx > start.mPerPx);
    const wheeled = await framing(page);
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("+");
    const keyed = await framing(page);
    assert.ok(keyed.centre[1] > wheeled.centre[1] && keyed.mPerPx < wheeled.mPerPx);

    await page.mouse.down({ button: "right" });
    await page.mouse.move(500, 300, { steps: 2 });
    await page.mouse.up({ button: "right" });
    const turned = await framing(page);
    assert.ok(turned.bearingDeg > 20 && turned.pitchDeg < keyed.pitchDeg);
    await button(page, "Face north").click();
    assert.equal((await framing(page)).bearingDeg, 0);
  });

  await t.test("a still picture is not drawn again, and night lights the windows", async () => {
    await lookAt(page, (await framing(page)).centre, 0.2, 55);
    await until("the drawing to stop", async () => {
      const drawn = await page.evaluate(() => window.borough.framesDrawn);
      await untilDrawn(page);
      return drawn === (await page.evaluate(() => window.borough.framesDrawn));
    });
    await page.evaluate(() => (window.borough.minuteShown = () => 23 * 60));
    await untilDrawn(page);
    const bright = await pixelsOf(page, (red, green, blue) => red + green + blue > 480);
    assert.ok(bright.length < 50_000, `${bright.length} bright pixels`);
    assert.ok((await pixelsOf(page, isLitWindow)).length > 100);
    await stopDrawing(page);
  });

  await t.test("sound starts only when asked for, and keeps its volumes", async () => {
    await page.evaluate(() => {
      window.AudioContext = class extends AudioContext {
        resume() {
          window.sound = this;
          return super.resume();
        }
      };
    });
    await page.keyboard.press("o");
    await page.getByLabel("Music").fill("0.25");
    assert.ok(
      await page.evaluate(() => !window.sound && localStorage["borough.setting.music"] === "0.25"),
    );
    await page.getByLabel("Play sound").check();
    await until("sound", () => page.evaluate(() => window.sound?.currentTime > 0.2));
    await page.getByLabel("Play sound").uncheck();
    await until("silence", () => page.evaluate(() => window.sound.state === "suspended"));
    await page.keyboard.press("Escape");
  });

  await t.test("crowds replace vehicles from afar", async () => {
    await lookAt(page, [0, 0], 12);
    await untilRow(page, "crowd", ({ vehicles }) => vehicles > 0);
    assert.deepEqual(await rows(page, "vehicle"), []);
  });

  await t.test("the help lists the commands", async () => {
    await page.keyboard.press("?");
    await page.getByRole("dialog").getByText("/build_road points=").waitFor();
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "hidden" });
  });
});

test("a real map on a phone", needsSharedData, async (t) => {
  const save = await found(t, "--map", join(sharedData, "osm/krems.osm"));
  const server = await serve(t, save, "--speed", 0);
  const page = await joinedPage(t, server.hostLink, "Ada", PHONE);
  const { width, height } = PHONE.viewport;

  await t.test("a tap opens a road's card", async () => {
    const road = await untilRow(
      page,
      "road",
      ({ name, course: [from, to, more] }) =>
        name && !more && Math.hypot(to[0] - from[0], to[1] - from[1]) > 20,
    );
    await lookAt(page, middleOf(road.course), 0.2);
    await page.touchscreen.tap(width / 2, height / 2);
    await untilCard(page, road.name);
  });

  await t.test("two fingers zoom and turn", async () => {
    const touch = await page.context().newCDPSession(page);
    const fingers = (type, ...points) =>
      touch.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: points.map(([x, y], id) => ({ x, y, id })),
      });
    await fingers("touchStart", [140, 200], [200, 200]);
    await fingers("touchMove", [120, 170], [220, 230]);
    await fingers("touchEnd");
    await until("the map to follow them", async () => {
      const { mPerPx, bearingDeg } = await framing(page);
      return mPerPx < 0.15 && bearingDeg < -20;
    });
  });

  await t.test("the overflow menu has the panels that do not fit", async () => {
    await button(page, "More").tap();
    await button(page, "Map layers").tap();
    await button(page, "Districts").tap();
    await page.getByRole("region", { name: "Legend" }).waitFor();
  });

  await t.test("the credit and every panel stay on the screen", async () => {
    const credit = page.getByRole("link", { name: /OpenStreetMap/ });
    assert.equal(await credit.getAttribute("href"), "https://www.openstreetmap.org/copyright");
    await credit.click({ trial: true });
    for (const part of [credit, ...(await page.locator(".panels .panel:visible").all())]) {
      const box = await part.boundingBox();
      const inside = box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height;
      assert.ok(inside, `${await part.getAttribute("class")} is at ${JSON.stringify(box)}`);
    }
  });
});
