// What stands along a street: lamps, trees, and a bridge's parapets and piers.
import { beside, pathLength } from "../../base/geometry";
import { parallel, slice, subdivided } from "../../base/outlines";
import type { Point } from "../../generated/protocol";
import { Material, type Mesh } from "../../gl/mesh";
import { pool, post, prism, rectangle } from "../../gl/solids";
import { growTree } from "../models/trees";
import { CONCRETE, faded, LAMPLIGHT, SKYGLOW, STEEL } from "../palette";
import type { CrossSection } from "./cross_section";
import { DECK_STEP_M, type Paver } from "./paver";
import { isWalkable, openSpanOf, stations } from "./paving";
import type { Street } from "./streets";

const LAMP_PITCH_M = 32;
const LAMP_M = 6;
const POOL_M = 26;
const TREE_PITCH_M = 14;
const LEAST_PLANTED_M = 1.2;
const PIER_PITCH_M = 24;
const PARAPET_M = 1;
const GIRDER_M = 1;

export function lightStreet(
  paver: Paver,
  street: Street,
  { asphalt }: CrossSection,
  posts: boolean,
): void {
  const [fromM, toM] = openSpanOf(street);
  if (!asphalt || toM <= fromM) return;
  const { solid, light } = paver.meshes;
  stations(slice(street.points, fromM, toM), LAMP_PITCH_M).forEach((pose, i) => {
    const side = (i + street.road.id) % 2 ? 1 : -1;
    const out = (m: number): Point =>
      beside(pose, 0, asphalt.rightM + side * (asphalt.widthM / 2 + m));
    pool(light.paint(faded(LAMPLIGHT, 105)), { ...pose, at: out(-1.5) }, POOL_M, POOL_M * 0.8);
    if (!posts) return;
    const footM = paver.heightM(pose.at);
    post(solid.paint(STEEL), out(0.6), 0.11, footM, footM + LAMP_M);
    const head = rectangle({ ...pose, at: out(0.1) }, 0.4, 1.1);
    prism(solid.paint(LAMPLIGHT, Material.lamp), head, footM + LAMP_M, footM + LAMP_M + 0.2);
  });
}

/** A verge beside a sidewalk makes an avenue. */
export function plantVerges(
  mesh: Mesh,
  street: Street,
  section: CrossSection,
  detail: boolean,
): void {
  const [fromM, toM] = openSpanOf(street);
  if (!isWalkable(section) || toM <= fromM) return;
  for (const { kind, rightM, widthM } of section.lanes) {
    if (kind !== "verge" || widthM < LEAST_PLANTED_M) continue;
    stations(slice(street.points, fromM, toM), TREE_PITCH_M).forEach((pose, seed) =>
      growTree(mesh, { at: beside(pose, 0, rightM), seed, radiusM: 2.4, conifer: false }, detail),
    );
  }
}

/** Light along a road that is too far away for single lamps. */
export function glowAlong(mesh: Mesh, points: Point[], widthM: number): void {
  for (const pose of stations(points, widthM * 2)) {
    pool(mesh.paint(SKYGLOW), pose, widthM * 3.5, widthM * 1.3);
  }
}

export function carryBridge(paver: Paver, { points }: Street, widthM: number): void {
  const mesh = paver.meshes.solid.paint(CONCRETE);
  const middle = subdivided(slice(points, 0, pathLength(points)), DECK_STEP_M);
  const heightsM = middle.map((at) => paver.heightM(at));
  for (const side of [-1, 1]) {
    const edge = parallel(middle, (side * widthM) / 2);
    edge.slice(1).forEach((b, i) => {
      const [a = b, aM = 0, bM = 0] = [edge[i], heightsM[i], heightsM[i + 1]];
      const wall = [
        [...a, Math.max(0, aM - GIRDER_M)],
        [...b, Math.max(0, bM - GIRDER_M)],
        [...b, bM + Math.min(PARAPET_M, 3 * bM)],
        [...a, aM + Math.min(PARAPET_M, 3 * aM)],
      ] as const;
      mesh.face(wall);
      mesh.face([...wall].reverse());
    });
  }
  for (const pose of stations(points, PIER_PITCH_M)) {
    const topM = paver.heightM(pose.at) - 0.3;
    if (topM > 2 * GIRDER_M) prism(mesh, rectangle(pose, 1.4, widthM * 0.7), 0, topM);
  }
}
