import type { Point } from "../generated/protocol";

export const ORIGIN: Point = [0, 0];

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(b[0] - a[0], b[1] - a[1]);
}

/** The point a fraction of the way from `a` to `b`. */
export function between(a: Point, b: Point, fraction: number): Point {
  return [a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction];
}

/** The direction from `a` to `b`, in degrees anticlockwise from east. */
export function headingDeg(a: Point, b: Point): number {
  return (Math.atan2(b[1] - a[1], b[0] - a[0]) * 180) / Math.PI;
}

export function distanceToSegment(point: Point, a: Point, b: Point): number {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy || 1);
  return distance(point, between(a, b, clamp(along, 0, 1)));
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
