import type { Point } from "../generated/protocol";
import { memoEach } from "./memo";

export const ORIGIN: Point = [0, 0];

/** Where a row is. The wire gives one place as a list of points. */
export const spotOf = ({ at }: { at: readonly Point[] }): Point => at[0] ?? ORIGIN;

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2);
}

/** The point a fraction of the way from `a` to `b`. */
export function between(a: Point, b: Point, fraction: number): Point {
  return [a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction];
}

/** The direction from `a` to `b`, in degrees anticlockwise from east. */
export function headingDeg(a: Point, b: Point): number {
  return (Math.atan2(b[1] - a[1], b[0] - a[0]) * 180) / Math.PI;
}

export function closestOnSegment(point: Point, a: Point, b: Point): Point {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy || 1);
  return between(a, b, clamp(along, 0, 1));
}

export function distanceToSegment(point: Point, a: Point, b: Point): number {
  return distance(point, closestOnSegment(point, a, b));
}

export function distanceToPath(point: Point, path: readonly Point[]): number {
  return Math.min(...path.map((to, i) => distanceToSegment(point, path[i - 1] ?? to, to)));
}

/** The point some way ahead of a pose, and some way to its right. */
export function beside({ at, headingDeg }: Pose, aheadM: number, rightM: number): Point {
  const angle = (headingDeg * Math.PI) / 180;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [at[0] + cos * aheadM + sin * rightM, at[1] + sin * aheadM - cos * rightM];
}

export function ringContains(ring: readonly Point[], [x, y]: Point): boolean {
  let inside = false;
  let a = ring.at(-1) ?? ORIGIN;
  for (const b of ring) {
    const straddles = a[1] > y !== b[1] > y;
    if (straddles && x < a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0])) inside = !inside;
    a = b;
  }
  return inside;
}

/** A ring as a path that ends where it began. */
export function closed(ring: readonly Point[]): Point[] {
  return [...ring, ...ring.slice(0, 1)];
}

/** The item with the least gap, if any is within reach. */
export function nearest<T>(
  items: Iterable<T>,
  reach: number,
  gapOf: (item: T) => number,
): T | undefined {
  let best: T | undefined;
  let bestGap = reach;
  for (const item of items) {
    const gap = gapOf(item);
    if (gap <= bestGap) [best, bestGap] = [item, gap];
  }
  return best;
}

export function pathLength(path: readonly Point[]): number {
  return path.reduce((sum, point, i) => sum + distance(path[i - 1] ?? point, point), 0);
}

/** What is left of a path for someone who is on or beside it. */
export function pathFrom(path: readonly Point[], at: Point): Point[] {
  const next = nearest(path.keys(), Infinity, (i) =>
    i ? distanceToSegment(at, path[i - 1] ?? at, path[i] ?? at) : Infinity,
  );
  return [at, ...path.slice(next)];
}

export interface Pose {
  at: Point;
  headingDeg: number;
}

/** The place some way along a path. It stops at the end, but runs on backwards before the start. */
export function poseAlong(path: readonly Point[], along: number): Pose {
  let from = path[0] ?? ORIGIN;
  let behind = from;
  for (const to of path) {
    const length = distance(from, to);
    if (length === 0) continue;
    if (along <= length) {
      return { at: between(from, to, along / length), headingDeg: headingDeg(from, to) };
    }
    along -= length;
    behind = from;
    from = to;
  }
  return { at: from, headingDeg: headingDeg(behind, from) };
}

/** Eases from 0, where `value` is `from`, to 1, where it is `to`. */
export function smoothstep(from: number, to: number, value: number): number {
  const t = clamp((value - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

/** The shortest turn from one heading to another, from -180 to 180. */
export function turnDeg(fromDeg: number, toDeg: number): number {
  return ((((toDeg - fromDeg) % 360) + 540) % 360) - 180;
}

export function middleOf(points: readonly Point[]): Point {
  const mean = (axis: 0 | 1): number =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

export type Box = readonly [west: number, south: number, east: number, north: number];

export const boxOf = memoEach((points: readonly Point[]): Box => {
  let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    west = Math.min(west, x);
    south = Math.min(south, y);
    east = Math.max(east, x);
    north = Math.max(north, y);
  }
  return [west, south, east, north];
});

export function isNear(box: Box, at: Point, reachM: number): boolean {
  return (
    at[0] > box[0] - reachM &&
    at[0] < box[2] + reachM &&
    at[1] > box[1] - reachM &&
    at[1] < box[3] + reachM
  );
}
