// Lines and shapes that are derived from others.
import type { Point } from "../generated/protocol";
import { beside, between, distance, headingDeg, poseAlong } from "./geometry";

/** Points come rounded, so a shorter step than this has no reliable direction. */
const LEAST_STEP_M = 1;
/** Keeps the parallel of a sharp corner from shooting off. */
const LEAST_MITRE_COSINE = 0.5;

/** The part of a path between two distances along it, without tiny steps. */
export function slice(path: readonly Point[], fromM: number, toM: number): Point[] {
  const points = [poseAlong(path, fromM).at];
  let [alongM, keptM] = [0, fromM];
  path.forEach((point, i) => {
    alongM += distance(path[i - 1] ?? point, point);
    if (alongM < keptM + LEAST_STEP_M || alongM > toM - LEAST_STEP_M) return;
    points.push(point);
    keptM = alongM;
  });
  return [...points, poseAlong(path, toM).at];
}

/** The path that runs at a distance to the right of another. */
export function parallel(path: readonly Point[], rightM: number): Point[] {
  return path.map((at, i) => {
    const [before, after] = [path[i - 1], path[i + 1]];
    const inDeg = before ? headingDeg(before, at) : headingDeg(at, after ?? at);
    const turnDeg = after ? ((headingDeg(at, after) - inDeg + 540) % 360) - 180 : 0;
    const cosine = Math.max(LEAST_MITRE_COSINE, Math.cos((turnDeg * Math.PI) / 360));
    return beside({ at, headingDeg: inDeg + turnDeg / 2 }, 0, rightM / cosine);
  });
}

export function circle([x, y]: Point, radiusM: number, corners = 32): Point[] {
  return Array.from({ length: corners }, (_, i) => {
    const angle = (2 * Math.PI * (i + 0.5)) / corners;
    return [x + radiusM * Math.cos(angle), y + radiusM * Math.sin(angle)];
  });
}

/** Positive for a ring that runs anticlockwise. */
export function signedArea(ring: readonly Point[]): number {
  return ring.reduce((sum, [x, y], i) => {
    const before = ring.at(i - 1) ?? [x, y];
    return sum + ((before[0] - x) * (before[1] + y)) / 2;
  }, 0);
}

/** The ring that runs at a distance inside an anticlockwise one. */
export function inset(ring: readonly Point[], byM: number): Point[] {
  return parallel([...ring.slice(-1), ...ring, ...ring.slice(0, 1)], -byM).slice(1, -1);
}

/** The same path, with no step longer than `stepM`. */
export function subdivided(path: readonly Point[], stepM: number): Point[] {
  return path.flatMap((to, i) => {
    const from = path[i - 1] ?? to;
    const length = Math.max(1, Math.ceil(distance(from, to) / stepM));
    return Array.from({ length }, (_, step) => between(from, to, (step + 1) / length));
  });
}

/** A parabola from `from` to `to` that leaves and arrives in line with `corner`. */
export function bend(from: Point, corner: Point, to: Point, steps: number): Point[] {
  return Array.from({ length: steps + 1 }, (_, i) =>
    between(between(from, corner, i / steps), between(corner, to, i / steps), i / steps),
  );
}

/** A smooth path through some points, in steps of about `stepM`. */
export function spline(points: readonly Point[], stepM: number): Point[] {
  const headingAt = (at: Point, i: number): number =>
    headingDeg(points[i - 1] ?? at, points[i + 1] ?? at);
  return points.flatMap((to, i) => {
    const from = points[i - 1];
    if (!from) return [to];
    const lengthM = distance(from, to);
    // An end has no direction of its own, so it mirrors its neighbour's and makes an arc.
    const mirrored = (degrees: number): number => 2 * headingDeg(from, to) - degrees;
    const leaving = i === 1 ? mirrored(headingAt(to, i)) : headingAt(from, i - 1);
    const arriving = i === points.length - 1 ? mirrored(leaving) : headingAt(to, i);
    const first = beside({ at: from, headingDeg: leaving }, lengthM * 0.37, 0);
    const second = beside({ at: to, headingDeg: arriving }, -lengthM * 0.37, 0);
    const length = Math.max(1, Math.floor(lengthM / stepM));
    return Array.from({ length }, (_, step) => {
      const t = (step + 1) / length;
      const middle = between(first, second, t);
      const early = between(between(from, first, t), middle, t);
      return between(early, between(middle, between(second, to, t), t), t);
    });
  });
}

/** A list that has the two ends of each of several lines, as those lines. */
export const pairsOf = (ends: readonly Point[]): [Point, Point][] =>
  ends.flatMap((to, i): [Point, Point][] => (i % 2 ? [[ends[i - 1] ?? to, to]] : []));
