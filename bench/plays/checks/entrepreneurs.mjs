// All play in one town, and take turns at choosing first.
import { atRandom, inTurn, playSeason, priceRaiser, reader } from "../entrepreneurs.mjs";
import { wins } from "../figures.mjs";
import { eachSeed } from "../game.mjs";

export const title = "An entrepreneur who reads the market";

const RANDOM = ["Cy", "Di"];

export async function check({ seeds, days }) {
  const results = await eachSeed(seeds, (game, seed) => {
    const random = RANDOM.map((name, seat) => [name, atRandom(RANDOM.length * seed + seat)(days)]);
    const scripts = { Ann: reader(days), Bob: priceRaiser, ...Object.fromEntries(random) };
    return playSeason(game, inTurn(scripts, seed), days);
  });
  const bestOf = (...names) =>
    results.map((result) => Math.max(...names.map((name) => result[name].gain)));
  const random = results.flatMap((result) => RANDOM.map((name) => result[name]));
  const bankrupt = random.filter(({ bankruptcies }) => bankruptcies).length;
  const failed = random.filter(({ wealth, bankruptcies }) => bankruptcies || wealth < 0).length;
  return [
    wins("wins against both random founders", bestOf("Ann"), bestOf(...RANDOM)),
    wins("wins against a price raiser", bestOf("Ann"), bestOf("Bob")),
    {
      name: "a random founder is bankrupt or under water",
      value: `${failed} of ${random.length} (${bankrupt} bankrupt)`,
      target: "a third",
      met: 3 * failed >= random.length,
    },
  ];
}
