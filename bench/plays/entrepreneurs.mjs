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

/** What a line of the market promises: its profit, and more if buyers are kept waiting. */
const promise = (opening) =>
  opening.profit * Math.min(Math.max(1.6 - opening.stock_days / 5, 0.5), 1.5);

const best = (items, worth) => items.reduce((a, b) => (worth(b) > worth(a) ? b : a), items[0]);

/** Buys each investment that pays for itself within so many days. */
async function invest(player, page, kinds, days) {
  const { work, output } = page;
  const wages = page.lines.reduce((sum, { kind, pay }) => sum + (kind === "worker" ? pay : 0), 0);
  const margin = output.daily * (output.price - output.cost);
  const hasRoom =
    work.wanted < 0.8 * work.places &&
    work.staff >= 0.8 * work.wanted &&
    output.stock < 2 * output.daily;
  for (const offer of page.lines.filter(({ investment }) => kinds.includes(investment))) {
    const isAdvertising = offer.investment === "advertising";
    const daily = (offer.gain / 100) * (isAdvertising ? hasRoom * margin : wages);
    if (daily * days > offer.price) await player.type(offer.command);
  }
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
const PAYBACK_DAYS = 7;

/**
 * A script from a plan: `choose(openings, sites, player)` names the next opening or none, and
 * `manage(player, page, daysLeft)` runs each company. It acts at the start of each day.
 */
function entrepreneur({ choose, manage }) {
  return (days) =>
    async (player, { day }) => {
      const daysLeft = days - day;
      const sites = await sitesOf(player);
      const opening =
        (!sites.length || daysLeft >= PAYBACK_DAYS) &&
        (await choose(await openings(player), sites, player));
      if (opening) await player.type(opening.command);
      for (const { company } of await sitesOf(player))
        await manage(player, await pageOf(player, company), daysLeft);
    };
}

/** The days over which an investment may pay: those that are left, and the worth that it adds. */
const horizon = (daysLeft) => (daysLeft < 3 ? 0 : Math.min(daysLeft, 5));

async function growWhenFull(player, page, daysLeft) {
  if (page.limit.limit === "room" && daysLeft > 6) await player.type(page.limit.command);
}

const unentered = (list, sites) =>
  list.filter(({ process }) => !sites.some((site) => site.process === process));

/** Does whatever pays for one company. */
export async function runWell(player, page, daysLeft) {
  const { company, process } = page.company;
  const [{ inputs }] = await ask(player, "market", { process });
  const grade = inputs < 25 ? "plain" : page.work.level > 172 ? "fine" : "usual";
  await player.command("set_quality", { company, grade });
  await recruit(player, page, { raise: 0 });
  if (daysLeft >= 4) await hireMaster(player, page);
  await invest(player, page, ["methods", "equipment", "advertising"], horizon(daysLeft));
  await growWhenFull(player, page, daysLeft);
}

/** Founds where the market promises most, and does whatever pays. */
export const reader = entrepreneur({
  choose(list, sites) {
    const opening = best(unentered(list, sites), promise);
    return (!sites.length || 3 * opening?.profit > opening?.to_open) && opening;
  },
  manage: runWell,
});

/** Founds in any trade that is open, and leaves it to its manager. */
export const atRandom = (seed) => {
  const random = randomNumbers(seed);
  return async (player, { turn }) => {
    if (turn === 0) await player.type(pick(random, await openings(player)).command);
  };
};

/** Founds in the trade at the top of the market, and then only asks more each day. */
export async function priceRaiser(player, { turn, day }) {
  if (turn === 0) await player.type((await openings(player))[0].command);
  await player.command("set_price", { percent: Math.min(110 + 5 * day, 150) });
}

const SITES = 3;

/** The most promising trade of those that a strategy suits, until the firm has its sites. */
const among = (suits) => (list, sites) =>
  sites.length < SITES && best(unentered(list, sites).filter(suits), promise);

export const strategies = {
  /** Plain goods from whoever is out of work, in trades that are mostly labour, on machines. */
  "cheap bulk": entrepreneur({
    choose: among(({ inputs }) => inputs < 25),
    async manage(player, page, daysLeft) {
      await player.command("set_quality", { company: page.company.company, grade: "plain" });
      await recruit(player, page, { raise: 0 });
      await invest(player, page, ["methods", "equipment", "advertising"], horizon(daysLeft));
      await growWhenFull(player, page, daysLeft);
    },
  }),

  /** Fine goods from dear inputs, by poached and trained staff with good methods. */
  "high quality": entrepreneur({
    choose: among(({ inputs }) => inputs >= 30),
    async manage(player, page, daysLeft) {
      const company = page.company.company;
      await recruit(player, page, { raise: 15 });
      if (daysLeft >= 4) await player.command("train", { company });
      await player.command("set_quality", {
        company,
        grade: page.work.level > 170 ? "fine" : "usual",
      });
      await invest(player, page, ["methods", "advertising"], horizon(daysLeft));
      await growWhenFull(player, page, daysLeft);
    },
  }),

  /** The shop at the end of a chain, and then each supplier in turn. */
  "owning the chain": entrepreneur({
    choose(list, sites) {
      const supplierOf = (opening) => list.find(({ makes }) => makes === opening?.from);
      const chainPromise = (opening) =>
        opening ? promise(opening) + chainPromise(supplierOf(opening)) : 0;
      if (!sites.length) return best(list.filter(supplierOf), chainPromise);
      return supplierOf(list.find(({ process }) => process === sites.at(-1).process));
    },
    async manage(player, page, daysLeft) {
      await recruit(player, page, { raise: 0 });
      await invest(player, page, ["methods", "equipment", "advertising"], horizon(daysLeft));
      await growWhenFull(player, page, daysLeft);
    },
  }),
};

/** Plays a season with these scripts by name, after those seated. Gives each one's gain and fate. */
export async function playSeason(game, scripts, days, seated = []) {
  const seats = [...seated];
  for (const [name, script] of Object.entries(scripts)) seats.push([await game.join(name), script]);
  await game.season(seats, { days, hours: 24 });
  const table = game.host.layer("entrepreneur_standing");
  const results = {};
  for (const [player] of seats) {
    const gain = (table.find((row) => row.player === player.name)?.gain_cents ?? 0) / 100;
    results[player.name] = { ...(await standingOf(player)), gain };
  }
  return results;
}
