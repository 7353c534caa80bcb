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
const HOMES_TRIED = 40;
/** Of its credit: the least that it likes to have in hand, and that with a crisis ahead. */
const [SAVED_SHARE, CRISIS_SHARE] = [0.3, 0.6];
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

const centsIn = (text) => 100 * Number(/^[+-]\$/.test(text) ? text.replace(/[$,]/g, "") : 0);
const within = (value, low, high) => Math.max(low, Math.min(high, value));

/** Repays what it can spare, and moves the tax towards the one that leaves it the funds it aims for. */
async function keepBooks(player) {
  const { id, treasury_cents: cash, debt_cents: debt, credit_cents: credit } = player.district;
  const { tax_percent: tax, trend } = player.district;
  const amount = Math.floor(Math.min(debt, cash - credit / 10) / 100);
  if (amount > 0) await player.must("repay", { amount });
  const card = await player.card("district", id);
  const yesterday = (label) => centsIn(card.findLast((line) => line.label === label)?.value);
  const point = yesterday("Tax") / tax;
  if (!point) return;
  const running = ONE_OFF.reduce((sum, label) => sum - yesterday(label), centsIn(trend));
  const [season] = player.layer("season");
  const aim = Math.max(player.firstFunds, credit * (season?.crisis ? CRISIS_SHARE : SAVED_SHARE));
  const spare = cash - debt - aim;
  const days = within(season?.minutes_left / 1440 || Infinity, 3, MENDING_DAYS);
  const step = Math.round(-(running + spare / days) / point / 2);
  await player.must("set_tax", {
    percent: within(tax + within(step, -4, 4), 10, season?.crisis && cash > debt ? 28 : 34),
  });
}

/** Puts up a building on each side of another where there is room and money, while `kinds` has any. */
async function buildBeside(player, { footprint: [[x, y]] }, kinds) {
  let built = 0;
  for (const [east, north] of [
    [50, 0],
    [0, 50],
    [-50, 0],
    [0, -50],
  ]) {
    const order = { at: pointsArgument([[x + east, y + north]]), kind: kinds[built] };
    if (order.kind && (await player.preview("build_building", order)).ok) {
      await player.must("build_building", order);
      built++;
    }
  }
  return built;
}

/** For its goals: zones for homes where the air is good and, with cash in hand, lays a park where it is worst. */
async function pursueGoals(player, turn) {
  const { id, treasury_cents: cash, debt_cents: debt, credit_cents: credit } = player.district;
  const unmet = (await player.card("district", id)).filter(({ label }) => label === "Not met");
  const wants = (words) => unmet.some(({ value }) => words.test(value));
  const homes = (await player.ownBuildings()).filter(({ kind }) => /house|apartments/.test(kind));
  const measure = player.layer("measure").find(({ name }) => name === "pollution").id;
  await player.see({ type: "ask", measure, statistics: false });
  const dirt = new Map(player.layer("paint").map((paint) => [paint.id, paint.level]));
  homes.sort((a, b) => dirt.get(b.id) - dirt.get(a.id));
  if (wants(/^Homes/)) {
    const { footprint } = homes.at(-1 - ((7 * turn) % Math.ceil(homes.length / 2)));
    await player.command("zone", { points: pointsArgument([footprint[0]]), radius_m: 150 });
  }
  const mayBuild = wants(/works/) && !player.layer("season")[0].crisis && cash - debt > credit / 4;
  for (const home of mayBuild ? homes.slice(0, HOMES_TRIED) : [])
    if (await buildBeside(player, home, ["park"])) break;
  await player.refresh();
}

/** Heeds its district's warnings, then the petitions that touch most, then its goals and its purse. */
export async function attentive(player, { turn, day }) {
  if (!player.district) return;
  if (turn === 0) player.firstFunds = player.district.treasury_cents - player.district.debt_cents;
  for (const kind of WARNINGS)
    for (let step = 0; step < STEPS && (await applyRemedy(player, kind)); step++);
  const isWarned = (kind) => petitionsOf(player).some((petition) => petition.kind === kind);
  if (!WARNINGS.some(isWarned)) {
    const petitions = petitionsOf(player).filter(({ people }) => people);
    for (const { kind } of petitions.sort((a, b) => b.people - a.people))
      await applyRemedy(player, kind);
    await pursueGoals(player, turn);
  }
  if (day && turn % 2 === 0 && !isWarned("debt")) await keepBooks(player);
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
  for (const building of buildings)
    built += await buildBeside(
      player,
      building,
      [0, 1, 2, 3].map((step) => kinds[(built + step) % 3]),
    );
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
