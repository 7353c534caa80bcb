// Outbreaks, the SQL console, what-if and scenarios in the terminal.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { fastJson, found, scratch, serve, sql, sqlValue } from "./support/programs.mjs";
import { joinTerminal } from "./support/tmux.mjs";

const SHARED = ["--set", "district.count=1", "--set", "caretaker.enabled=no"];

describe("studies in a terminal", { concurrency: 2 }, () => {
  test("an outbreak", async (t) => {
    const save = await found(t, ...SHARED, "--set", "disease.flu.incubation_days=0");
    await fastJson("apply", save, "start_outbreak", "cases=10");
    await fastJson("run", save, "--days", 1);
    const server = await serve(t, save, "--speed", 0);
    const ann = await joinTerminal(t, server.hostLink, "Ann");
    const bob = await joinTerminal(t, server.inviteLink, "Bob");
    const ill = sqlValue(save, "SELECT ill FROM disease");
    await ann.sees(new RegExp(`An outbreak of flu: ${ill} ill`));
    ann.press("d");
    await ann.sees(/Done/);

    await t.test("has a curve, priced measures and live sliders", async () => {
      const last = sqlValue(save, "SELECT ill FROM epidemic ORDER BY id DESC");
      ann.press("O");
      await ann.select(/Curve/);
      ann.press("Enter");
      await ann.sees(new RegExp(`^ Ill[^]*│ Ill +» [▁-█]+ ${last}$`, "m"));
      ann.press("BSpace");
      await ann.select(/Close the schools/);
      await ann.sees(/Preview: +✓[^]*\$\d/);
      const [before] = (await ann.select(/· »/)).match(/[\d.]+$/);
      ann.press("Right");
      await ann.sees(
        new RegExp(`Transmission a day\n.*» ${Number((Number(before) + 0.05).toFixed(2))}$`, "m"),
      );
      await ann.escape();
    });

    const [patient] = sql(
      save,
      `SELECT person.name, round(x_m) AS x, round(y_m) AS y FROM illness
       JOIN person ON person.id = illness.person JOIN building ON building.id = person.home
       WHERE stage <> 'incubating' AND person.place = person.home`,
    );
    await t.test("a held person shows to the others, until put back or set down", async () => {
      for (const player of [ann, bob]) await player.goTo(`${patient.x},${patient.y}`);
      await ann.sees(/someone ill/);
      ann.press("G", "j", "j");
      await bob.sees(/◂Ann.*\n.*☺ \w+/);
      await ann.sees(/put back/);
      await ann.escape();
      await bob.sees((screen) => !screen.includes("☺"));

      ann.press("k", "k", "G");
      await ann.sees(/put back/);
      ann.press("a");
      await ann.sees(/Done: .*(home|bed)[^]*Enter inspect/);
    });

    await t.test("the mouse drags someone ill", async () => {
      const rows = await ann.sees((screen) => screen.includes("[+]") && screen.split("\n"));
      const row = rows.findIndex((line) => line.includes("[+]"));
      const column = rows[row].indexOf("[+]") + 1;
      ann.mouse("press", column, row);
      ann.mouse("drag", column + 6, row + 3);
      await bob.sees(/☺ \w+/);
      await ann.sees(/Done: /);
      ann.mouse("drag", column, row);
      ann.mouse("release", column, row);
      await bob.sees((screen) => !screen.includes("☺"));
      await ann.sees(/Done: .*(home|bed)[^]*Enter inspect/);
    });
  });

  test("the laboratory", async (t) => {
    const save = await found(t, ...SHARED);
    const server = await serve(t, save, "--speed", 0);
    const ann = await joinTerminal(t, server.hostLink, "Ann", { env: { NO_COLOR: "1" } });

    await t.test("an example query gives a table, and a wrong one the reason", async () => {
      ann.press("Q");
      await ann.sees(/│ Examples/);
      ann.press("Down", "Down", "Enter");
      await ann.sees(/^SQL: \S/m);
      ann.press("Enter");
      await ann.sees(/^sql query=[^]*c chart/m);
      ann.press("Q", "C-u");
      ann.enter("", "SELECT nothing FROM person");
      await ann.sees(/Refused: .*nothing/);
    });

    await t.test("a result is a chart, and a CSV file in which text stays text", async () => {
      ann.press("Q", "C-u");
      ann.enter("", `SELECT '=1+"2"' AS "a=b", -4 AS n UNION ALL SELECT '世,界', 8`);
      await ann.sees(/^=1\+"2" +-4\n世,界 +8$/m);
      ann.press("c");
      await ann.sees(/-4 +░{20,40}\n.* 8 +▆{50,}/);
      ann.press("e", "e");
      await ann.sees(/Wrote borough-2\.csv/);
      const csv = readFileSync(join(ann.folder, "borough-1.csv"), "utf8");
      assert.equal(csv, `"a=b","n"\r\n"'=1+""2""",-4\r\n"世,界",8\r\n`);
    });

    await t.test("ids and values paint the map", async () => {
      const top = sqlValue(save, "SELECT max(floors) FROM building");
      ann.press("Q", "C-u");
      ann.enter("", "SELECT id AS building, floors FROM building");
      await ann.sees(/^building +floors/m);
      ann.press("m");
      await ann.sees(new RegExp(`floors \\d ·░▒▓█ ${top}[^]*[░▒▓█]{2}`));
    });

    await t.test("a sketch is tried out, and then built", async () => {
      await ann.goTo("-6000,6000");
      ann.press("r", "Space", "L", "W");
      await ann.sees(/^What if: [^]*happiness[^]*a build it/im);
      ann.press("a");
      await ann.sees(/Done: 60 m of street/);
    });
  });

  test("a scenario's message and goal are in view, and the next goal follows", async (t) => {
    const scenario = join(scratch(t), "tax.ini");
    writeFileSync(
      scenario,
      `[scenario]
title = Taxing
about = Two steps.
days = 5

[event hello]
say = Welcome <b>here</b>.

[goal steward]
text = Take a district
when = SELECT count(*) FROM steward

[goal growth]
after = steward
text = Grow a lot
show = SELECT 42
when = SELECT count(*) > 100000 FROM person
`,
    );
    const server = await serve(t, await found(t, "--scenario", scenario), "--speed", 500);
    const ann = await joinTerminal(t, server.hostLink, "Ann");
    await ann.sees(/\dd \d\dh left\n Goal: Take a district[^]*Welcome <b>here<\/b>\./);
    ann.press("d");
    await ann.sees(/Goal: Grow a lot; now 42/);
    ann.press("o");
    await ann.sees(/│ Taxing[^]*│ ✓ Take a district[^]*│ ○ Grow a lot/);
  });
});
