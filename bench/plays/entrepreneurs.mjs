// Scripted entrepreneurs. They know only what the questions tell them.

/** An answer's lines as objects: each cell under its label, sums and shares as numbers. */
export function parseLines(answer) {
  return answer
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      const row = {};
      for (const cell of line.split("\t")) {
        const [, label, value] = cell.match(/^\[(.*)\]$/)
          ? [cell, "command", cell.slice(1, -1)]
          : cell.match(/^(\S+) ?(.*)$/);
        const number = value.match(/^(-?)\$?([\d,.]+)(%| shifts)?$/);
        row.kind ??= label;
        row[label] = number ? Number(number[1] + number[2].replaceAll(",", "")) : value;
      }
      return row;
    });
}

export const ask = async (player, question, args) => parseLines(await player.must(question, args));

/** The same numbers for the same seed, from 0 up to 1. */
export function randomNumbers(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), 1 | state);
    bits = (bits + Math.imul(bits ^ (bits >>> 7), 61 | bits)) ^ bits;
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

export const pick = (random, items) => items[Math.floor(random() * items.length)];

export const openings = async (player) =>
  (await ask(player, "market")).filter((opening) => !opening.barrier);

export const sitesOf = async (player) =>
  (await ask(player, "firms", { name: player.name })).filter(({ kind }) => kind === "company");

/** A company's page, with the first line of each kind under that name, and all in `lines`. */
export async function pageOf(player, id) {
  const lines = await ask(player, "company", { id });
  return { ...Object.fromEntries([...lines].reverse().map((line) => [line.kind, line])), lines };
}

/** Their line of `firms`. */
export async function standingOf(player) {
  const [own] = await ask(player, "firms", { name: player.name });
  return own.kind === "player" ? own : { wealth: 0, bankruptcies: 0 };
}

const turnover = ({ demand, price }) => demand * price;

/** The sales that a company as large as its rivals would have. */
const promise = (opening) => turnover(opening) / (opening.rivals + 1);

const best = (items, worth) => items.reduce((a, b) => (worth(b) > worth(a) ? b : a), items[0]);

/** The share of what an investment returns at first that it keeps up over some days. */
const LASTING = { methods: 0.8, equipment: 0.55, advertising: 0.7 };

/** Buys each investment that pays for itself within so many days. */
async function invest(player, page, kinds, days) {
  const { work } = page;
  const canSellMore = work.staff >= 0.8 * work.wanted;
  for (const offer of page.lines.filter(({ investment }) => kinds.includes(investment))) {
    const pays = offer.returns * LASTING[offer.investment] * days > offer.price;
    if (pays && (offer.investment !== "advertising" || canSellMore))
      await player.type(offer.command);
  }
}

/**
 * Asks so much of what the rivals do for the same quality while it has room to grow, and more once
 * it is full or has most of the market. So it keeps what it saves.
 */
async function priceAgainstRivals(player, page, share) {
  const { company, work, output } = page;
  const rivals = page.lines.filter(({ kind, share }) => kind === "rival" && share > 0);
  const total = (figure) => rivals.reduce((sum, rival) => sum + rival.share * figure(rival), 0);
  const theirs = total(({ price, quality }) => price / quality) / total(() => 1);
  const isGrown = work.wanted >= work.places || output.share > 60;
  const wanted = theirs * work.quality * (isGrown ? 1 : share);
  const { summary } = await player.preview("set_price", { company: company.company, percent: 100 });
  const usual = Number(summary.match(/ at \$([\d,.]*\d)/)[1].replaceAll(",", ""));
  const percent = rivals.length ? Math.round((100 * wanted) / usual) : 125;
  await player.must("set_price", {
    company: company.company,
    percent: Math.min(Math.max(percent, 100), 150),
  });
}

/** Fills vacancies with the most skilled who ask no more than this raise. */
async function recruit(player, page, { raise }) {
  const { work, company } = page;
  const candidates = (await ask(player, "candidates", { company: company.company }))
    .filter((candidate) => candidate.raise <= raise && !candidate.courses)
    .sort((a, b) => b.level - a.level);
  for (const { command } of candidates.slice(0, Math.max(work.wanted - work.staff, 0)))
    await player.type(command);
}

/** Wins over one worker who can follow better methods, if the staff has none. */
async function hireMaster(player, page) {
  const needed = page.lines.find(({ investment }) => investment === "methods")?.level;
  if (!needed || page.lines.some(({ kind, level }) => kind === "worker" && level >= needed)) return;
  const candidates = await ask(player, "candidates", { company: page.company.company });
  const master = best(
    candidates.filter(({ level }) => level >= needed + 8),
    ({ level, raise }) => level - raise,
  );
  if (master) await player.type(master.command);
}

/** About how long a new site takes to earn what it cost. */
const paybackDays = ({ to_open }) => 4 + to_open / 400;
/** The same for all, or a long season would go to whichever strategy suits the most trades. */
const TRADES = 4;

/** The open trades, with another player counted as several rivals. */
async function prospects(player) {
  const taken = (await ask(player, "firms")).map(({ process }) => process);
  return (await openings(player)).map((opening) => ({
    ...opening,
    rivals: opening.rivals + 4 * taken.filter((process) => process === opening.process).length,
  }));
}

/**
 * A script from a plan: `choose(openings, sites)` names the next opening or none, and
 * `manage(player, page, daysLeft)` runs each company. It acts at the start of each day.
 */
function entrepreneur({ choose, manage }) {
  return (days) =>
    async (player, { day }) => {
      const daysLeft = days - day;
      const sites = await sitesOf(player);
      const trades = new Set(sites.map(({ process }) => process)).size;
      const opening = trades < TRADES && choose(await prospects(player), sites);
      if (opening && (!sites.length || daysLeft >= paybackDays(opening)))
        await player.type(opening.command);
      for (const { company } of await sitesOf(player))
        await manage(player, await pageOf(player, company), daysLeft);
    };
}

/** The days over which an investment may pay: those that are left, and the worth that it adds. */
const horizon = (daysLeft) => (daysLeft < 3 ? 0 : Math.min(daysLeft, 5));

async function growWhenFull(player, page, daysLeft) {
  const { company } = page.company;
  const isFull = page.limit.limit === "room";
  const extended =
    isFull && daysLeft > 6 && (await player.command("extend_company", { company })).ok;
  // Or its manager opens further sites, which only take its own buyers.
  const holds = isFull && !extended && page.output.stock < 2 * page.output.daily;
  await player.must("set_staff", { company, count: holds ? page.work.places : 0 });
}

/** What every good player does, whatever their strategy. */
async function grow(player, page, daysLeft, priceShare = 0.92) {
  await invest(player, page, Object.keys(LASTING), horizon(daysLeft));
  await priceAgainstRivals(player, page, priceShare);
  await growWhenFull(player, page, daysLeft);
}

const unentered = (list, sites) =>
  list.filter(({ process }) => !sites.some((site) => site.process === process));

const suitsFineGoods = ({ inputs, buyers }) => inputs >= 30 && buyers === "residents";

/** The grade whose preview promises the lowest cost for its quality. */
async function chooseGrade(player, page) {
  const { company } = page.company;
  const savings = [];
  for (const grade of ["usual", "plain", "fine"]) {
    const { summary } = await player.preview("set_quality", { company, grade });
    const [, percent = 0, way] = summary.match(/cost (\d+)% (less|more)/) ?? [];
    savings.push({ grade, percent: way === "more" ? -percent : Number(percent) });
  }
  await player.must("set_quality", {
    company,
    grade: best(savings, ({ percent }) => percent).grade,
  });
}

/** Does whatever pays for one company. */
export async function runWell(player, page, daysLeft) {
  const { company, process } = page.company;
  const suitsSkill = suitsFineGoods((await ask(player, "market", { process }))[0]);
  await recruit(player, page, { raise: suitsSkill ? 15 : 0 });
  if (suitsSkill && daysLeft >= 6) await player.command("train", { company });
  await chooseGrade(player, page);
  if (daysLeft >= 4) await hireMaster(player, page);
  await grow(player, page, daysLeft);
}

/** The best trade that pays of those that a strategy suits. */
const among = (suits, worth) => (list, sites) =>
  best(
    unentered(list, sites).filter((opening) => opening.profit > 0 && suits(opening)),
    worth,
  );

/** Founds where the market promises most of what residents buy, and does whatever pays. */
export const reader = entrepreneur({
  choose: among(({ buyers }) => buyers === "residents", promise),
  manage: runWell,
});

/** Founds as often as the others, in any trade that is open, and leaves each to its manager. */
export function atRandom(seed) {
  const random = randomNumbers(seed);
  return entrepreneur({ choose: (list) => pick(random, list), async manage() {} });
}

/** Founds in the trade at the top of the market, and then only asks more each day. */
export async function priceRaiser(player, { turn, day }) {
  if (turn === 0) await player.type((await openings(player))[0].command);
  await player.command("set_price", { percent: Math.min(110 + 5 * day, 150) });
}

export const strategies = {
  /** Plain goods from whoever is out of work, in large trades that are mostly labour, on machines. */
  "cheap bulk": entrepreneur({
    choose: among(({ inputs }) => inputs < 25, turnover),
    async manage(player, page, daysLeft) {
      await player.command("set_quality", { company: page.company.company, grade: "plain" });
      await recruit(player, page, { raise: 0 });
      if (daysLeft >= 4) await hireMaster(player, page);
      await grow(player, page, daysLeft, 0.85);
    },
  }),

  /** Fine goods for residents from dear inputs, by poached and trained staff with good methods. */
  "high quality": entrepreneur({
    choose: among(suitsFineGoods, promise),
    manage: runWell,
  }),

  /** The shop at the end of the most promising chain, then each supplier in turn, and so on. */
  "owning the chain": entrepreneur({
    choose(list, sites) {
      const supplierOf = (opening) => list.find(({ makes }) => makes === opening.from);
      const chainPromise = (opening) =>
        opening ? promise(opening) + chainPromise(supplierOf(opening)) : 0;
      const others = unentered(list, sites);
      const suppliers = list.filter((opening) => !others.includes(opening)).map(supplierOf);
      const isShop = (opening) => opening.buyers === "residents" && supplierOf(opening);
      return (
        suppliers.find((supplier) => others.includes(supplier)) ??
        among(isShop, chainPromise)(list, sites)
      );
    },
    manage: runWell,
  }),
};

/** The same scripts by name, beginning with another for each seed. */
export function inTurn(scripts, seed) {
  const seats = Object.entries(scripts);
  return Object.fromEntries(seats.map((_, seat) => seats[(seat + seed) % seats.length]));
}

/** A player's gain in the season that has just ended, in dollars. */
export const gainOf = ({ game, name }) =>
  (game.host.layer("entrepreneur_standing").find(({ player }) => player === name)?.gain_cents ??
    0) / 100;

/** Plays a season with these scripts by name, after those seated. Gives each one's gain and fate. */
export async function playSeason(game, scripts, days, seated = []) {
  const seats = [...seated];
  for (const [name, script] of Object.entries(scripts)) seats.push([await game.join(name), script]);
  await game.season(seats, { days, hours: 24 });
  const results = {};
  for (const [player] of seats)
    results[player.name] = { ...(await standingOf(player)), gain: gainOf(player) };
  return results;
}
