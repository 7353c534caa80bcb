import { boxOf, isNear, ORIGIN, ringContains } from "../../base/geometry";
import { memoLast } from "../../base/memo";
import type { BuildingRow } from "../../generated/protocol";
import type { MapLayer } from "../layer";
import { heightOf, raiseBuilding } from "../models/building";
import { byCell, CELL_M, pointBox, scaleOf } from "./cells";

const ROOFS_M_PER_PX = 2;
const LARGE_CELLS_M_PER_PX = 3;
/** The line of sight is tried at heights this far apart. */
const PICK_STEP_M = 1.5;

const cellsOf = memoLast((rows: readonly BuildingRow[], sizeM: number) => [
  ...byCell(rows, ({ footprint }) => pointBox(footprint[0] ?? ORIGIN), sizeM).values(),
]);

export const buildings: MapLayer = {
  inputs: ({ replica, lens }) => [replica.building.value, ...(lens?.inputs?.(replica) ?? [])],

  chunks(scene) {
    const { replica, lens, mPerPx } = scene;
    const sizeM = mPerPx < LARGE_CELLS_M_PER_PX ? CELL_M : 2 * CELL_M;
    return cellsOf(replica.building.rows, sizeM).map(({ key, middle, items }) => {
      const detail = scaleOf(scene, middle) < ROOFS_M_PER_PX;
      const tints = items.map((row) => lens?.building?.(row, replica));
      return {
        key,
        at: middle,
        inputs: [detail, ...items, ...tints],
        build: (meshes) => items.forEach((row, i) => raiseBuilding(meshes, row, detail, tints[i])),
      };
    });
  },

  pick({ replica, view }, at) {
    let [best, bestM] = [0, -1];
    for (const row of replica.building.rows) {
      const topM = heightOf(row);
      if (!isNear(boxOf(row.footprint), at, 5 * topM + 1)) continue;
      for (let z = topM; z > bestM && z >= 0; z -= PICK_STEP_M) {
        if (ringContains(row.footprint, view.above(at, z))) [best, bestM] = [row.id, z];
      }
    }
    return best ? { subject: "building", id: best } : undefined;
  },

  shapeOf({ replica }, { subject, id }) {
    const row = subject === "building" ? replica.building.find(id) : undefined;
    return row && { form: "ring", points: row.footprint, heightM: heightOf(row) };
  },
};
