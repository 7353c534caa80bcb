// Lines and shapes that are derived from others.
import type { Point } from "../generated/protocol";
import { beside, distance, headingDeg, poseAlong } from "./geometry";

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

function halfHull(points: readonly Point[]): Point[] {
  const kept: Point[] = [];
  for (const c of points) {
    for (;;) {
      const [a, b] = [kept.at(-2), kept.at(-1)];
      if (!a || !b || (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])) break;
      kept.pop();
    }
    kept.push(c);
  }
  return kept.slice(0, -1);
}

/** The least convex ring round some points. */
export function hull(points: readonly Point[]): Point[] {
  const sorted = [...points].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...halfHull(sorted), ...halfHull(sorted.reverse())];
}
