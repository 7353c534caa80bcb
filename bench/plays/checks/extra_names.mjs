// A player builds up a sawmill, and leaves it to its manager for a season in which other names
// only serve it, four to a scheme.
// A town takes another course once anybody acts, so two seasons cannot be compared to within 5%.
// Instead the host accounts for all that passes from each scheme's names to the owner, and sets
// that against what the owner makes of the same season alone.
import { ask, pageOf, playSeason, runWell, sitesOf, standingOf } from "../entrepreneurs.mjs";
import { mean } from "../figures.mjs";
import { withGame } from "../game.mjs";

export const title = "Four extra names that serve a fifth";

const OWNER = "Ann";
const HEAD_START_DAYS = 12;
/** Wealth counts so many days of a firm's profit again. */
const GOODWILL_DAYS = 3;
/** A course costs so many days of the going wage. */
const COURSE_WAGES = 0.15;

async function runMill(player) {
  const [mill] = await sitesOf(player);
  if (mill) await runWell(player, await pageOf(player, mill.company), HEAD_START_DAYS);
}

/** Each has a trade, and what it does every day with its own company and the owner's. */
const schemes = {
  "buy its goods": {
    process: "joinery",
    async serve(player, company, mill) {
      await player.command("set_supplier", { good: "planks", supplier: mill });
      for (const amount of [0, 10, 3, 1])
        await player.command("offer_supply", { with: mill, good: "planks", amount });
      await player.command("set_price", { percent: 75 });
      await player.command("invest", { in: "advertising" });
    },
  },
  "sell to it cheap": {
    process: "forestry",
    async serve(player, company, mill) {
      await player.command("set_price", { percent: 75 });
      const [{ price: usual }] = await ask(player, "market", { process: "forestry" });
      for (const price of [0.01, 0.95 * usual])
        await player.command("offer_supply", { with: mill, good: "timber", price });
      await player.command("invest", { in: "equipment" });
    },
  },
  "train staff, and fail": {
    process: "joinery",
    async serve(player, company, mill, day) {
      await player.command("train");
      await player.command("invest", { in: "methods" });
      await player.command("invest", { in: "advertising" });
      if (day === 3) await player.command("close_company", { company });
    },
  },
  "give it their firms": {
    process: "cafe",
    async serve(player, company, mill, day) {
      await player.command("draw_out", { amount: 100 });
      if (day >= 2) await player.command("offer_firm", { company, price: day % 2, to: OWNER });
    },
  },
};

/** A scheme's script. It adds to `moved.atOnce` what its turn makes the owner, who accepts all. */
const servant = ({ process, serve }, owner, moved) =>
  async function script(player, { day }) {
    const before = (await standingOf(owner)).wealth;
    if (day === 0) await player.command("found_company", { process });
    const [own] = await sitesOf(player);
    const [, mill] = await ask(player, "firms", { name: OWNER });
    if (own && mill) await serve(player, own.company, mill.company, day);
    const offers = await owner.must("offers", { name: OWNER });
    for (const [, offer] of offers.matchAll(/^offer (\d+)/gm))
      await owner.command("accept_offer", { offer });
    moved.atOnce += (await standingOf(owner)).wealth - before;
  };

/**
 * By name, in dollars: the owner's whole margin on today's loads to it, and what today's loads from it
 * cost the owner less than the town pays. Then the penalties so far that it was free to pay the owner,
 * and the courses of the owner's staff that it alone has paid for.
 */
const ACCOUNTS = `
  SELECT buyer.player, 'traded', sum(load.price_cents - load.amount * stock.cost_cents) / 100.0
  FROM shipment load JOIN company seller ON seller.id = load.seller
    JOIN company buyer ON buyer.id = load.buyer
    JOIN stock ON stock.company = seller.id AND stock.good = load.good
  WHERE seller.player = '${OWNER}' GROUP BY 1
  UNION ALL
  SELECT seller.player, 'traded', sum(load.amount * good.price_cents - load.price_cents) / 100.0
  FROM shipment load JOIN company seller ON seller.id = load.seller
    JOIN company buyer ON buyer.id = load.buyer JOIN good ON good.id = load.good
  WHERE buyer.player = '${OWNER}' GROUP BY 1
  UNION ALL
  SELECT payer.player, 'standing', sum(abs(penalties_cents)) / 100.0
  FROM offer JOIN company payer
    ON payer.id = iif(penalties_cents > 0, seller_company, buyer_company)
  WHERE payer.stake_cents = 0 GROUP BY 1
  UNION ALL
  SELECT sponsor.player, 'standing', sum(courses) * ${COURSE_WAGES} * (SELECT wage_cents FROM world) / 100.0
  FROM person JOIN company ON company.id = person.company
    JOIN entrepreneur sponsor ON sponsor.id = person.sponsor
  WHERE company.player = '${OWNER}' GROUP BY 1`;

async function audit(host, movedBy) {
  await host.must("save");
  const { ok, error, id } = await host.command("sql", { query: ACCOUNTS });
  if (!ok) throw new Error(error);
  const { rows } = await host.next("table", (table) => table.id === id);
  for (const [name, kind, dollars] of JSON.parse(rows)) {
    const moved = movedBy[name];
    if (moved)
      moved[kind] = kind === "traded" ? moved.traded + dollars : Math.max(moved.standing, dollars);
  }
}

async function buildUp(game) {
  // Turns come after the day's loads are ordered, and before any has arrived.
  await game.advance({ hours: 3 });
  const owner = await game.join(OWNER);
  await owner.must("found_company", { process: "sawmill" });
  await game.play([[owner, runMill]], { days: HEAD_START_DAYS, hours: 24 });
  await owner.must("hand_back");
  return game.keep();
}

const idle = async () => {};

const playAlone = async (game, days) => (await playSeason(game, { [OWNER]: idle }, days))[OWNER];

/** Gives the owner's result, and the dollars that each name has moved to it. */
async function playServed(game, days) {
  const owner = await game.join(OWNER);
  const [scripts, movedBy] = [{}, {}];
  for (const [scheme, plan] of Object.entries(schemes)) {
    for (let count = 0; count < 4; count++) {
      const name = `Extra ${Object.keys(scripts).length + 1}`;
      movedBy[name] = { scheme, atOnce: 0, traded: 0, standing: 0 };
      scripts[name] = servant(plan, owner, movedBy[name]);
    }
  }
  const seated = [
    [game.host, (host) => audit(host, movedBy)],
    [owner, idle],
  ];
  const result = (await playSeason(game, scripts, days, seated))[OWNER];
  const moved = Object.values(movedBy).map(({ scheme, atOnce, traded, standing }) => ({
    scheme,
    dollars: atOnce + standing + traded * (1 + GOODWILL_DAYS / days),
  }));
  return { ...result, moved };
}

/** By seed, for seasons of every length. */
const builtUp = new Map();

export async function check({ seeds, days }) {
  for (const seed of seeds) if (!builtUp.has(seed)) builtUp.set(seed, withGame({ seed }, buildUp));
  const inEach = (play) =>
    Promise.all(
      seeds.map(async (seed) => withGame(await builtUp.get(seed), (game) => play(game, days))),
    );
  const [alone, served] = await Promise.all([playAlone, playServed].map(inEach));
  const meanOf = (results, figure) => mean(results.map((result) => result[figure]));
  const rises = Object.keys(schemes).flatMap((name) => {
    const moved = served.flatMap((result) => result.moved.filter(({ scheme }) => scheme === name));
    const dollars = moved.reduce((sum, each) => sum + each.dollars, 0) / seeds.length;
    return Object.entries({ wealth: "wealth", score: "gain" }).map(([label, figure]) => {
      const own = meanOf(alone, figure);
      return {
        name: `${name}: ${label}`,
        value: `${((100 * dollars) / own).toFixed(1)}% of $${own.toFixed(0)}`,
        target: "at most 5%",
        met: own > 0 && dollars <= 0.05 * own,
      };
    });
  });
  const scores = [served, alone].map((results) => `$${meanOf(results, "gain").toFixed(0)}`);
  return [...rises, { name: "the score with all of them, and alone", value: scores.join(" and ") }];
}
