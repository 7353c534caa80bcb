// Lays out a street lane by lane.
import { beside, pathLength, type Pose, poseAlong } from "../../base/geometry";
import { slice } from "../../base/outlines";
import type { Point } from "../../generated/protocol";
import { ASPHALT, FOOTPATH, KERB, laneColours, PAVEMENT, ROAD_PAINT } from "../palette";
import type { Colour } from "../../gl/mesh";
import type { Band, CrossSection, Lane } from "./cross_section";
import { Course, type Paver } from "./paver";
import type { Street } from "./streets";

export const KERB_M = 0.25;
const PAINT_M = 0.17;
const DASH_M = 3;
const DASH_PITCH_M = 8;
const ARROW_PITCH_M = 45;
const CROSSING_M = 2;
const STRIPE_M = 0.5;
const LEAST_CROSSED_M = 12;
/** Metres ahead and to the right. */
const ARROW: Point[] = [
  [-1.6, 0.12],
  [0.3, 0.12],
  [0.3, 0.48],
  [1.7, 0],
  [0.3, -0.48],
  [0.3, -0.12],
  [-1.6, -0.12],
];

export const isWalkable = ({ lanes }: CrossSection): boolean =>
  lanes.some(({ kind }) => kind === "sidewalk");
export const bedColourOf = (section: CrossSection): Colour =>
  isWalkable(section) ? PAVEMENT : laneColours.verge;

/** Evenly spread poses along a path, about `pitchM` apart. */
export function stations(points: Point[], pitchM: number): Pose[] {
  const lengthM = pathLength(points);
  const length = lengthM < 2 * DASH_M ? 0 : Math.max(1, Math.round(lengthM / pitchM));
  return Array.from({ length }, (_, i) => poseAlong(points, ((i + 0.5) * lengthM) / length));
}

function paintLine(paver: Paver, middle: Point[], rightM: number, dashed: boolean): void {
  const pieces = dashed
    ? stations(middle, DASH_PITCH_M).map((pose) => [
        beside(pose, -DASH_M / 2, 0),
        beside(pose, DASH_M / 2, 0),
      ])
    : [middle];
  for (const piece of pieces)
    paver.strip(piece, { rightM, widthM: PAINT_M }, ROAD_PAINT, Course.paint);
}

function paintArrows(paver: Paver, middle: Point[], { rightM }: Lane): void {
  for (const pose of stations(middle, ARROW_PITCH_M)) {
    paver.patch(
      ARROW.map(([ahead, right]) => beside(pose, ahead, right + rightM)),
      ROAD_PAINT,
      Course.paint,
    );
  }
}

export function paintCrossing(paver: Paver, middle: Point[], { rightM, widthM }: Band): void {
  const stripes = Math.floor(widthM / (2 * STRIPE_M));
  for (let i = 0; i < stripes; i++) {
    const band = { rightM: rightM + (i - (stripes - 1) / 2) * 2 * STRIPE_M, widthM: STRIPE_M };
    paver.strip(middle, band, ROAD_PAINT, Course.paint);
  }
}

function markLanes(paver: Paver, middle: Point[], { lanes }: CrossSection, oneway: boolean): void {
  const traffic = lanes.filter(({ kind }) => kind === "traffic");
  lanes.forEach((lane, i) => {
    const { kind, rightM, widthM, direction } = lane;
    if (kind === "line") paintLine(paver, middle, rightM, oneway || traffic.length <= 2);
    else if (kind !== "traffic" && kind !== "sidewalk" && kind !== "kerb") {
      paver.strip(middle, lane, laneColours[kind], kind === "verge" ? Course.verge : Course.lane);
    }
    const before = lanes[i - 1];
    if (direction && before?.direction)
      paintLine(paver, middle, rightM - widthM / 2, kind === before.kind);
  });
  if (oneway) for (const lane of traffic) paintArrows(paver, middle, lane);
}

/** The distances along a street between which it is outside its junctions. */
export function openSpanOf({ stretches, points }: Street): [fromM: number, toM: number] {
  return [
    stretches.reduce((sum, each) => sum + each.from_trim_dm / 10, 0),
    pathLength(points) - stretches.reduce((sum, each) => sum + each.to_trim_dm / 10, 0),
  ];
}

/** `crossings` says which of its ends people cross at. */
export function paveStreet(
  paver: Paver,
  street: Street,
  section: CrossSection,
  crossings: readonly boolean[],
): void {
  const { road, points } = street;
  const { asphalt, widthM } = section;
  const whole = slice(points, 0, pathLength(points));
  if (!asphalt) {
    paver.strip(whole, { rightM: 0, widthM }, FOOTPATH, Course.path);
    return;
  }
  paver.strip(whole, { rightM: 0, widthM }, bedColourOf(section), Course.bed);
  paver.strip(whole, { ...asphalt, widthM: asphalt.widthM + 2 * KERB_M }, KERB, Course.kerb);
  paver.strip(whole, asphalt, ASPHALT, Course.asphalt);

  const [fromM, toM] = openSpanOf(street);
  if (toM - fromM > LEAST_CROSSED_M && isWalkable(section) && !road.roundabout) {
    // Traffic stops where the junction begins, so a crossing lies just within it.
    [fromM - CROSSING_M - 0.4, toM + 0.4].forEach((m, end) => {
      if (!crossings[end] || m < 2 || m + CROSSING_M > pathLength(points) - 2) return;
      paintCrossing(paver, slice(points, m, m + CROSSING_M), asphalt);
    });
  }
  if (toM - fromM > 1)
    markLanes(paver, slice(points, fromM, toM), section, road.oneway && !road.roundabout);
}
