// Crossings and barriers.
import { beside, between, distance, headingDeg, ORIGIN, type Pose } from "../../base/geometry";
import { memoLast } from "../../base/memo";
import type { RoadMarkRow } from "../../generated/protocol";
import type { Mesh, Meshes } from "../../gl/mesh";
import { post, prism, rectangle } from "../../gl/solids";
import { LANES_M_PER_PX, type MapLayer } from "../layer";
import { INK, ROAD_PAINT, STEEL, STOPPED, WHITE } from "../palette";
import { byCell, CELL_M, pointBox } from "./cells";
import { Course, Paver } from "./paver";
import { paintCrossing } from "./paving";

const HALF_CROSSING_M = 1.5;
const BOLLARD_PITCH_M = 1.4;
const BOOM_PIECE_M = 0.9;

const cellsOf = memoLast((rows: readonly RoadMarkRow[]) => [
  ...byCell(rows, ({ line }) => pointBox(line[0] ?? ORIGIN), 2 * CELL_M).values(),
]);

/** Each of these is at the middle of its way, and heads across it. */
function raiseSignals(meshes: Meshes, across: Pose, widthM: number): void {
  for (const side of [-1, 1]) {
    const edge = [beside(across, -widthM / 2, 0), beside(across, widthM / 2, 0)];
    const band = { rightM: side * HALF_CROSSING_M, widthM: 0.35 };
    new Paver(meshes).dashes(edge, band, 0.5, ROAD_PAINT, Course.paint + 0.1);
    const foot = beside(across, side * (widthM / 2 + 0.6), side * HALF_CROSSING_M);
    post(meshes.solid.paint(STEEL), foot, 0.1, 0, 2.2);
    prism(meshes.solid.paint(INK), rectangle({ ...across, at: foot }, 0.5, 0.5), 2.2, 3.1);
  }
}

function raiseBarrier(mesh: Mesh, across: Pose, widthM: number, barrier: string): void {
  const boom = barrier.endsWith("gate") || barrier === "chain";
  const count = Math.max(2, Math.round(widthM / (boom ? BOOM_PIECE_M : BOLLARD_PITCH_M)));
  for (let i = 0; i < count; i++) {
    const at = beside(across, ((i + 0.5) / count - 0.5) * widthM, 0);
    mesh.paint(boom && i % 2 ? WHITE : STOPPED);
    if (boom) prism(mesh, rectangle({ ...across, at }, widthM / count, 0.4), 0.7, 1.1);
    else post(mesh, at, 0.28, 0, 1.1);
  }
}

function draw(meshes: Meshes, { line, crossing, barrier }: RoadMarkRow): void {
  const [from = ORIGIN, to = ORIGIN] = line;
  const across = { at: between(from, to, 0.5), headingDeg: headingDeg(from, to) };
  const widthM = distance(from, to);
  if (barrier) raiseBarrier(meshes.solid, across, widthM, barrier);
  if (crossing === "signals") raiseSignals(meshes, across, widthM);
  if (crossing !== "zebra") return;
  const along = [beside(across, 0, -HALF_CROSSING_M), beside(across, 0, HALF_CROSSING_M)];
  paintCrossing(new Paver(meshes), along, { rightM: 0, widthM });
}

export const roadMarks: MapLayer = {
  inputs: ({ replica }) => [replica.road_mark.value],

  chunks: ({ replica, mPerPx }) =>
    (mPerPx < LANES_M_PER_PX ? cellsOf(replica.road_mark.rows) : []).map(
      ({ key, middle, items }) => ({
        key,
        at: middle,
        inputs: items,
        build: (meshes) => items.forEach((mark) => draw(meshes, mark)),
      }),
    ),
};
