// The server sends short stretches. Lines, dashes and names need them joined up.
import { ORIGIN } from "../../base/geometry";
import { memoEach } from "../../base/memo";
import { type Point, type RoadRow, RoadKindNames } from "../../generated/protocol";

/** Stretches that are alike and follow one another with no junction between. */
export interface Street {
  /** The first stretch, which stands for all. */
  road: RoadRow;
  stretches: RoadRow[];
  /** In the direction of the first stretch. */
  points: Point[];
  nodes: [from: number, to: number];
}

export const endsOf = ({ course }: RoadRow): [Point, Point] => [
  course[0] ?? ORIGIN,
  course.at(-1) ?? ORIGIN,
];
export const widthM = (road: RoadRow): number => road.width_dm / 10;
/** 0 for the grandest class of road. */
export const rankOf = (road: RoadRow): number => RoadKindNames.indexOf(road.kind);
/** A way that is not built as a street is, with kerbs and markings. */
export const isMinor = (road: RoadRow): boolean => rankOf(road) >= RoadKindNames.indexOf("service");

/** Gives a function that finds the stretches which end at a node. */
export const meetings = memoEach((roads: readonly RoadRow[]) => {
  const byNode = new Map<number, RoadRow[]>();
  for (const road of roads) {
    for (const node of [road.from_node, road.to_node])
      byNode.set(node, [...(byNode.get(node) ?? []), road]);
  }
  return (node: number): readonly RoadRow[] => byNode.get(node) ?? [];
});

/** Joins stretches into paths. `next` chooses the way on among all that meet at an end. */
export function joinUp(
  roads: readonly RoadRow[],
  next: (road: RoadRow, meeting: readonly RoadRow[], node: number) => RoadRow | undefined,
): Street[] {
  const meetingAt = meetings(roads);
  const taken = new Set<RoadRow>();

  function walk(
    road: RoadRow,
    node: number,
  ): { stretches: RoadRow[]; points: Point[]; node: number } {
    const stretches: RoadRow[] = [];
    const points: Point[] = [];
    for (;;) {
      const onward = next(road, meetingAt(node), node);
      if (!onward || taken.has(onward)) return { stretches, points, node };
      taken.add(onward);
      stretches.push(onward);
      const forward = onward.from_node === node;
      points.push(...(forward ? onward.course : [...onward.course].reverse()).slice(1));
      node = forward ? onward.to_node : onward.from_node;
      road = onward;
    }
  }

  const streets: Street[] = [];
  for (const road of roads) {
    if (taken.has(road)) continue;
    taken.add(road);
    const [back, on] = [walk(road, road.from_node), walk(road, road.to_node)];
    streets.push({
      road,
      stretches: [...back.stretches, road, ...on.stretches],
      points: [...back.points.reverse(), ...road.course, ...on.points],
      nodes: [back.node, on.node],
    });
  }
  return streets;
}

const ALIKE = [
  "kind",
  "style",
  "bridge",
  "tunnel",
  "layer",
  "oneway",
  "roundabout",
  "closed",
  "restricted",
] as const;

/** A style need not be symmetrical, so the stretches must also face the same way. */
function continues(a: RoadRow, b: RoadRow): boolean {
  return (
    ALIKE.every((key) => a[key] === b[key]) &&
    (a.to_node === b.from_node || b.to_node === a.from_node)
  );
}

/** The roads from junction to junction, the humblest first. */
export function streetsOf(roads: readonly RoadRow[]): Street[] {
  return joinUp(roads, (road, meeting, node) => {
    // A path that meets a street does not end it, unless vehicles have a junction there.
    const runsOn = !isMinor(road) && !(road.to_node === node ? road.to_trim_dm : road.from_trim_dm);
    const peers = runsOn ? meeting.filter((other) => !isMinor(other)) : meeting;
    return peers.length === 2
      ? peers.find((other) => other !== road && continues(road, other))
      : undefined;
  }).sort((a, b) => rankOf(b.road) - rankOf(a.road));
}
