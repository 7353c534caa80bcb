// Two attentive stewards play copies of the same town, with and without a hospital between them.
import { inTen, mean } from "../figures.mjs";
import { eachSeed } from "../game.mjs";
import { attentive, seatStewards } from "../stewards.mjs";

export const title = "Two stewards who share a great work";

const WORK = "hospital";
const MOST_PERCENT = 60;
const LOAN_STEP = 1000;

/** Borrows until it can give an order, for as large a share up to its part as its credit allows. */
async function payFor(player, name, args, part) {
  const allowed = async (percent) => (await player.preview(name, { ...args, percent })).ok;
  while (!(await allowed(part)))
    if (!(await player.command("borrow", { amount: LOAN_STEP })).ok) break;
  for (let percent = part; percent > 0; percent--) {
    if (await allowed(percent)) return player.must(name, { ...args, percent });
  }
}

/** The two split the price by their credit, as far as the rules allow. */
function partOf(player) {
  const credits = player.layer("district").filter(({ stewards }) => stewards);
  const share = player.district.credit_cents / mean(credits.map((each) => each.credit_cents)) / 2;
  return Math.max(100 - MOST_PERCENT, Math.min(MOST_PERCENT, Math.round(100 * share)));
}

async function sharing(player, time) {
  const work = player.layer("great_work").find(({ kind }) => kind === WORK);
  if (time.turn === 0 && work.offer)
    await payFor(player, "accept_offer", { offer: work.offer }, 100 - work.percent);
  else if (time.turn === 0) await payFor(player, "propose_work", { work: WORK }, partOf(player));
  await player.refresh();
  await attentive(player, time);
}

function play(seeds, days, script) {
  return eachSeed(seeds, async (game, seed) => {
    const count = game.host.layer("district").length;
    const districts = [1 + (seed % count), 1 + ((seed + 1) % count)];
    const seats = await seatStewards(game, districts, script);
    const { standings } = await game.season(seats, { days, crisis: "none" });
    const held = game.host
      .layer("work_share")
      .filter(({ district }) => districts.includes(district));
    return {
      scores: districts.map((id) => standings.find(({ district }) => district === id).score),
      opened: game.host
        .layer("great_work")
        .some(({ kind, state }) => kind === WORK && state === "open"),
      percent: held.reduce((sum, { percent }) => sum + percent, 0),
    };
  });
}

export async function check({ seeds, days }) {
  const [shared, alone] = await Promise.all(
    [sharing, attentive].map((script) => play(seeds, days, script)),
  );
  const average = (games) => mean(games.flatMap(({ scores }) => scores)).toFixed(1);
  const better = shared.map(({ scores }, game) =>
    scores.every((score, i) => score > alone[game].scores[i]),
  );
  return [
    inTen("both do better", better, 9, `${average(shared)} to ${average(alone)}`),
    {
      name: "it opened in the season",
      value: `${shared.filter(({ opened }) => opened).length} of ${seeds.length}`,
    },
    {
      name: "the two held, in per cent",
      value: mean(shared.map(({ percent }) => percent)).toFixed(0),
    },
  ];
}
