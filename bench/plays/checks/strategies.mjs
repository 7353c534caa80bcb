// Each has a copy of the same town to itself. In one town, two of them would share the same few
// trades, and the third would win for having no rival.
import { playSeason, strategies } from "../entrepreneurs.mjs";
import { mean } from "../figures.mjs";
import { eachSeed } from "../game.mjs";

export const title = "Three strategies";

export async function check({ seeds, days }) {
  const gains = await Promise.all(
    Object.values(strategies).map((strategy) =>
      eachSeed(
        seeds,
        async (game) => (await playSeason(game, { Ann: strategy(days) }, days)).Ann.gain,
      ),
    ),
  );
  return Object.keys(strategies).map((name, index) => {
    const own = gains[index];
    const won = own.filter((gain, seed) => gains.every((other) => gain >= other[seed])).length;
    return {
      name: `"${name}" wins`,
      value: `${won} of ${seeds.length} ($${mean(own).toFixed(0)})`,
      target: "some",
      met: won > 0,
    };
  });
}
