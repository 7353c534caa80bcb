// Reads the lanes of a style.
import { memoEach } from "../../base/memo";
import type { LaneKind, StyleRow } from "../../generated/protocol";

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

export const crossSectionOf = memoEach((style: StyleRow): CrossSection => {
  const items = style.lanes.split(", ").map((item) => item.split(" "));
  const widthM = items.reduce((sum, words) => sum + Number(words.at(-1)), 0);
  let edgeM = -widthM / 2;
  const lanes = items.map((words): Lane => {
    const laneM = Number(words.at(-1));
    edgeM += laneM;
    return {
      kind: words[0] as LaneKind,
      direction: Number(words[1] === "up") - Number(words[1] === "down"),
      rightM: edgeM - laneM / 2,
      widthM: laneM,
    };
  });

  const paved = lanes.filter(({ kind, direction }) => direction !== 0 || kind === "parking");
  const [first, last] = [paved[0], paved.at(-1)];
  if (!first || !last) return { lanes, widthM, asphalt: undefined };
  const [leftM, rightM] = [first.rightM - first.widthM / 2, last.rightM + last.widthM / 2];
  return { lanes, widthM, asphalt: { rightM: (leftM + rightM) / 2, widthM: rightM - leftM } };
});
