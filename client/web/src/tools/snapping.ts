// Where a point of a new road is drawn to: a node, a road, or a round angle.
import {
  beside,
  boxOf,
  closestOnSegment,
  distance,
  headingDeg,
  isNear,
  nearest,
  turnDeg,
} from "../base/geometry";
import type { Point, RoadRow } from "../generated/protocol";
import type { Scene } from "../map/layer";
import { nodesOf } from "../map/layers/nodes";

const NODE_PX = 12;
const ROAD_PX = 9;
const ANGLE_DEG = 45;
const ANGLE_PX = 9;

function segmentNear(
  roads: readonly RoadRow[],
  at: Point,
  reachM: number,
): [Point, Point] | undefined {
  const segments = roads
    .filter(({ course, tunnel }) => !tunnel && isNear(boxOf(course), at, reachM))
    .flatMap(({ course }) => course.slice(1).map((to, i): [Point, Point] => [course[i] ?? to, to]));
  return nearest(segments, reachM, (segment) => distance(at, closestOnSegment(at, ...segment)));
}

export function snap({ replica, mPerPx }: Scene, at: Point, earlier: readonly Point[]): Point {
  const roads = replica.road.rows;
  const node = nearest(nodesOf(roads).values(), NODE_PX * mPerPx, (place) => distance(place, at));
  if (node) return node;
  const segment = segmentNear(roads, at, Math.max(3, ROAD_PX * mPerPx));
  if (segment) return closestOnSegment(at, ...segment);

  const [before, last] = [earlier.at(-2), earlier.at(-1)];
  if (!last) return at;
  // Angles count from the last stretch, or from the road that the new one leaves, or from east.
  const base: [Point, Point] | undefined = before ? [before, last] : segmentNear(roads, last, 3);
  const baseDeg = base ? headingDeg(...base) : 0;
  const roundDeg = Math.round(turnDeg(baseDeg, headingDeg(last, at)) / ANGLE_DEG) * ANGLE_DEG;
  const ruled = beside({ at: last, headingDeg: baseDeg + roundDeg }, distance(last, at), 0);
  return distance(ruled, at) < ANGLE_PX * mPerPx ? ruled : at;
}
