// A building that has burnt: scorched ground, and blackened walls with no roof.
import { closed } from "../../base/geometry";
import { luck } from "../../base/luck";
import { inset, subdivided } from "../../base/outlines";
import type { Point } from "../../generated/protocol";
import type { Colour, Meshes } from "../../gl/mesh";
import { loft, post } from "../../gl/solids";
import { Rank } from "../layer";
import { hex } from "../palette";

const SCORCHED = hex(0x5b5548);
const ASH = hex(0x39352f);
const CHARRED = hex(0x2b2724);
const STUMPS_M = 3;

export function raiseRuin(
  { ground, solid }: Pick<Meshes, "ground" | "solid">,
  ring: Point[],
  topM: number,
  id: number,
  tint?: Colour,
): void {
  const [wallM, inner] = [Math.max(1.2, topM * 0.3), inset(ring, 0.4)];
  ground.paint(SCORCHED).fill(inset(ring, -2.5), Rank.lawn + 1);
  solid.paint(tint ?? ASH).fill(ring, 0.3);
  loft(solid.paint(tint ?? CHARRED), ring, 0, ring, wallM);
  loft(solid, ring, wallM, inner, wallM);
  loft(solid, inner, wallM, inner, 0);
  subdivided(closed(inner), STUMPS_M).forEach((at, i) => {
    post(solid, at, 0.3, 0, wallM + (topM - wallM) * luck(id, i));
  });
}
