// The market reader joins a town that has run for two centuries without it.
import { playSeason, reader } from "../entrepreneurs.mjs";
import { inTen, mean } from "../figures.mjs";
import { eachSeed } from "../game.mjs";

export const title = "An entrepreneur who joins on day 200";
export const anyLength = true;

const DAYS = 15;

export async function check({ seeds }) {
  const gains = await eachSeed(
    seeds,
    async (game) => (await playSeason(game, { Ann: reader(DAYS) }, DAYS)).Ann.gain,
    { age: 200, population: 1000 },
  );
  const outcomes = gains.map((gain) => gain > 0);
  return [inTen(`is richer after ${DAYS} days`, outcomes, 9, `$${mean(gains).toFixed(0)}`)];
}
