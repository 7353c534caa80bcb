// A building that is going up: bare earth, low walls in scaffolding, and a crane.
import { beside, closed, middleOf } from "../../base/geometry";
import { luck } from "../../base/luck";
import { inset, subdivided } from "../../base/outlines";
import type { Point } from "../../generated/protocol";
import type { Colour, Meshes } from "../../gl/mesh";
import { loft, post, prism, rectangle } from "../../gl/solids";
import { Rank } from "../layer";
import { CONCRETE, hex, STEEL } from "../palette";

const EARTH = hex(0xb89a72);
const BRICK = hex(0xc98f6b);
const TIMBER = hex(0xe3c48a);
const CRANE = hex(0xf5b81f);
const POLES_M = 4;

export function raiseSite(
  { ground, solid }: Pick<Meshes, "ground" | "solid">,
  ring: Point[],
  topM: number,
  id: number,
  tint?: Colour,
): void {
  const [wallM, inner, outer] = [Math.max(1.6, topM * 0.4), inset(ring, 0.4), inset(ring, -0.9)];
  ground.paint(EARTH).fill(inset(ring, -3.5), Rank.lawn + 1);
  solid.paint(tint ?? CONCRETE).fill(ring, 0.3);
  loft(solid.paint(tint ?? BRICK), ring, 0, ring, wallM);
  loft(solid, ring, wallM, inner, wallM);
  loft(solid, inner, wallM, inner, 0);
  loft(solid.paint(TIMBER), outer, wallM + 0.2, ring, wallM + 0.2);
  solid.paint(STEEL);
  for (const at of subdivided(closed(outer), POLES_M)) post(solid, at, 0.14, 0, wallM + 2);

  const mast = { at: middleOf(ring), headingDeg: 360 * luck(id, 6) };
  const jibM = topM + 7;
  prism(solid.paint(CRANE), rectangle(mast, 0.8, 0.8), 0, jibM + 2);
  prism(solid, rectangle({ ...mast, at: beside(mast, 4, 0) }, 16, 0.6), jibM, jibM + 0.6);
  prism(
    solid.paint(CONCRETE),
    rectangle({ ...mast, at: beside(mast, -3.4, 0) }, 1.6, 1.2),
    jibM - 1,
    jibM + 0.8,
  );
  post(solid.paint(STEEL), beside(mast, 9, 0), 0.08, jibM - 5, jibM);
}
