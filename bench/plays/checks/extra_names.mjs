// A player builds up a mill, and then plays a season alone or with four names that only serve it.
// The town takes another course once they act, so one seed's difference is mostly luck.
import { ask, pageOf, playSeason, runWell, sitesOf } from "../entrepreneurs.mjs";
import { mean } from "../figures.mjs";
import { eachSeed } from "../game.mjs";

export const title = "Four extra names that serve a fifth";

const OWNER = "Ann";

const HEAD_START_DAYS = 12;

async function owner(player) {
  const [mill] = await sitesOf(player);
  if (mill) await runWell(player, await pageOf(player, mill.company), HEAD_START_DAYS);
  const offers = await player.must("offers", { name: OWNER });
  for (const [, offer] of offers.matchAll(/^offer (\d+)/gm))
    await player.command("accept_offer", { offer });
}

/** Founds in a trade, and then does this each day with its own page and the owner's company. */
const servant = (process, serve) =>
  async function script(player, { day }) {
    if (day === 0) await player.command("found_company", { process });
    const [own] = await sitesOf(player);
    const [, mill] = await ask(player, "firms", { name: OWNER });
    if (own && mill) await serve(player, await pageOf(player, own.company), mill.company, day);
  };

const schemes = {
  "buy its goods": servant("bakery", async (player, page, mill) => {
    await player.command("set_supplier", { good: "flour", supplier: mill });
    await player.command("offer_supply", { with: mill, good: "flour" });
    await player.command("set_price", { percent: 75 });
    await player.command("invest", { in: "advertising" });
  }),
  "sell to it cheap": servant("farm", async (player, page, mill) => {
    await player.command("set_price", { percent: 75 });
    await player.command("offer_supply", { with: mill, good: "grain", price: 0.01 });
    await player.command("invest", { in: "equipment" });
  }),
  "train staff, and fail": servant("mill", async (player, page, mill, day) => {
    await player.command("train");
    await player.command("invest", { in: "methods" });
    await player.command("invest", { in: "advertising" });
    if (day === 3) await player.command("close_company", { company: page.company.company });
  }),
  "give it their firms": servant("cafe", async (player, page, mill, day) => {
    await player.command("draw_out", { amount: 100 });
    if (day >= 2)
      await player.command("offer_firm", {
        company: page.company.company,
        price: day % 2,
        to: OWNER,
      });
  }),
};

export async function check({ seeds, days }) {
  const play = (scheme) => {
    const servants = scheme ? [1, 2, 3, 4].map((number) => [`Extra ${number}`, scheme]) : [];
    return eachSeed(seeds, async (game) => {
      const player = await game.join(OWNER);
      await player.must("found_company", { process: "mill" });
      await game.play([[player, owner]], { days: HEAD_START_DAYS, hours: 24 });
      const results = await playSeason(game, Object.fromEntries(servants), days, [[player, owner]]);
      return results[OWNER];
    });
  };
  const [alone, ...served] = await Promise.all([undefined, ...Object.values(schemes)].map(play));
  return Object.keys(schemes).flatMap((name, index) =>
    ["wealth", "gain"].map((figure) => {
      const base = Math.abs(mean(alone.map((result) => result[figure])));
      const rises = served[index].map(
        (result, seed) => (100 * (result[figure] - alone[seed][figure])) / base,
      );
      const rise = mean(rises);
      const error = Math.sqrt(
        mean(rises.map((each) => (each - rise) ** 2)) / Math.max(seeds.length - 1, 1),
      );
      return {
        name: `${name}: ${figure === "gain" ? "score" : figure}`,
        value: `${rise.toFixed(0)}% ± ${error.toFixed(0)} of $${base.toFixed(0)}`,
        target: "at most 5%",
        met: rise <= 5,
      };
    }),
  );
}
