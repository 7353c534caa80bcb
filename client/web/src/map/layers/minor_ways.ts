// Ways without kerbs or markings, and what marks any way as a tunnel, closed or private.
import { ORIGIN } from "../../base/geometry";
import { circle } from "../../base/outlines";
import type { RoadKind } from "../../generated/protocol";
import { LAND, mix, ROAD_PAINT, roadColours, shade, STOPPED, TUNNEL } from "../palette";
import { Course, type Paver } from "./paver";
import { isMinor, rankOf, type Street } from "./streets";

const TREAD_M = 0.45;
const SAILING_DASH_PX = 8;
const TUNNEL_DASH_PX = 4;

/** The scale at which each kind has faded into the land. */
const GONE_M_PER_PX: Partial<Record<RoadKind, number>> = {
  service: 6,
  track: 8,
  cycleway: 8,
  path: 5,
  footway: 4,
  steps: 4,
};

const band = (widthM: number, rightM = 0): { rightM: number; widthM: number } => ({
  rightM,
  widthM,
});

/** `mPerPx` is 0 up close, where all is drawn at its true size. */
export function paveMinorWay(
  paver: Paver,
  { road, points }: Street,
  widthM: number,
  mPerPx: number,
  lift = 0,
): void {
  const own = roadColours[road.kind];
  if (road.kind === "ferry") {
    const scale = Math.max(mPerPx, 0.7);
    paver.dashes(points, band(1.5 * scale), SAILING_DASH_PX * scale, own, Course.tunnel);
    return;
  }
  const faded = mPerPx / (GONE_M_PER_PX[road.kind] ?? Infinity);
  if (faded >= 1) return;
  const colour = mix(own, LAND, faded * faded);
  // A drive cuts through the sidewalk. The rest pass beneath it, the humblest lowest.
  const course = lift + (road.kind === "service" ? Course.verge : Course.path - rankOf(road) / 20);
  const drawnM = Math.max(widthM, mPerPx);
  paver.strip(points, band(drawnM), colour, course);
  if (mPerPx) return;
  if (road.kind === "steps")
    paver.dashes(points, band(drawnM), TREAD_M, shade(own, 0.62), course + 0.4);
  for (const end of paver.deck ? [] : [points[0], points.at(-1)])
    paver.patch(circle(end ?? ORIGIN, drawnM / 2, 6), colour, course);
}

/** Its walls, beneath all that passes over it. */
export function traceTunnel(
  paver: Paver,
  { road, points }: Street,
  widthM: number,
  mPerPx: number,
): void {
  if (mPerPx >= (GONE_M_PER_PX[road.kind] ?? Infinity)) return;
  const scale = Math.max(mPerPx, 0.5);
  const halfM = Math.max(widthM / 2, isMinor(road) ? 0 : scale);
  for (const side of [-1, 1])
    paver.dashes(
      points,
      band(scale, side * halfM),
      TUNNEL_DASH_PX * scale,
      TUNNEL,
      Course.tunnel + road.layer / 10,
    );
}

/** A closed road is barred in red and white. Up close, one that cars may not pass through is dotted. */
export function markRights(
  paver: Paver,
  { road, points }: Street,
  widthM: number,
  mPerPx: number,
  lift = 0,
): void {
  const course = Course.paint + lift;
  if (road.closed) {
    const bar = band(Math.max(widthM / 3, 2 * mPerPx));
    paver.strip(points, bar, ROAD_PAINT, course + 0.3);
    paver.dashes(points, bar, Math.max(2.5, 4 * mPerPx), STOPPED, course + 0.6);
  } else if (road.restricted && !mPerPx && road.kind !== "track" && road.kind !== "ferry") {
    paver.dashes(
      points,
      band(0.6),
      2.5,
      mix(roadColours.service, STOPPED, 0.3),
      isMinor(road) ? Course.kerb - 0.5 : course + 0.3,
    );
  }
}
