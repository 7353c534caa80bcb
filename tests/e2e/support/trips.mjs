// Random trips between nodes that a legal route joins, worked out from the save's own tables.
import { sql } from "./programs.mjs";

/** The links that are motorways, main roads or streets, as SQL. */
export const PUBLIC_ROAD =
  "kind IN ('motorway', 'trunk', 'primary', 'secondary', 'tertiary', 'street', 'living_street')";

/** Where a car can go next from the end of each link of public road. It keeps off any that a ban leads to by way of others. */
function legalMoves(save) {
  const links = sql(
    save,
    `SELECT id, from_node, to_node, car != 'no' along, car_back != 'no' AND NOT oneway back FROM link
     WHERE ${PUBLIC_ROAD} AND id NOT IN (SELECT to_link FROM turn_ban WHERE via != '[]')
       AND NOT EXISTS (SELECT 1 FROM node WHERE bars_car AND node.id IN (from_node, to_node))`,
  );
  const bans = sql(save, "SELECT from_link, node, to_link FROM turn_ban");
  const banned = new Set(bans.map((ban) => Object.values(ban).join()));
  const legs = links.flatMap(({ id, from_node: from, to_node: to, along, back }) => [
    ...(along ? [{ id, from, to }] : []),
    ...(back ? [{ id, from: to, to: from }] : []),
  ]);
  const leaving = new Map();
  for (const leg of legs) leaving.set(leg.from, [...(leaving.get(leg.from) ?? []), leg]);
  for (const leg of legs) {
    const onward = (leaving.get(leg.to) ?? []).filter(
      (next) => !banned.has(`${leg.id},${leg.to},${next.id}`),
    );
    // Turning round is for dead ends.
    leg.next =
      onward.length > 1 || leaving.get(leg.to)?.length > 1
        ? onward.filter((next) => next.id !== leg.id)
        : onward;
  }
  return leaving;
}

function reachableFrom(leaving, origin) {
  const seen = new Set(leaving.get(origin));
  for (const leg of seen) for (const next of leg.next) seen.add(next);
  return [...new Set([...seen].map((leg) => leg.to))].filter((node) => node !== origin);
}

/** A CSV of `count` trips that leave evenly over so many seconds. */
export function legalTrips(save, count, seconds, seed = 1) {
  const pick = (list) => {
    seed = (seed * 48271) % 2147483647;
    return list[seed % list.length];
  };
  const leaving = legalMoves(save);
  const osmId = new Map(
    sql(save, "SELECT id, coalesce(osm_id, id) osm FROM node").map(({ id, osm }) => [id, osm]),
  );
  const nodes = [...leaving.keys()];

  // Whoever can reach the hub can reach all that it can, which spares a search for each trip.
  let hub,
    fromHub = [];
  for (let tries = 0; tries < 8; tries++) {
    const node = pick(nodes);
    const reached = reachableFrom(leaving, node);
    if (reached.length > fromHub.length) [hub, fromHub] = [node, reached];
  }
  const toHub = legsThatReach(leaving, hub);

  const lines = ["depart_s,from_node,to_node"];
  while (lines.length <= count) {
    const from = pick(nodes);
    const ends = leaving.get(from).some((leg) => toHub.has(leg))
      ? fromHub
      : reachableFrom(leaving, from);
    const to = ends.length ? pick(ends) : from;
    if (to !== from)
      lines.push(
        `${Math.floor(((lines.length - 1) * seconds) / count)},${osmId.get(from)},${osmId.get(to)}`,
      );
  }
  return `${lines.join("\n")}\n`;
}

/** The legs from which every way out of the hub can be reached. */
function legsThatReach(leaving, hub) {
  const before = new Map();
  for (const leg of [...leaving.values()].flat())
    for (const next of leg.next) before.set(next, [...(before.get(next) ?? []), leg]);
  const sets = leaving.get(hub).map((exit) => {
    const seen = new Set([exit]);
    for (const leg of seen) for (const earlier of before.get(leg) ?? []) seen.add(earlier);
    return seen;
  });
  return new Set([...sets[0]].filter((leg) => sets.every((set) => set.has(leg))));
}
