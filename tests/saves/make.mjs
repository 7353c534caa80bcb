// Makes the towns of format-N.tar.xz with a release's own program, for the tests of upgrades:
//
//   BOROUGH_BUILD=RELEASE/build node tests/saves/make.mjs
//
// Each town is a folder with town.db as that release left it, and facts.json: its links, and what
// the release itself finds in it after recovery.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Client } from "../e2e/support/client.mjs";
import {
  boroughJson,
  root,
  scratch,
  serve,
  sql,
  sqlValue,
  until,
} from "../e2e/support/programs.mjs";

const RULES = `[work]
until_years = 67
[good.beer]
wanted_per_day = 0.5
[process.brewery]
title = Brewery
building = industry
skills = cooking
inputs = 10 grain
outputs = 20 beer
[disease.pox]
transmission_per_day = 0.9
infectious_days = 4
[style.lane]
lanes = sidewalk 1, traffic down 2.5, traffic up 2.5
`;

const lane = (y, name) => ({ points: `-3000,${y};-3060,${y}`, name });

/** Serves the town, has the host and Ann play, and ends the server with the signal. */
async function play(t, save, signal, act) {
  const server = await serve(t, save, "--speed", 0, "--snapshot-every", 9999);
  const host = await Client.join(t, server.hostLink, "host");
  const ann = (await Client.join(t, server.inviteLink, "Ann")).visit("Ann's first visit");
  await ann.must("take_district");
  const links = { host: server.hostLink, invite: server.inviteLink };
  await act({ host, ann, links });
  await server.stop(signal);
  return links;
}

async function letOthersIn(t, { host, links }) {
  const invite = async (args) => (await host.must("invite", args)).match(/http\S+/)[0];
  links.observer = await invite({ role: "observer", note: "Grandmother's ✓" });
  links.revoked = await invite({ note: "lost" });
  await host.must("revoke", { link: 4 });
  for (const name of ["Bob", "Cat", "Dan"]) await Client.join(t, links.invite, name);
  await host.must("ban", { name: "Bob" });
  await host.must("mute", { name: "Cat" });
  await host.must("set_role", { name: "Dan", role: "observer" });
}

const run = (save, days) => boroughJson("run", save, "--days", days);
const apply = (save, ...words) => boroughJson("apply", save, ...words);

/** A town that its caretaker lets grow only slowly, and whose first people are all gone. */
const aged = (...options) => [
  [
    "--population",
    400,
    "--set",
    "clock.day_ticks=7200",
    "--set",
    "caretaker.growth_per_year=2",
    ...options,
  ],
  (t, save) => run(save, 100).then(() => {}),
];

/** What each is founded with, and what then happens to it. */
const towns = {
  founded: [[], () => {}],
  stopped: [
    [],
    async (t, save) => {
      await run(save, 2);
      await apply(save, "build_road", "points=-3000,3000;-3060,3000", "name=Old Lane");
      await apply(save, "start_outbreak", "disease=flu", "cases=10");
      await apply(save, "chat", "text=Good morning");
      await run(save, 3);
      await boroughJson("run", save, "--ticks", 1000);
    },
  ],
  killed: [
    [],
    async (t, save) => {
      await run(save, 1);
      return play(t, save, "SIGKILL", async (table) => {
        const { host, ann } = table;
        await ann.must("build_road", lane(3000, "First Lane"));
        await letOthersIn(t, table);
        await host.must("set_speed", { ticks_per_s: 1000 });
        await until("the next day", () => host.town.day === 2);
        await host.must("pause");
        await ann.must("set_tax", { percent: 31 });
        await ann.must("chat", { text: 'Still "here" ✓' });
        await ann.must("build_road", lane(3100, "Last Lane"));
      });
    },
  ],
  rules: [
    ["--rules", "RULES"],
    async (t, save) => {
      await apply(save, "set_rule", "rule=port.import_share", "value=0.4");
      await apply(save, "start_outbreak", "disease=pox", "cases=5");
      await run(save, 4);
    },
  ],
  undo: [
    [],
    async (t, save) => {
      await run(save, 1);
      const building = sqlValue(save, "SELECT min(home) FROM household");
      const link = sqlValue(save, "SELECT max(link) FROM building");
      return play(t, save, "SIGTERM", async ({ ann }) => {
        await ann.must("demolish_building", { building });
        await ann.must("set_limit", { link, kmh: 17 });
        await ann.must("build_road", lane(3000, "Open Lane"));
        await ann.must("build_road", lane(3100, "Undone Lane"));
        await ann.must("undo");
      });
    },
  ],
  moneyless: [["--set", "economy.money=off"], (t, save) => run(save, 3).then(() => {})],
  season: [
    ["--set", "district.count=4"],
    async (t, save) => {
      await apply(save, "start_season", "days=3");
      await run(save, 3);
      const links = await play(t, save, "SIGTERM", async ({ host, ann }) => {
        await host.must("start_season", { days: 4 });
        await ann.must("borrow", { amount: 100 });
      });
      await run(save, 2);
      return links;
    },
  ],
  access: [[], (t, save) => play(t, save, "SIGTERM", (table) => letOthersIn(t, table))],
  aged: aged(),
  aged_moneyless: aged("--set", "economy.money=off"),
  scenario: [["--scenario", "first_steps"], (t, save) => run(save, 1).then(() => {})],
};

test("the towns", async (t) => {
  const [folder, elsewhere] = [scratch(t), scratch(t)];
  const rules = join(elsewhere, "rules.ini");
  writeFileSync(rules, RULES);
  let format;
  for (const [name, [options, live]] of Object.entries(towns)) {
    mkdirSync(join(folder, name));
    const save = join(folder, name, "town.db");
    const chosen = options.map((word) => (word === "RULES" ? rules : word));
    const small = ["--population", 150, "--seed", 7, "--set", "clock.day_ticks=2880"];
    await boroughJson("new", save, ...(name === "scenario" ? [] : small), ...chosen);
    const links = await live(t, save);

    const whole = join(elsewhere, `${name}.db`);
    const { tick } = await boroughJson("backup", save, whole);
    format = sqlValue(whole, "PRAGMA user_version");
    const facts = {
      links,
      tick,
      commands: sql(whole, "SELECT * FROM command_log"),
      players: sql(whole, "SELECT name, hex(hash) AS hash, role, muted, banned FROM player"),
      tokens: sql(whole, "SELECT hex(hash) AS hash, role, note, revoked FROM token"),
    };
    writeFileSync(join(folder, name, "facts.json"), JSON.stringify(facts, null, 1));
    rmSync(`${save}-shm`, { force: true });
  }
  const archive = join(root, `tests/saves/format-${format}.tar.xz`);
  const anonymous = ["--owner=0", "--group=0", "--numeric-owner"];
  execFileSync("tar", ["cJf", archive, ...anonymous, "-C", folder, ...readdirSync(folder)]);
});
