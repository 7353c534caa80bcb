// Scripts for a steward's turn. Each is called with its Player and { turn, day }.
import { pointsArgument } from "./protocol.mjs";

const firstTurn =
  (script) =>
  (player, { turn }) =>
    turn === 0 ? script(player) : undefined;

export const idle = () => {};

const WARNINGS = ["forecast", "debt"];
/** How often it presses a warning's button in one turn. */
const STEPS = 12;
/** The lines of yesterday's books that will not come again. */
const ONE_OFF = ["Works", "Loans", "Food store"];
/** Over how many days at most it makes up what it has spent, or hands back what it has saved. */
const MENDING_DAYS = 12;

const petitionsOf = (player) =>
  player.layer("petition").filter(({ district }) => district === player.district?.id);

async function applyRemedy(player, kind) {
  const remedy = petitionsOf(player).find((petition) => petition.kind === kind)?.remedy;
  const applied = !!remedy && (await player.type(remedy)).ok;
  if (applied) await player.refresh();
  return applied;
}

/** Repays what it can spare, and moves the tax towards the one that keeps its funds as they were. */
async function keepBooks(player, day) {
  const { treasury_cents: cash, debt_cents: debt, credit_cents: credit } = player.district;
  const { tax_percent: tax } = player.district;
  const amount = Math.floor(Math.min(debt, cash - credit / 10) / 100);
  if (amount > 0) await player.must("repay", { amount });
  const books = await player.card("district", player.district.id);
  const yesterday = (label) =>
    Number(
      books
        .findLast((line) => line.label === label)
        ?.value.match(/^[+-]\$.*/)?.[0]
        .replace(/[$,]/g, "") ?? 0,
    );
  const point = (100 * yesterday("Tax")) / tax;
  if (!point || !day) return;
  const gain = cash - debt - player.firstFunds;
  const running =
    100 *
    (Number(player.district.trend.replace(/[$,]/g, "")) -
      ONE_OFF.reduce((sum, label) => sum + yesterday(label), 0));
  const left = Math.min((player.layer("season")[0]?.minutes_left || Infinity) / 1440, MENDING_DAYS);
  const step = Math.round(-(running + gain / Math.max(left, 3)) / point / 2);
  const percent = Math.max(10, Math.min(34, tax + Math.max(-4, Math.min(4, step))));
  await player.must("set_tax", { percent });
}

/** Heeds its district's warnings, then the petitions that touch most, and then minds its purse. */
export async function attentive(player, { turn, day }) {
  if (turn === 0) player.firstFunds = player.district.treasury_cents - player.district.debt_cents;
  for (const kind of WARNINGS)
    for (let step = 0; step < STEPS && (await applyRemedy(player, kind)); step++);
  if (petitionsOf(player).some(({ kind }) => WARNINGS.includes(kind))) return;
  const petitions = petitionsOf(player).filter(({ people }) => people);
  for (const { kind } of petitions.sort((a, b) => b.people - a.people))
    await applyRemedy(player, kind);
  if (player.district && turn % 2 === 0) await keepBooks(player, day);
}

async function borrowAll(player) {
  if (!player.district) return;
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
  if (!player.district) return;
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
