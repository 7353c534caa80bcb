// What the terminal shows is what the town holds, and a double click costs nothing.
import assert from "node:assert/strict";
import test from "node:test";
import { Client } from "./support/client.mjs";
import { serve, sqlValue } from "./support/programs.mjs";
import { CORNER, foundScenes } from "./support/scenes.mjs";
import { joinTerminal } from "./support/tmux.mjs";

test("the terminal's screens", async (t) => {
  const { save, node, patient, standing } = await foundScenes(t);
  const server = await serve(t, save, "--speed", 0);
  const host = await Client.join(t, server.hostLink, "Bo");
  const ann = await joinTerminal(t, server.inviteLink, "Ann");
  let asked = 0;
  const applied = async (command) => {
    // Once this is refused, all before it has been answered.
    const nobody = 900_000 + ++asked;
    ann.enter(":", `pick_up person=${nobody}`);
    await ann.sees(new RegExp(`Refused: .*${nobody}`));
    await host.must("save");
    return sqlValue(
      save,
      `SELECT count(*) FROM command_log WHERE command = '${command}' AND player = 'Ann'`,
    );
  };
  const query = async (text, wanted) => {
    ann.enter(":", `sql query="${text}"`);
    await ann.sees(wanted);
  };
  ann.enter(":", `take_district district=${patient.district}`);
  await ann.sees(/Done/);

  await t.test("the final table is that of the season's end", async () => {
    ann.press("o");
    const table = standing.map(
      ({ stewards, score, goals }) =>
        `\\(${stewards ?? "the caretaker"}\\)[^]*${Math.round(score)} points, ${goals} goals met`,
    );
    await ann.sees(new RegExp(table.join("[^]*")));
    await ann.escape();
  });

  await t.test("G takes the player's own patient", async () => {
    await ann.goTo(`${Math.round(patient.x)},${Math.round(patient.y)}`);
    await ann.sees(/someone ill/);
    ann.press("G");
    await ann.sees(/Done: holding[^]*put back/);
    await ann.escape();
  });

  await t.test("a bus line's course has its own colour", async () => {
    // With both stops in view, since the bus may stand on one.
    await ann.goTo(`${CORNER[0] - 100},${CORNER[1] + 60}`);
    await ann.sees(() => {
      const screen = ann.styledScreen();
      // eslint-disable-next-line no-control-regex
      const ink = /(\x1b\[38;5;\d+m)(?:(?!\x1b\[38;).)*S/.exec(
        screen.split("\n").slice(3).join(),
      )?.[1];
      return screen
        .split(ink)
        .some((after, i) => i > 0 && /^\S{0,12}[\u2801-\u28ff]{8}/.test(after));
    });
  });

  await t.test("a legend is whole beside its page", async () => {
    ann.press("m");
    await ann.select(/Congestion/);
    await ann.sees(/Congestion 0 █+ 80[^]*% of driving time lost/);
    await ann.escape();
  });

  await t.test("a new query clears the last one's paint", async () => {
    await query("SELECT id AS building, floors FROM building", /^building +floors/m);
    ann.press("m");
    await ann.sees(/floors \d █+/);
    await query("SELECT 7 AS seven", /^seven/m);
    await ann.escape();
    assert.doesNotMatch(ann.screen(), /floors \d █+/);
  });

  await t.test("a chart leaves a gap for NULL, and runs on only where the rows do", async () => {
    await query("SELECT 1 AS x, 5 AS y UNION ALL VALUES (2, NULL), (3, 9)", /^x +y/m);
    ann.press("c");
    await ann.sees(/^ +5 ▁+ {20,}█+/m);
    await query("SELECT 9 AS p, 5 AS q UNION ALL VALUES (2, NULL), (3, -9)", /^p +q/m);
    ann.press("c");
    await ann.sees(/^9 +5 +▆+\n2\n3 +-9 +░+/m);
    await ann.escape();
  });

  await t.test("there is help, and the chat takes what the server does", async () => {
    ann.enter("t", "/help");
    await ann.sees(/Any other key closes this/);
    ann.press("x");
    ann.enter(":", "help zone");
    await ann.sees(/Zone the land along streets[^]*^:zone/m);
    await ann.escape();
    ann.type(`t${"x".repeat(501)}`);
    await ann.sees(/the limit is 500 characters/);
    ann.press("Enter");
    await host.next("frame", () => host.rows("chat").length);
    assert.deepEqual(
      host.rows("chat").map(([, , text]) => text),
      ["x".repeat(500)],
    );
  });

  await t.test("a sketch with a refused step builds nothing", async () => {
    const loan = { district: patient.district, amount: 1000 };
    await host.must("borrow", loan);
    ann.enter(":", 'what_if days=1 sketch="set_tax percent=9 | repay amount=1000"');
    await ann.sees(/a build it/);
    await host.must("repay", loan);
    ann.press("a");
    await ann.sees(/Refused: nothing is built/);
    assert.equal(await applied("set_tax"), 0);
  });

  await t.test("a double click on a key gives one order", async () => {
    await host.must("set_role", { name: "Ann", role: "host" });
    for (const metres of [30, 40]) {
      ann.enter(
        ":",
        `build_road points=4000,${6000 + 5 * metres};${4000 + metres},${6000 + 5 * metres}`,
      );
      await ann.sees(new RegExp(`Done: ${metres} m`));
    }
    ann.press("x");
    const lines = await ann.sees((screen) => screen.includes("u U undo") && screen.split("\n"));
    const row = lines.findIndex((line) => line.includes("u U undo"));
    const click = ["M", "m"].map(
      (end) => `\x1b[<0;${lines[row].indexOf("u U undo") + 1};${row + 1}${end}`,
    );
    ann.type(click.join("").repeat(2));
    await ann.escape();
    assert.equal(await applied("undo"), 1);
  });

  await t.test("a junction's card says that it has become a roundabout", async () => {
    await ann.goTo("3100,6700");
    await ann.sees(/^ 3100,6700 .*junction/im);
    ann.press("Enter");
    await ann.sees(/│ Roundabout/);
    await host.must("take_district", { district: 2 });
    await host.must("build_roundabout", { node });
    await ann.sees(/│ Now a roundabout[^]*Bo, on day/);
  });
});
