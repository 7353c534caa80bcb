// The game, played in the terminal by keys and mouse.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { fastJson, found, serve, sql, sqlValue } from "./support/programs.mjs";
import { joinTerminal, startTerminal } from "./support/tmux.mjs";

const STILL = ["--set", "caretaker.enabled=no"];
const funds = (screen) =>
  Number(
    screen
      .split("\n")[1]
      .match(/\$([\d,]+)/)?.[1]
      .replaceAll(",", ""),
  );

/** Draws a road with a bend from a place, whichever way is allowed, and leaves it previewed. */
async function drawBend(terminal, start) {
  const strides = ["llllll", "kkk", "hhhhhh", "jjj"].map((stride) => [...stride]);
  for (const [index, out] of strides.entries()) {
    const on = [...out, ...strides[(index + 1) % strides.length]];
    await terminal.goTo(start);
    terminal.press("r", "Space", ...out, "Space", ...on);
    const [, length, price] = await terminal.sees(/Road: street +(?:✓ ([6-9]\d) m[^]*\$(\d+)|✗)/);
    if (length) return { keys: [...out, ...on], price: Number(price) };
    await terminal.escape();
  }
  throw new Error(`no road can start at ${start}`);
}

describe("the game in a terminal", { concurrency: 2 }, () => {
  test("two players build, zone, ask why and undo, and outlast a restart", async (t) => {
    const save = await found(
      t,
      "--population",
      500,
      "--seed",
      3,
      "--set",
      "district.count=2",
      ...STILL,
    );
    const server = await serve(t, save, "--speed", 0);
    const ann = await joinTerminal(t, server.hostLink, "Ann");
    const bob = await joinTerminal(t, server.inviteLink, "Bob");

    const [, district] = await ann.sees(/Press d to take (\w+)/);
    ann.press("d");
    await ann.sees(new RegExp(`^ ${district} +\\$.* Demand H. C. I. F. +Sandbox`, "m"));
    await bob.sees(new RegExp(`${district} \\(Ann\\)`));

    // The guide's remedy is a street on free land.
    ann.enter(":", "set_speed ticks_per_s=500");
    await ann.sees(/\d petitions? {2}/);
    ann.press("p");
    await ann.sees(/build a street/);
    ann.press("Space");
    await ann.select(/build a street/);
    await ann.sees(/Remedy: +✓ \d+ m of street/);
    ann.press("a");
    await ann.sees(/Done: \d+ m of street/);
    await ann.escape();
    const [, end] = await ann.sees(/^ (-?\d+,-?\d+) +street/m);
    await bob.goTo(end);
    await bob.sees(/\]◂?Ann[^]*^ \S+ +street/m);

    const before = funds(ann.screen());
    const { keys, price } = await drawBend(ann, end);
    ann.press("Enter");
    await ann.sees((screen) => Math.abs(before - price - funds(screen)) <= 1);
    await ann.escape();
    bob.press(...keys);
    await bob.sees(/\]◂?Ann[^]*^ \S+ +street/m);

    for (const player of [ann, bob]) player.press("Enter");
    const [, style] = await bob.sees(/Style +: (\w+)/);
    await ann.select(/Style/);
    const restyled = await ann.sees((screen) => {
      const chosen = screen.match(/◄ (\w+) ►[^]*Enter sets it: +✓/)?.[1];
      if (!chosen && !/✓/.test(screen)) ann.press("Right");
      return chosen;
    });
    assert.notEqual(restyled, style);
    ann.press("Enter");
    await bob.sees((screen) => screen.match(/Style +: (\w+)/)[1] !== style);
    ann.press("u");
    await bob.sees(new RegExp(`Style +: ${style}$`, "m"));
    ann.press("U");
    await bob.sees((screen) => screen.match(/Style +: (\w+)/)[1] !== style);
    await bob.escape();

    ann.press("z", "s");
    await ann.sees(/Zone: homes, 60 m brush +✓ \d+ plots/);
    ann.press("Enter");
    await bob.sees(/h {3}h/);
    await ann.sees(/Zone: homes, 60 m brush +✓ done/);

    await server.stop();
    for (const player of [ann, bob]) await player.sees(/Reconnecting/);
    await serve(t, save, "--port", server.port, "--speed", 200);
    await bob.sees(/speed 100×[^]*##/);
    await ann.sees(new RegExp(`speed 100×.*\\n ${district} +\\$`));
    ann.press("]", "]");
    await bob.sees((screen) => !screen.includes("#"));
    await ann.escape();
    ann.press("Space");
    await bob.sees(/paused/);
    ann.enter(":", "save");
    await ann.sees(/Done\./);
    const [house] = sql(
      save,
      "SELECT round(x_m) AS x, round(y_m) AS y FROM building WHERE state = 'open' ORDER BY id DESC",
    );
    await bob.goTo(`${house.x},${house.y}`);
    await bob.sees(/(house|apartments), \d floors? /);

    const name = sqlValue(save, "SELECT name FROM person WHERE age > 20");
    bob.enter("/", name);
    await bob.sees(/│ Found/);
    await bob.select(new RegExp(name));
    bob.press("Enter");
    await bob.sees(new RegExp(`│ ${name}\n.*│ Person[^]*following`));
    bob.press("y");
    await bob.sees(new RegExp(`│ why subject=person.*\n.*│ Person: ${name}`));
  });

  test("a town with a history: petitions, budget, layers, statistics and a season", async (t) => {
    const save = await found(t, "--population", 500, "--set", "district.count=1", ...STILL);
    const first = await serve(t, save, "--speed", 0);
    await startTerminal(t, [first.hostLink, "--name", "Ann", "send", "take_district"]).ended();
    await first.stop();
    await fastJson("apply", save, "set_tax", "district=1", "percent=60");
    await fastJson("run", save, "--days", 3);
    const server = await serve(t, save, "--speed", 0);
    const ann = await joinTerminal(t, server.hostLink, "Ann", { env: { NO_COLOR: "1" } });
    await ann.sees(/Demand/);

    await t.test(
      "a petition's chain leads to the district, whose tax is stepped down",
      async () => {
        ann.press("p");
        await ann.select(/tax/i);
        await ann.sees(/Remedy: +✓ a tax of/);
        ann.press("Enter");
        await ann.sees(/│ ! .*resents[^]*│ +← /);
        await ann.select(/←/);
        ann.press("Enter");
        await ann.sees(/│ District/);
        await ann.select(/Tax +» 60%/);
        ann.press("Left", "Left");
        await ann.sees(/◄ 50 ►[^]*✓ a tax of 50%/);
        ann.press("Enter");
        await ann.sees(/Tax +» 50%/);
        await ann.escape();
      },
    );

    await t.test("the host finds a rule and steps it, and is told districts' numbers", async () => {
      ann.enter(":", "rules text=port.open");
      await ann.select(/port\.open = yes/);
      ann.press("Right");
      await ann.sees(/✓ the rule port\.open = no/);
      await ann.escape();
      ann.press(":", ..."give", "Space", ..."to=");
      await ann.sees(new RegExp(`^ 1 ${sqlValue(save, "SELECT name FROM district")}`, "m"));
      await ann.escape();
    });

    await t.test("a layer has a legend, and reads without colour", async () => {
      ann.press("m");
      await ann.select(/Happiness/);
      ann.press("Enter");
      await ann.sees(/Happiness \d+ █▓▒░· \d+[^]*[▓▒░]{2}[^]*Enter inspect/);
      ann.press("m");
      await ann.clickOn("Plain map");
      await ann.sees((screen) => !/[▓▒░]/.test(screen));
      await ann.escape();
    });

    await t.test("statistics are those of the save", async () => {
      const [day] = sql(save, "SELECT population, employed FROM daily ORDER BY day DESC");
      ann.press("s");
      await ann.sees(
        new RegExp(`Population +» [▁-█]+ ${day.population}\n[^]*Female +Male[^]*█ +30 █`),
      );
      await ann.select(/Employed/);
      await ann.sees(new RegExp(`^ Employed[^]*day 0 +day 2[^]*`, "m"));
      await ann.sees(new RegExp(`Employed +» [▁-█]+ ${day.employed}\n`));
      await ann.escape();
    });

    await t.test("the host starts a season, with a timer, scores and news", async () => {
      ann.press("P");
      await ann.select(/Start a season/);
      ann.press("Enter", "Enter");
      await ann.sees(/\dd \d\dh left\n From day \d+: /);
      ann.press("o");
      await ann.sees(/│ Scores[^]*\d+ points/);
      ann.press("n");
      await ann.sees(/│ News[^]*│ Day 3[^]*season/i);
      await ann.escape();
    });
  });

  test("the mouse, pings, drones and the host's controls", async (t) => {
    const save = await found(t, "--population", 500, "--set", "district.count=1", ...STILL);
    const server = await serve(t, save, "--speed", 0);
    const ann = await joinTerminal(t, server.hostLink, "Ann", { columns: 240 });
    const name = 'B "x" y=1';
    const bob = await joinTerminal(t, server.inviteLink, name);
    await ann.goTo("-6000,6000");

    await t.test("clicks draw a road, a drag zones beside it, and the wheel zooms", async () => {
      await ann.clickOn("r road");
      ann.click(210, 10);
      ann.mouse("hover", 230, 10);
      await ann.sees(/Road: street +✓ 120 m/);
      ann.click(230, 10);
      ann.click(230, 10);
      await ann.sees(/Done: 120 m/);

      ann.press("z", "Tab");
      ann.mouse("press", 212, 10);
      for (const column of [218, 224, 228]) ann.mouse("drag", column, 10);
      ann.mouse("release", 228, 10);
      await ann.sees(/c {3}c {3}c {3}c[^]*Done: \d+ plots of commerce/);
      ann.mouse("right", 0, 0);
      await ann.sees(/Enter inspect/);

      ann.mouse("press", 220, 10);
      ann.mouse("drag", 120, 10);
      ann.mouse("release", 120, 10);
      ann.click(120, 10);
      await ann.sees(/│ Length +120 m/);
      ann.press("C-z", "C-z");
      await ann.sees(/│ Not in the town/);
      await ann.escape();
      ann.mouse("wheelUp", 120, 10);
      await ann.sees(/ 40 m ├/);
    });

    await t.test("a ping leads another player to two drones that will meet", async () => {
      await ann.goTo("-6000,5000");
      ann.press("*");
      await bob.sees(/Ann points out a place/);
      bob.press("!");
      await bob.sees(/^ -6000,5000/m);
      ann.enter(":", "fly name=kite x=-6090 y=5040 vx=10");
      ann.enter(":", "fly name=hawk x=-5910 y=5040 vx=-10");
      await bob.sees(/¤ +⊗ +¤/);
      await bob.goTo("-6000,5040");
      await bob.sees(/collision in 9 s/);
    });

    await t.test("the host lists the players, and mutes and kicks one", async () => {
      ann.press("P");
      await ann.select(/List all who/);
      ann.press("Enter");
      await ann.sees(/^players\n[^]*Ann[^]*B "x" y=1/m);
      ann.press("BSpace");
      await ann.clickOn(`› ${name}`);
      await ann.sees(/What they have built/);
      await ann.select(/Mute/);
      ann.press("Enter");
      await ann.sees(/steward, muted/);
      await ann.select(/Kick/);
      ann.press("Enter", "Enter");
      const { status, stderr, modesRestored } = await bob.ended();
      assert.deepEqual([status, modesRestored], [1, true]);
      assert.match(stderr, /host/);
    });
  });
});
