// A barrier stands upright while it is open, and its lamp is lit while it is not.
import { distance, distanceToPath, headingDeg, nearest, ORIGIN, spotOf } from "../../base/geometry";
import { pairsOf } from "../../base/outlines";
import type { BarrierState, Point } from "../../generated/protocol";
import type { Model } from "../../gl/buffers";
import { Material } from "../../gl/mesh";
import { loft, post, prism, rectangle } from "../../gl/solids";
import { LANES_M_PER_PX, type MapLayer } from "../layer";
import { INK, STEEL, STOPPED, WHITE } from "../palette";

const STRIPES = 8;
const HINGE_M = 1;
const RAISED_M = 6;

/** A unit long, from the origin eastwards. It rises to its tip by this share of `RAISED_M`. */
const boom =
  (reach: number, rise: number): Model =>
  ({ solid }) => {
    const ring = (i: number): Point[] =>
      rectangle(
        { at: [((i + 0.5) / STRIPES) * reach, 0], headingDeg: 0 },
        Math.max(reach / STRIPES, 0.04),
        0.35,
      );
    const heightM = (i: number): number => HINGE_M + (i / STRIPES) * rise * RAISED_M;
    for (let i = 0; i < STRIPES; i++) {
      solid.paint(i % 2 ? WHITE : STOPPED);
      if (rise) loft(solid, ring(i), heightM(i), ring(i + 1), heightM(i + 1));
      else prism(solid, ring(i), HINGE_M, HINGE_M + 0.35);
    }
  };

const booms: Record<BarrierState, Model> = {
  open: boom(0, 1),
  closing: boom(0.6, 0.7),
  closed: boom(1, 0),
};

const mast =
  (lit: boolean): Model =>
  ({ solid }) => {
    post(solid.paint(STEEL), ORIGIN, 0.2, 0, 2.4);
    post(lit ? solid.paint(STOPPED, Material.glowing) : solid.paint(INK), ORIGIN, 0.5, 2.4, 3.2);
  };

const [dark, lit] = [mast(false), mast(true)];

export const levelCrossings: MapLayer = {
  inputs: ({ replica }) => [replica.level_crossing.value],

  move({ replica, mPerPx }, instancesOf) {
    if (mPerPx >= LANES_M_PER_PX) return;
    for (const { state, barriers } of replica.level_crossing.rows) {
      for (const [hinge, tip] of pairsOf(barriers)) {
        instancesOf(state === "open" ? dark : lit).add([...hinge, 0], 0, [1, 1, 1], WHITE);
        instancesOf(booms[state]).add(
          [...hinge, 0],
          headingDeg(hinge, tip),
          [distance(hinge, tip), 1, 1],
          WHITE,
        );
      }
    }
  },

  pick({ replica, mPerPx }, at) {
    const crossing = nearest(replica.level_crossing.rows, Math.max(2, 4 * mPerPx), (each) =>
      Math.min(
        distance(spotOf(each), at),
        ...pairsOf(each.barriers).map((barrier) => distanceToPath(at, barrier)),
      ),
    );
    return crossing && { subject: "level_crossing", id: crossing.id };
  },

  shapeOf({ replica }, { subject, id }) {
    const crossing = subject === "level_crossing" ? replica.level_crossing.find(id) : undefined;
    return crossing && { form: "spot", at: spotOf(crossing) };
  },
};
