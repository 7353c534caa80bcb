// Lays out streets lane by lane, and the junctions between them.
import { beside, pathLength, type Pose, poseAlong } from "../../base/geometry";
import { hull, parallel, slice } from "../../base/outlines";
import type { Point, StyleRow } from "../../generated/protocol";
import { ASPHALT, type Colour, laneColours, PAVEMENT, ROAD_PAINT } from "../palette";
import { type Band, type CrossSection, crossSectionOf, type Lane } from "./cross_section";
import type { Street } from "./streets";

const PAINT_M = 0.15;
const DASH_M = 3;
const DASH_PITCH_M = 8;
const ARROW_PITCH_M = 45;
const LEAST_OPEN_M = 1;
/** Over which a street widens to meet the next. */
const TAPER_M = 5;

export interface Strip {
  points: Point[];
  widthM: number;
  colour: Colour;
}

/** Each list lies on those before it. */
export interface Paving {
  beds: Strip[];
  verges: Strip[];
  asphalt: Strip[];
  junctions: Point[][];
  markings: Strip[];
  arrows: Pose[];
}

const stripOf = (middle: Point[], { rightM, widthM }: Band, colour: Colour): Strip => ({
  points: parallel(middle, rightM),
  widthM,
  colour,
});

/** Evenly spread distances along a path, about `pitchM` apart. */
function stations(points: Point[], pitchM: number): number[] {
  const lengthM = pathLength(points);
  const length = lengthM < 2 * DASH_M ? 0 : Math.max(1, Math.round(lengthM / pitchM));
  return Array.from({ length }, (_, i) => ((i + 0.5) * lengthM) / length);
}

function lineOf(middle: Point[], rightM: number, dashed: boolean): Strip[] {
  const line = stripOf(middle, { rightM, widthM: PAINT_M }, ROAD_PAINT);
  if (!dashed) return [line];
  return stations(line.points, DASH_PITCH_M).map((m) => ({
    ...line,
    points: slice(line.points, m - DASH_M / 2, m + DASH_M / 2),
  }));
}

function arrowsOf(middle: Point[], { rightM }: Lane): Pose[] {
  return stations(middle, ARROW_PITCH_M).map((m) => {
    const pose = poseAlong(middle, m);
    return { ...pose, at: beside(pose, 0, rightM) };
  });
}

function markLanes(
  paving: Paving,
  middle: Point[],
  { lanes }: CrossSection,
  oneway: boolean,
): void {
  const traffic = lanes.filter(({ kind }) => kind === "traffic");
  lanes.forEach((lane, i) => {
    const colour = laneColours[lane.kind];
    if (colour)
      paving[lane.kind === "verge" ? "verges" : "markings"].push(stripOf(middle, lane, colour));
    if (lane.kind === "line")
      paving.markings.push(...lineOf(middle, lane.rightM, oneway || traffic.length <= 2));
    const before = lanes[i - 1];
    if (lane.direction && before?.direction) {
      paving.markings.push(
        ...lineOf(middle, lane.rightM - lane.widthM / 2, lane.kind === before.kind),
      );
    }
  });
  if (oneway) paving.arrows.push(...traffic.flatMap((lane) => arrowsOf(middle, lane)));
}

/** The corners of the asphalt at each node. Nodes of one junction share a list. */
class Corners {
  private readonly byNode = new Map<number, { nodes: number[]; points: Point[] }>();

  add(node: number, pose: Pose, { rightM, widthM }: Band): void {
    this.at(node).points.push(
      ...[-1, 1].map((side) => beside(pose, 0, rightM + (side * widthM) / 2)),
    );
  }

  merge(a: number, b: number): void {
    const [kept, gone] = [this.at(a), this.at(b)];
    if (kept === gone) return;
    kept.nodes.push(...gone.nodes);
    kept.points.push(...gone.points);
    for (const node of gone.nodes) this.byNode.set(node, kept);
  }

  rings(): Point[][] {
    return [...new Set(this.byNode.values())]
      .map(({ points }) => hull(points))
      .filter((ring) => ring.length > 2);
  }

  private at(node: number): { nodes: number[]; points: Point[] } {
    const group = this.byNode.get(node) ?? { nodes: [node], points: [] };
    this.byNode.set(node, group);
    return group;
  }
}

export function pave(streets: readonly Street[], styles: readonly StyleRow[]): Paving {
  const paving: Paving = {
    beds: [],
    verges: [],
    asphalt: [],
    junctions: [],
    markings: [],
    arrows: [],
  };
  const sections = new Map(styles.map((style) => [style.id, crossSectionOf(style)]));
  const corners = new Corners();
  for (const { road, stretches, points, nodes } of streets) {
    const section = sections.get(road.style);
    if (!section) continue;
    const lengthM = pathLength(points);
    const whole = slice(points, 0, lengthM);
    const walkable = section.lanes.some(({ kind }) => kind === "sidewalk");
    const bed = walkable ? PAVEMENT : (laneColours.verge ?? PAVEMENT);
    paving.beds.push({ points: whole, widthM: section.widthM, colour: bed });
    if (!section.asphalt) continue;
    paving.asphalt.push(stripOf(whole, section.asphalt, ASPHALT));

    const fromM = stretches.reduce((sum, each) => sum + each.from_trim_dm / 10, 0);
    const toM = lengthM - stretches.reduce((sum, each) => sum + each.to_trim_dm / 10, 0);
    if (fromM > lengthM - LEAST_OPEN_M && toM < LEAST_OPEN_M) corners.merge(...nodes);
    // Corners further along a ring would cut into its island.
    const reachM = road.roundabout ? 0 : lengthM;
    for (const m of [0, Math.min(fromM || TAPER_M, reachM)]) {
      corners.add(nodes[0], poseAlong(whole, m), section.asphalt);
    }
    for (const m of [0, Math.min(lengthM - toM || TAPER_M, reachM)]) {
      corners.add(nodes[1], poseAlong(whole, lengthM - m), section.asphalt);
    }
    if (toM - fromM > LEAST_OPEN_M)
      markLanes(paving, slice(points, fromM, toM), section, road.oneway);
  }
  return { ...paving, junctions: corners.rings() };
}
