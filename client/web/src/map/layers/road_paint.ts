// Centre lines and one-way arrows.
import type { LayersList } from "@deck.gl/core";
import { IconLayer, PathLayer } from "@deck.gl/layers";
import { pathLength, type Pose, poseAlong } from "../../base/geometry";
import { memoEach } from "../../base/memo";
import type { Point } from "../../generated/protocol";
import { ROAD_PAINT } from "../palette";
import { sprites } from "../sprites";
import { type Street, widthM } from "./streets";

const ARROWS_M_PER_PX = 1.3;
const DASHES_M_PER_PX = 0.75;
const ARROW_PITCH_M = 45;
const DASH_PITCH_M = 8;
const DASH_M = 3.5;
/** Paint keeps this far from a street's ends, which leaves its junctions clear. */
const CLEARANCE_M = 6;
const NARROWEST_DIVIDED_M = 5;

/** Evenly spread distances along a street, about `pitchM` apart. */
function stations({ points }: Street, pitchM: number): number[] {
  const roomM = pathLength(points) - 2 * CLEARANCE_M;
  const length = roomM < DASH_M ? 0 : Math.max(1, Math.round(roomM / pitchM));
  return Array.from({ length }, (_, i) => CLEARANCE_M + ((i + 0.5) * roomM) / length);
}

const arrowsOf = memoEach((streets: Street[]): Pose[] =>
  streets
    .filter(({ road }) => road.oneway)
    .flatMap((street) => stations(street, ARROW_PITCH_M).map((m) => poseAlong(street.points, m))),
);

const dashesOf = memoEach((streets: Street[]): Point[][] =>
  streets
    .filter(({ road }) => !road.oneway && widthM(road) >= NARROWEST_DIVIDED_M)
    .flatMap((street) =>
      stations(street, DASH_PITCH_M).map((m) =>
        [m - DASH_M / 2, m + DASH_M / 2].map((end) => poseAlong(street.points, end).at),
      ),
    ),
);

export function drawRoadPaint(level: string, streets: Street[], mPerPx: number): LayersList {
  return [
    mPerPx < DASHES_M_PER_PX &&
      new PathLayer<Point[]>({
        id: `${level}-dashes`,
        data: dashesOf(streets),
        getPath: (dash) => dash,
        getColor: ROAD_PAINT,
        getWidth: 0.18,
        widthMinPixels: 1.2,
        antialiasing: true,
      }),
    mPerPx < ARROWS_M_PER_PX &&
      new IconLayer<Pose>({
        ...sprites(),
        id: `${level}-arrows`,
        data: arrowsOf(streets),
        getIcon: () => "arrow",
        getPosition: (arrow) => arrow.at,
        getAngle: (arrow) => arrow.headingDeg,
        getSize: 2.4,
        sizeMinPixels: 6,
      }),
  ];
}
