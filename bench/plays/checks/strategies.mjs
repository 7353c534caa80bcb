// The three play against each other in one town, and take turns at choosing first.
import { playSeason, strategies } from "../entrepreneurs.mjs";
import { mean } from "../figures.mjs";
import { eachSeed } from "../game.mjs";

export const title = "Three strategies";

export async function check({ seeds, days }) {
  const names = Object.keys(strategies);
  const results = await eachSeed(seeds, (game, seed) => {
    const order = names.map((_, seat) => names[(seat + seed) % names.length]);
    const scripts = Object.fromEntries(order.map((name) => [name, strategies[name](days)]));
    return playSeason(game, scripts, days);
  });
  return names.map((name) => {
    const won = results.filter((result) =>
      names.every((other) => result[name].gain >= result[other].gain),
    ).length;
    return {
      name: `"${name}" wins`,
      value: `${won} of ${seeds.length} ($${mean(results.map((result) => result[name].gain)).toFixed(0)})`,
      target: "some",
      met: won > 0,
    };
  });
}
