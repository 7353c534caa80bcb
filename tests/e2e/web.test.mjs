// Playing in the browser. Starting a page is slow, so the steps of each story share one.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import {
  button,
  cardOf,
  clickAt,
  framing,
  joinedPage,
  lookAt,
  onScreen,
  pixelsOf,
  rows,
  say,
  untilCard,
  untilDrawn,
  untilNotice,
  untilRoad,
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
const isAsphalt = (red, green, blue) => red < 150 && green < 140 && Math.abs(red - blue) < 25;
const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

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

async function saveNow(page) {
  await page.evaluate(() => window.borough.notice.set(undefined));
  await button(page, "Save").click();
  await untilNotice(page, "Saved");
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
    const { path, since_tick: since, until_tick: end } = await untilRow(page, "walker", Boolean);
    const tick = await page.evaluate(() => window.borough.session.clock.now());
    await lookAt(page, along(path, (tick - since) / (end - since)), 0.1);
    const { widthPx, heightPx } = await framing(page);
    await page.mouse.click(widthPx / 2, heightPx / 2);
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

test("building together", async (t) => {
  const save = await found(t, "--seed", 1);
  const server = await serve(t, save, "--speed", 0);
  const host = await joinedPage(t, server.hostLink, "Ada");
  const guest = await joinedPage(t, server.inviteLink, "<i>Bo</i> \u05d1\u05d5");
  const [{ x, y }] = sql(save, "SELECT x_m AS x, y_m AS y FROM node ORDER BY x_m DESC LIMIT 1");
  for (const page of [host, guest]) await lookAt(page, [x + 80, y], 1);
  const verdict = host.getByRole("region", { name: "Tool options" });
  const lastLink = () => sqlValue(save, "SELECT max(id) FROM link");

  await t.test("a road drawn with the mouse reaches the other browser and the save", async () => {
    const before = lastLink();
    await button(host, "Road").click();
    await host.getByLabel("Street name").fill("Ada Lane");
    await clickAt(host, [x + 4, y - 5]);
    await host.mouse.move(...(await onScreen(host, [x + 150, y])));
    await verdict.getByText(/1[45]\d m/).waitFor();
    await host.mouse.dblclick(...(await onScreen(host, [x + 150, y])));

    const road = await untilRow(guest, "road", ({ name }) => name === "Ada Lane");
    const [left, top] = (await onScreen(guest, [x + 120, y + 1])).map(Math.round);
    await until("the road on the other canvas", async () =>
      (await pixelsOf(guest, isAsphalt)).some((at) => at[0] === left && at[1] === top),
    );
    await saveNow(host);
    assert.ok(lastLink() > before);
    const lengthM = sqlValue(save, `SELECT length_m FROM link WHERE id = ${road.id}`);
    assert.ok(Math.abs(lengthM - 150) < 5, `${lengthM} m long`);
    assert.deepEqual(await untilRoad(host, road.id), road);
  });

  await t.test("a building is put up, refused on the same spot, and bulldozed", async () => {
    const site = [x + 100, y + 25];
    const onSite = ({ footprint }) => Math.abs(middleOf(footprint)[0] - site[0]) < 10;
    await host.keyboard.press("b");
    await verdict.getByLabel("Kind").selectOption("shop");
    await clickAt(host, site);
    const shop = await untilRow(guest, "building", onSite);
    assert.equal(shop.kind, "shop");

    await host.mouse.move(...(await onScreen(host, [site[0] + 2, site[1]])));
    const refusal = await verdict.locator(".refusal").textContent();
    await clickAt(host, site);
    await untilNotice(host, refusal);

    await host.keyboard.press("x");
    await clickAt(host, middleOf(shop.footprint));
    await until("the shop to go", async () => !(await rows(guest, "building")).some(onSite));
  });

  await t.test("Escape drops the sketch, then the tool", async () => {
    await host.keyboard.press("r");
    await clickAt(host, [x + 60, y - 40]);
    await clickAt(host, [x + 160, y - 40]);
    assert.ok(await button(host, "Build").isEnabled());
    await host.keyboard.press("Escape");
    assert.ok(await button(host, "Build").isDisabled());
    await host.keyboard.press("Escape");
    await verdict.waitFor({ state: "hidden" });
  });

  await t.test("only the host sets the speed, even by a typed command", async () => {
    assert.equal(await guest.getByRole("group", { name: "Speed" }).count(), 0);
    await say(guest, "/set_speed ticks_per_s=6");
    await untilNotice(guest, /host/);
    await host.keyboard.press("c");
    await host.getByRole("button", { name: /^Set speed/ }).click();
    await host.getByLabel("Ticks per s").fill("6");
    await host.keyboard.press("Enter");
    await guest.getByRole("banner").getByText("3×").waitFor();
    await say(host, "/pause");
  });

  await t.test("markup in names and chat stays text", async () => {
    const text = '<img src=x onerror="alert(1)"><b>hello</b> \u05e9\u05dc\u05d5\u05dd';
    await guest.getByLabel("Message").clear();
    await guest.keyboard.press("Escape");
    await say(guest, text);
    const chat = host.getByRole("region", { name: "Chat" });
    await chat.getByText("hello").waitFor();
    assert.deepEqual(await chat.getByRole("log").locator("bdi").allTextContents(), [
      "<i>Bo</i> \u05d1\u05d5",
      text,
    ]);
    assert.equal(await chat.locator("img, b, i").count(), 0);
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

  await t.test("the credit and every panel stay on the screen", async () => {
    const credit = page.getByRole("link", { name: /OpenStreetMap/ });
    assert.equal(await credit.getAttribute("href"), "https://www.openstreetmap.org/copyright");
    await credit.click({ trial: true });
    for (const part of [credit, ...(await page.locator(".panels .panel").all())]) {
      const box = await part.boundingBox();
      const inside = box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height;
      assert.ok(inside, `${await part.getAttribute("class")} is at ${JSON.stringify(box)}`);
    }
  });
});
