import { luck, oneOf } from "../../base/luck";
import type { Point } from "../../generated/protocol";
import type { Mesh } from "../../gl/mesh";
import { lathe } from "../../gl/solids";
import { BARK, LEAVES, NEEDLES } from "../palette";

export interface Tree {
  at: Point;
  seed: number;
  radiusM: number;
  conifer: boolean;
}

export function growTree(mesh: Mesh, { at, seed, radiusM, conifer }: Tree, detail: boolean): void {
  const r = radiusM * (0.75 + 0.5 * luck(seed, 1));
  // A wide crown stands for several trees, so it is no taller than one.
  const h = Math.min(r, 5.5);
  const turn = 6 * luck(seed, 2);
  if (detail)
    lathe(
      mesh.paint(BARK),
      at,
      [
        [r * 0.1, 0],
        [r * 0.08, h],
      ],
      3,
    );
  const crown: Point[] = conifer
    ? [
        [r * 0.8, h * 0.5],
        [0, h * 3.3],
      ]
    : detail
      ? [
          [r * 0.45, h * 0.6],
          [r, h * 1.2],
          [r * 0.78, h * 2],
          [0, h * 2.45],
        ]
      : [
          [r, h * 0.5],
          [r * 0.75, h * 1.7],
          [0, h * 2.2],
        ];
  lathe(mesh.paint(oneOf(conifer ? NEEDLES : LEAVES, seed, 3)), at, crown, detail ? 7 : 5, turn);
}
