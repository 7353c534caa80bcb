// Each way of playing has a copy of the same town to itself.
import { atRandom, playSeason, priceRaiser, reader } from "../entrepreneurs.mjs";
import { wins } from "../figures.mjs";
import { eachSeed } from "../game.mjs";

export const title = "An entrepreneur who reads the market";

const gains = (results) => results.map(({ gain }) => gain);

export async function check({ seeds, days }) {
  const play = (scriptFor) =>
    eachSeed(
      seeds,
      async (game, seed) => (await playSeason(game, { Ann: scriptFor(seed) }, days)).Ann,
    );
  const [ours, random, raiser] = await Promise.all(
    [() => reader(days), atRandom, () => priceRaiser].map(play),
  );
  const failed = random.filter(({ gain, bankruptcies }) => bankruptcies || gain < 0).length;
  return [
    wins("wins against a random founder", gains(ours), gains(random)),
    wins("wins against a price raiser", gains(ours), gains(raiser)),
    {
      name: "the random founder ends at a loss",
      value: `${failed} of ${seeds.length} (${random.filter((each) => each.bankruptcies).length} bankrupt)`,
      target: "a third",
      met: 3 * failed >= seeds.length,
    },
  ];
}
