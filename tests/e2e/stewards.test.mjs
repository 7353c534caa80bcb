// Districts, their money, and who may do what where.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import {
  boroughJson,
  fastJson,
  found,
  serve,
  serverProgram,
  sql,
  sqlValue,
  start,
  until,
} from "./support/programs.mjs";
import { foundFast } from "./support/staging.mjs";

/** Every declared command: { name, role, parameters: [{ name, takes, required }] }. */
async function declaredCommands() {
  const { stdout } = await start(join(dirname(serverProgram), "generate-reference"), ["protocol"])
    .ended;
  return stdout
    .split("## Commands")[1]
    .split("\n## ")[0]
    .split("\n### ")
    .slice(1)
    .map((text) => ({
      name: text.split("\n")[0],
      role: / Host only\.$/m.test(text)
        ? "host"
        : / Observers too\.$/m.test(text)
          ? "observer"
          : "steward",
      parameters: [...text.matchAll(/^\| `(\w+)` \| (.*?) \| (.*?) \|/gm)].map(
        ([, name, takes, fallback]) => ({ name, takes, required: fallback === "required" }),
      ),
      choices: (set) => stdout.match(new RegExp(`^\\| ${set} \\| .*\`(\\w+)\` \\|$`, "m"))[1],
    }));
}

/** Something of each kind, deep in a district. */
function placesIn(save, district) {
  const [{ building, link, x, y }] = sql(
    save,
    `SELECT b.id AS building, b.link, b.x_m AS x, b.y_m AS y
    FROM building b JOIN district d ON d.id = b.district WHERE d.id = ${district} AND kind = 'house'
    ORDER BY (SELECT min(pow(b.x_m - o.x_m, 2) + pow(b.y_m - o.y_m, 2)) FROM district o WHERE o.id != d.id)
      - pow(b.x_m - d.x_m, 2) - pow(b.y_m - d.y_m, 2) DESC`,
  );
  const node = sqlValue(save, `SELECT from_node FROM link WHERE id = ${link}`);
  const person = sqlValue(
    save,
    `SELECT p.id FROM person p JOIN building b ON b.id = p.home WHERE district = ${district}`,
  );
  return {
    district,
    building,
    link,
    node,
    person,
    area: `${x - 60},${y - 60};${x + 60},${y + 60}`,
    points: (count) => [`${x},${y}`, `${x + 9},${y + 9}`].slice(0, count).join(";"),
  };
}

// These name a place, a resident or a district, and are open to any steward all the same.
const anywhere = [
  "take_district",
  "found_company",
  "offer_building",
  "accept_offer",
  "hire",
  "let_go",
  "train",
];

/** A road command takes just one of these, or else an id. */
const SELECTORS = ["at", "near", "between", "area"];

/** One set of arguments, or for a road command one by id and one by area. */
function argumentsFor(command, places) {
  if (!command.parameters.some(({ name }) => name === "between")) return [fill(command, places)];
  const parameters = command.parameters.filter(({ name }) => !SELECTORS.includes(name));
  const byId = fill({ ...command, parameters }, places);
  const others = Object.entries(byId.args).filter(([name]) => !(name in places));
  return [byId, { args: { ...Object.fromEntries(others), area: places.area }, placed: true }];
}

function fill({ parameters, choices }, places) {
  const args = {};
  let placed = false;
  for (const { name, takes, required } of parameters) {
    const least = Number.parseFloat(takes);
    if (takes.endsWith("points") || name in places) {
      args[name] = takes.endsWith("points") ? places.points(least) : places[name];
      placed = true;
    } else if (name === "whole") args[name] = "no";
    else if (name === "until") args[name] = "18:00";
    else if (required && takes.startsWith("a name of"))
      args[name] = choices(takes.split(" ").at(-1));
    else if (required)
      args[name] = takes.endsWith("characters") ? "street" : takes === "yes or no" ? "yes" : least;
  }
  return { args, placed };
}

test("two stewards, an observer and a host", async (t) => {
  const save = await foundFast(t, 2000, ["caretaker.enabled=no", "district.demolitions_per_day=2"]);
  const [own, foreign, free] = [1, 2, 3].map((district) => placesIn(save, district));
  const server = await serve(t, save, "--speed", 0);
  const host = await Client.join(t, server.hostLink, "Hal");
  const [ann, bob] = await Promise.all(
    ["Ann", "Bob"].map((name) => Client.join(t, server.inviteLink, name)),
  );
  const olga = await Client.join(t, await host.must("invite", { role: "observer" }), "Olga");
  const refusal = async (client, ...command) => (await client.command(...command)).error;
  const saved = async (query) => (await host.must("save"), sqlValue(save, query));
  const treasury = (district) =>
    saved(`SELECT treasury_cents FROM district WHERE id = ${district}`);

  await t.test("building in a free district takes it, and then only its steward may", async () => {
    await ann.must("set_limit", { link: own.link, kmh: 40, whole: "no" });
    await bob.must("take_district", { district: 2 });
    await until(
      "both to show",
      () =>
        olga
          .rows("district")
          .map((row) => row[2])
          .join() === "Ann,Bob,,",
    );
    const late = await Client.join(t, server.inviteLink, "Cy");
    assert.match(
      await refusal(late, "zone", { points: own.points(1) }),
      /Ann's district; take a free one/,
    );
    assert.match(await refusal(ann, "zone", { points: free.points(1) }), /your district is/);
    await ann.must("admit", { name: "Cy" });
    await late.must("set_limit", { link: own.link, kmh: 45, whole: "no" });
    await late.must("leave_district");
  });

  await t.test("every command, for every role, at home and abroad", async () => {
    const stops = (places, other) => `${places.points(1)};${other.points(1)}`;
    await ann.must("build_bus_line", { stops: stops(own, foreign) });
    await bob.must("build_bus_line", { stops: stops(foreign, own) });
    [own.line, foreign.line] = [1, 2];
    const roles = ["observer", "steward", "host"];
    const commands = await declaredCommands();
    assert.ok(commands.length > 50);
    for (const command of commands) {
      for (const [role, client] of [
        ["observer", olga],
        ["steward", ann],
        ["host", host],
      ]) {
        const cases = [own, foreign].flatMap((places) =>
          argumentsFor(command, places).map((each) => ({ ...each, places })),
        );
        for (const { args, placed, places } of cases) {
          const error = await refusal(client, command.name, args, true);
          const what = `${command.name} by the ${role} in district ${places.district}: ${error}`;
          assert.doesNotMatch(error, /is missing|is not a whole|has no argument/, what);
          const forbidden = /only the (steward|host)/.test(error) && !/demolish it/.test(error);
          assert.equal(forbidden, roles.indexOf(role) < roles.indexOf(command.role), what);
          const trespasses =
            role === "steward" &&
            command.role === "steward" &&
            placed &&
            places === foreign &&
            !anywhere.includes(command.name);
          assert.equal(/'s district|not your district/.test(error), trespasses, what);
        }
      }
    }
  });

  await t.test("a road may join a neighbour's at the border, but not run on", async () => {
    const [a, b] = sql(save, "SELECT x_m AS x, y_m AS y FROM district WHERE id <= 2");
    const length = Math.hypot(b.x - a.x, b.y - a.y);
    const beyond = (metres) =>
      [a.x, a.y].map(
        (from, axis) => from + (([b.x, b.y][axis] - from) * (length / 2 + metres)) / length,
      );
    const road = (metres) => ({ points: `${beyond(-30)};${beyond(metres)}` });
    assert.doesNotMatch(await refusal(ann, "build_road", road(40), true), /district/);
    assert.match(
      await refusal(ann, "build_road", road(120), true),
      /Bob's district; you may only join/,
    );
  });

  await t.test(
    "of two who race for the same land or the last money, one is told why not",
    async () => {
      const cy = await Client.join(t, server.inviteLink, "Cy");
      await ann.must("admit", { name: "Cy" });
      const race = async (name, args) =>
        (await Promise.all([ann, cy].map((client) => refusal(client, name, args)))).sort();
      await ann.must("demolish_building", { building: own.building });
      const land = await race("build_building", { at: own.points(1), kind: "shed" });
      assert.deepEqual([land[0], /building \d+ is in the way/.test(land[1])], ["", true]);

      const amount = 200;
      const spare = Math.floor((await treasury(1)) / 100) - amount;
      await host.must("give", { district: 1, to: 3, amount: spare });
      const [mine, theirs] = [await treasury(1), await treasury(2)];
      const money = await race("give", { to: 2, amount });
      assert.deepEqual([money[0], /has only/.test(money[1])], ["", true]);
      assert.deepEqual(
        [await treasury(1), await treasury(2)],
        [mine - 100 * amount, theirs + 100 * amount],
      );
      assert.match(
        await refusal(ann, "set_limit", { link: own.link, kmh: 30 }),
        /costs \$100, and .* borrow/,
      );
      assert.match(await refusal(ann, "borrow", { amount: 1e9 }), /can borrow at most/);
      await ann.must("borrow", { amount: 5000 });
    },
  );

  await t.test(
    "demolition has an allowance, and the host can list and revert a player's work",
    async () => {
      const houses = sql(
        save,
        "SELECT id FROM building WHERE district = 2 AND kind = 'house' LIMIT 3",
      );
      await bob.must("demolish_building", { building: houses[0].id });
      await bob.must("demolish_building", { building: houses[1].id });
      assert.match(
        await refusal(bob, "demolish_building", { building: houses[2].id }),
        /allowance of 2/,
      );
      assert.equal(
        (await host.must("deeds", { name: "Bob" })).match(/demolish_building/g).length,
        2,
      );
      await host.must("revert", { name: "Bob" });
      assert.equal(
        await saved(`SELECT count(*) FROM building WHERE id IN (${houses.map(({ id }) => id)})`),
        3,
      );
      assert.deepEqual(sql(save, "SELECT id FROM bus_line"), [{ id: 1 }]);
    },
  );

  await t.test(
    "building and undoing restores the roads and the treasury, under traffic",
    async () => {
      await host.must("set_speed", { ticks_per_s: 300 });
      await until("the rush", () => host.town.vehicles > 60);
      await host.must("pause");
      const roads =
        "SELECT group_concat(id || ' ' || from_node || ' ' || to_node || ' ' || length_m) FROM link";
      const before = [await saved(roads), await treasury(2)];
      const busy = sql(
        save,
        `SELECT (a.x_m + b.x_m) / 2 AS x, (a.y_m + b.y_m) / 2 AS y, (b.x_m - a.x_m) / length_m AS dx, (b.y_m - a.y_m) / length_m AS dy
      FROM vehicle v JOIN link l ON l.id = v.link JOIN node a ON a.id = l.from_node JOIN node b ON b.id = l.to_node WHERE length_m > 25`,
      );
      let built;
      const sketches = [30, -30, 20, -20].flatMap((m) => busy.map((road) => ({ ...road, m })));
      for (const { x, y, dx, dy, m } of sketches) {
        built = await bob.command("build_road", {
          points: `${x},${y};${x + m * dy},${y - m * dx}`,
        });
        if (built.ok) break;
      }
      assert.match(built.summary, /with \d junctions?, .* for \$/);
      assert.ok((await treasury(2)) < before[1] && (await saved(roads)) !== before[0]);
      const vehicles = await saved("SELECT count(*) FROM vehicle");
      await bob.must("undo");
      assert.deepEqual([await saved(roads), await treasury(2)], before);
      assert.equal(await saved("SELECT count(*) FROM vehicle"), vehicles);
      await bob.must("redo");
    },
  );

  await server.stop();
  const { hash } = await boroughJson("check", save);
  assert.equal((await fastJson("replay", save, `${save}2`)).hash, hash);
});

test("without money, works take materials and shifts, and undo gives them back", async (t) => {
  const server = await serve(t, await found(t, "--set", "economy.money=off"), "--speed", 0);
  const ann = await Client.join(t, server.inviteLink, "Ann");
  const stores = async () =>
    (await ann.must("show", { subject: "district" })).match(/^Stores: (.*)/m)[1];
  const before = await stores();
  const road = (metres) => ({ points: `90000,0;90000,${metres}` });
  assert.match(
    (await ann.command("build_road", road(300), true)).summary,
    /for [\d.]+ materials and [\d.]+ shifts/,
  );
  assert.match(
    (await ann.command("build_road", { ...road(3000), bridge: "yes" })).error,
    /it takes .* has/,
  );
  await ann.must("build_road", road(300));
  assert.notEqual(await stores(), before);
  await ann.must("undo");
  assert.equal(await stores(), before);
  assert.match((await ann.command("borrow", { amount: 1 })).error, /no money/);
});

test("the caretaker keeps out of a steward's district, unless asked to cover", async (t) => {
  const save = await foundFast(t, 300);
  const deedsAfter = async (...command) => {
    const server = await serve(t, save, "--speed", 0);
    await (await Client.join(t, server.inviteLink, "Ann")).must(...command);
    await server.stop();
    await fastJson("run", save, "--days", 8);
    return sqlValue(save, "SELECT count(*) FROM deed WHERE player = 'Caretaker'");
  };
  assert.equal(await deedsAfter("take_district"), 0);
  assert.equal(sqlValue(save, "SELECT kind FROM petition WHERE people = 0"), "first_road");
  assert.ok((await deedsAfter("set_cover")) > 0);
});

test("a season has a crisis and a final table, or is lost; the town lives on", async (t) => {
  const save = await foundFast(t, 600);
  await fastJson("apply", save, "start_season", "days=6", "crisis=strike");
  await fastJson("run", save, "--days", 3);
  assert.match(
    (await fastJson("apply", save, "show", "subject=town")).summary,
    /Crisis: A strike shuts the port.*, to the end/,
  );
  await fastJson("run", save, "--days", 4);
  const table = sql(save, "SELECT outcome, score FROM standing ORDER BY rank");
  assert.deepEqual(
    table.map(({ outcome }) => outcome),
    Array(4).fill("finished"),
  );
  assert.ok(table[0].score >= table[3].score && table[3].score > 75);

  await fastJson("apply", save, "start_season", "days=60", "crisis=none");
  for (let district = 1; district <= 4; district++) {
    await fastJson("apply", save, "set_tax", `district=${district}`, "percent=100");
    await fastJson(
      "apply",
      save,
      "set_budget",
      `district=${district}`,
      "service=support",
      "percent=0",
    );
  }
  await fastJson("apply", save, "set_rule", "rule=caretaker.enabled", "value=no");
  await fastJson("run", save, "--days", 15);
  assert.equal(sqlValue(save, "SELECT state FROM season"), "lost");
});
