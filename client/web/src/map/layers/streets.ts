// The server sends straight stretches. Lines, dashes and names need them joined up.
import { distance, ORIGIN } from "../../base/geometry";
import { memoEach } from "../../base/memo";
import { type Point, type RoadRow, RoadKindNames } from "../../generated/protocol";

/** Stretches that are alike and follow one another with no junction between. */
export interface Street {
  /** The first stretch, which stands for all. */
  road: RoadRow;
  /** In the direction of travel, if it is one-way. */
  points: Point[];
}

export const endsOf = ({ ends: [from = ORIGIN, to = ORIGIN] }: RoadRow): [Point, Point] => [
  from,
  to,
];
export const widthM = (road: RoadRow): number => road.width_dm / 10;
/** 0 for the grandest class of road. */
export const rankOf = (road: RoadRow): number => RoadKindNames.indexOf(road.kind);

const keyOf = ([x, y]: Point): string => `${x},${y}`;

/** Gives a function that finds the stretches which end at a point. */
const meetings = memoEach((roads: readonly RoadRow[]) => {
  const byEnd = new Map<string, RoadRow[]>();
  for (const road of roads) {
    for (const key of road.ends.map(keyOf)) byEnd.set(key, [...(byEnd.get(key) ?? []), road]);
  }
  return (end: Point): readonly RoadRow[] => byEnd.get(keyOf(end)) ?? [];
});

/** Joins stretches into paths. `next` chooses the way on among all that meet at an end. */
export function joinUp(
  roads: readonly RoadRow[],
  next: (road: RoadRow, meeting: readonly RoadRow[]) => RoadRow | undefined,
): Street[] {
  const meetingAt = meetings(roads);
  const taken = new Set<RoadRow>();

  function walk(road: RoadRow, start: Point): Point[] {
    const points = [start];
    for (let end = start; ; points.push(end)) {
      const onward = next(road, meetingAt(end));
      if (!onward || taken.has(onward)) return points;
      taken.add(onward);
      const [from, to] = endsOf(onward);
      end = distance(from, end) === 0 ? to : from;
      road = onward;
    }
  }

  const streets: Street[] = [];
  for (const road of roads) {
    if (taken.has(road)) continue;
    taken.add(road);
    const [from, to] = endsOf(road);
    streets.push({ road, points: [...walk(road, from).reverse(), ...walk(road, to)] });
  }
  return streets;
}

function continues(a: RoadRow, b: RoadRow): boolean {
  const alike =
    a.kind === b.kind &&
    a.width_dm === b.width_dm &&
    a.bridge === b.bridge &&
    a.oneway === b.oneway;
  const [[aFrom, aTo], [bFrom, bTo]] = [endsOf(a), endsOf(b)];
  return alike && (!a.oneway || distance(aTo, bFrom) === 0 || distance(bTo, aFrom) === 0);
}

/** The roads from junction to junction, the humblest first. */
export function streetsOf(roads: readonly RoadRow[]): Street[] {
  return joinUp(roads, (road, meeting) =>
    meeting.length === 2
      ? meeting.find((other) => other !== road && continues(road, other))
      : undefined,
  ).sort((a, b) => rankOf(b.road) - rankOf(a.road));
}
