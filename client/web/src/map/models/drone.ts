import { ORIGIN } from "../../base/geometry";
import { circle } from "../../base/outlines";
import type { Point } from "../../generated/protocol";
import type { Model } from "../../gl/buffers";
import { Material } from "../../gl/mesh";
import { prism, rectangle } from "../../gl/solids";
import { INK, TROUBLE, WHITE } from "../palette";

/** Four rotors and a parcel, one metre across. */
export const drone: Model = ({ solid }) => {
  const arm = (headingDeg: number): Point[] => rectangle({ at: ORIGIN, headingDeg }, 0.9, 0.08);
  for (const headingDeg of [45, -45]) prism(solid.paint(INK), arm(headingDeg), 0.14, 0.2);
  for (const x of [-0.3, 0.3]) {
    for (const y of [-0.3, 0.3])
      prism(solid.paint(WHITE, Material.tinted), circle([x, y], 0.2, 8), 0.2, 0.24);
  }
  prism(solid.paint(TROUBLE, Material.lamp), circle(ORIGIN, 0.17, 4), 0, 0.28);
};
