// Every district has a steward of the same kind.
import { inTen } from "../figures.mjs";
import { eachSeed } from "../game.mjs";
import { attentive, idle, seatStewards } from "../stewards.mjs";

export const title = "Crises";

function losses(seeds, days, crisis, script) {
  return eachSeed(seeds, async (game) => {
    const districts = game.host.layer("district").map(({ id }) => id);
    const seats = await seatStewards(game, districts, script);
    return (await game.season(seats, { days, crisis })).state === "lost";
  });
}

export async function check({ seeds, days }) {
  const figures = ["strike", "blight", "influx", "outbreak"].flatMap((crisis) => [
    losses(seeds, days, crisis, idle).then((lost) =>
      inTen(`${crisis}: idle stewards lose`, lost, 5),
    ),
    losses(seeds, days, crisis, attentive).then((lost) =>
      inTen(
        `${crisis}: attentive ones survive`,
        lost.map((each) => !each),
        9,
      ),
    ),
  ]);
  return Promise.all(figures);
}
