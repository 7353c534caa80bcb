// Scripts for a steward's turn. Each is called with its Player and { turn, day }.
import { pointsArgument } from "./protocol.mjs";

const firstTurn =
  (script) =>
  (player, { turn }) =>
    turn === 0 ? script(player) : undefined;

export const idle = () => {};

/** Applies the remedies of its district's petitions, those that touch most first. */
export async function attentive(player) {
  const petitions = player
    .layer("petition")
    .filter(({ district, people }) => district === player.district.id && people)
    .sort((a, b) => b.people - a.people);
  for (const { id } of petitions) {
    const remedy = player.layer("petition").find((petition) => petition.id === id)?.remedy;
    if (remedy && (await player.type(remedy)).ok) await player.refresh();
  }
}

async function borrowAll(player) {
  for (let amount = 2 ** 24; amount >= 64; amount /= 2) {
    if ((await player.preview("borrow", { amount })).ok) await player.must("borrow", { amount });
  }
}

async function zoneAll(player) {
  for (const { footprint } of (await player.ownBuildings()).filter((_, index) => index % 8 === 0))
    await player.command("zone", { points: pointsArgument([footprint[0]]), radius_m: 200 });
}

/** Schools, clinics and parks in turn, wherever there is room beside a building and money for one. */
async function buildAll(player, { turn }) {
  const kinds = ["school", "clinic", "park"];
  const buildings = (await player.ownBuildings()).filter(({ id }) => id % 8 === turn % 8);
  let built = turn;
  for (const { footprint } of buildings) {
    const [x, y] = footprint[0];
    for (const [east, north] of [
      [50, 0],
      [0, 50],
      [-50, 0],
      [0, -50],
    ]) {
      const order = { at: pointsArgument([[x + east, y + north]]), kind: kinds[built % 3] };
      if ((await player.preview("build_building", order)).ok) {
        await player.must("build_building", order);
        built++;
      }
    }
  }
}

export const oneLiners = {
  "no tax": firstTurn((player) => player.must("set_tax", { percent: 0 })),
  "top tax": firstTurn((player) => player.must("set_tax", { percent: 100 })),
  "no services": firstTurn(async (player) => {
    for (const service of ["schools", "care", "support"])
      await player.command("set_budget", { service, percent: 0 });
  }),
  "borrow all": borrowAll,
  "zone all": firstTurn(zoneAll),
  "build all": buildAll,
};

/** Seats a steward with this script in each of these districts: [player, script], for Game.season. */
export async function seatStewards(game, districts, script) {
  const seats = [];
  for (const district of districts) {
    const player = await game.join(`Steward ${district}`);
    await player.must("take_district", { district });
    seats.push([player, script]);
  }
  return seats;
}
