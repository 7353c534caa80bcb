// Random runs of an entrepreneur's commands. While the clock stands still, none may make anybody
// richer. Given in a season's last hour, none may add to the score more than a day of one worker's pay.
import assert from "node:assert/strict";
import {
  ask,
  gainOf,
  openings,
  pageOf,
  pick,
  randomNumbers,
  reader,
  sitesOf,
  standingOf,
} from "../entrepreneurs.mjs";
import { eachSeed, withGame } from "../game.mjs";

export const title = "A random search for free money or score";
export const anyLength = true;

const RUNS = 60;
const LAST_DAY_RUNS = 10;
const LONGEST_RUN = 6;
const DAYS = 5;

/** Gives one command, of any kind and mostly with arguments that could pass. */
async function anyCommand(player, random) {
  const site = pick(random, await sitesOf(player));
  if (!site || random() < 0.05) return player.type(pick(random, await openings(player)).command);
  const { company } = site;
  const page = await pageOf(player, company);
  const anyOf = (...values) => pick(random, values);
  const lineOf = (lines, wanted) =>
    pick(
      random,
      lines.filter(({ kind }) => kind === wanted),
    ) ?? {};
  const amount = anyOf(1, 100, 1000, Math.floor(page.firm.in_hand), 1e6);
  const [name, args] = anyOf(
    ["set_price", { company, percent: anyOf(0, 75, 110, 150) }],
    ["set_pay", { company, percent: anyOf(0, 80, 150) }],
    ["set_staff", { company, count: anyOf(0, 1, page.work.places) }],
    ["set_quality", { company, grade: anyOf("plain", "usual", "fine") }],
    ["hand_back", { company }],
    [
      "hire",
      {
        company,
        person: lineOf(await ask(player, "candidates", { company }), "person").person ?? 1,
      },
    ],
    ["let_go", { person: lineOf(page.lines, "worker").worker ?? 1 }],
    ["train", { company }],
    ["invest", { company, in: anyOf("methods", "equipment", "advertising") }],
    ["extend_company", { company }],
    [anyOf("company_borrow", "company_repay"), { amount }],
    [anyOf("put_in", "draw_out"), { amount }],
    anyOf(["close_company", { company }], ["sell_company"], ["declare_bankruptcy"]),
  );
  return player.command(name, args);
}

async function anyRun(players, random) {
  for (let left = 1 + Math.floor(random() * LONGEST_RUN); left > 0; left--)
    await anyCommand(pick(random, players), random);
}

/** The most that any run made anybody richer at once. */
async function searchStill(game, seed) {
  const random = randomNumbers(seed);
  const players = [await game.join("Ann"), await game.join("Bob")];
  const wealths = () =>
    Promise.all(players.map(async (player) => (await standingOf(player)).wealth));
  let most = 0;
  for (let run = 0; run < RUNS; run++) {
    const before = await wealths();
    await anyRun(players, random);
    most = Math.max(most, ...(await wealths()).map((wealth, seat) => wealth - before[seat]));
    await game.advance({ hours: 3 });
  }
  return most;
}

/** The town of a market reader, an hour before its season ends. */
async function toLastHour(game) {
  await game.host.must("start_season", { days: DAYS, crisis: "none" });
  const seats = [[await game.join("Ann"), reader(DAYS)]];
  await game.play(seats, { days: DAYS - 1 / 24, hours: 24 });
  return game.keep();
}

/** Its score if it then gives the run of this number, or none for 0. */
async function lastHourScore(game, seed, run) {
  const player = await game.join("Ann");
  if (run) await anyRun([player], randomNumbers(seed * 1000 + run));
  await game.advance({ hours: 2 });
  assert.notEqual(game.host.layer("season")[0].state, "running");
  return gainOf(player);
}

export async function check({ seeds }) {
  const runs = Array.from({ length: LAST_DAY_RUNS + 1 }, (_, run) => run);
  const [still, towns] = await Promise.all([
    eachSeed(seeds, searchStill),
    eachSeed(seeds, toLastHour),
  ]);
  const [plain, ...tricks] = await Promise.all(
    runs.map((run) =>
      Promise.all(
        towns.map((town, index) =>
          withGame(town, (game) => lastHourScore(game, seeds[index], run)),
        ),
      ),
    ),
  );
  const figure = (name, dollars, limit) => ({
    name,
    value: `$${dollars.toFixed(0)}`,
    target: `at most $${limit}`,
    met: dollars <= limit,
  });
  const gains = tricks.flatMap((scores) => scores.map((score, seed) => score - plain[seed]));
  return [
    // Sums are shown to the dollar.
    figure(`most wealth from ${RUNS * seeds.length} runs`, Math.max(...still), 1),
    figure(`most score from ${gains.length} last-hour runs`, Math.max(0, ...gains), 100),
  ];
}
