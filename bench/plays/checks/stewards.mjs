// One district is played each way in copies of the same town. The caretaker governs the others.
// The season has the default crisis, or $CRISIS.
import { mean, wins } from "../figures.mjs";
import { eachSeed } from "../game.mjs";
import { attentive, idle, oneLiners, seatStewards } from "../stewards.mjs";

export const title = "An attentive steward";

function standings(seeds, days, script) {
  return eachSeed(seeds, async (game, seed) => {
    const district = 1 + (seed % game.host.layer("district").length);
    const seats = await seatStewards(game, [district], script);
    const season = await game.season(seats, { days, crisis: process.env.CRISIS ?? "blight" });
    return season.standings.find((standing) => standing.district === district);
  });
}

const scores = (results) => results.map(({ score }) => score);
const goals = (results) => mean(results.map((result) => result.goals)).toFixed(1);

export async function check({ seeds, days }) {
  const rivals = Object.entries({ idle, ...oneLiners });
  const [ours, ...theirs] = await Promise.all(
    [attentive, ...rivals.map(([, script]) => script)].map((script) =>
      standings(seeds, days, script),
    ),
  );
  return [
    ...rivals.map(([name], index) =>
      wins(`wins against "${name}"`, scores(ours), scores(theirs[index])),
    ),
    { name: "goals met, attentive and idle", value: `${goals(ours)} and ${goals(theirs[0])}` },
  ];
}
