// Lays out the lanes of each style across the road.
import { memoLast } from "../../base/memo";
import type { LaneKind, LaneRow } from "../../generated/protocol";

/** A band along a road. `rightM` is from the road's middle to the band's. */
export interface Band {
  rightM: number;
  widthM: number;
}

export interface Lane extends Band {
  kind: LaneKind;
  /** 1 up the road, -1 down it, and 0 if it is not for moving vehicles. */
  direction: number;
}

export interface CrossSection {
  lanes: Lane[];
  widthM: number;
  /** From the first lane on which vehicles drive or park to the last. A footpath has none. */
  asphalt: Band | undefined;
}

function layOut(rows: readonly LaneRow[]): CrossSection {
  const widthM = rows.reduce((sum, { width_cm }) => sum + width_cm / 100, 0);
  let edgeM = -widthM / 2;
  const lanes = rows.map(({ kind, direction, width_cm }): Lane => {
    const laneM = width_cm / 100;
    edgeM += laneM;
    return { kind, direction, rightM: edgeM - laneM / 2, widthM: laneM };
  });

  const paved = lanes.filter(({ kind, direction }) => direction !== 0 || kind === "parking");
  const [first, last] = [paved[0], paved.at(-1)];
  if (!first || !last) return { lanes, widthM, asphalt: undefined };
  const [leftM, rightM] = [first.rightM - first.widthM / 2, last.rightM + last.widthM / 2];
  return { lanes, widthM, asphalt: { rightM: (leftM + rightM) / 2, widthM: rightM - leftM } };
}

/** Under each style's first lane, so that a new style does not have every road built again. */
const laidOut = new WeakMap<LaneRow, CrossSection>();

/** By the style's id. */
export const crossSectionsOf = memoLast((lanes: readonly LaneRow[]) => {
  const sections = new Map<number, CrossSection>();
  for (const lane of lanes) {
    if (sections.has(lane.style)) continue;
    const section = laidOut.get(lane) ?? layOut(lanes.filter(({ style }) => style === lane.style));
    laidOut.set(lane, section);
    sections.set(lane.style, section);
  }
  return sections;
});
