// One district is played each way in copies of the same town. The caretaker governs the others.
import { wins } from "../figures.mjs";
import { eachSeed } from "../game.mjs";
import { attentive, idle, oneLiners, seatStewards } from "../stewards.mjs";

export const title = "An attentive steward";

function scores(seeds, days, script) {
  return eachSeed(seeds, async (game, seed) => {
    const district = 1 + (seed % game.host.layer("district").length);
    const seats = await seatStewards(game, [district], script);
    const { standings } = await game.season(seats, { days, crisis: "blight" });
    return standings.find((standing) => standing.district === district).score;
  });
}

export async function check({ seeds, days }) {
  const rivals = Object.entries({ idle, ...oneLiners });
  const [ours, ...theirs] = await Promise.all(
    [attentive, ...rivals.map(([, script]) => script)].map((script) => scores(seeds, days, script)),
  );
  return rivals.map(([name], index) => wins(`wins against "${name}"`, ours, theirs[index]));
}
