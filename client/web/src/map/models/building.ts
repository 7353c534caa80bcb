// Raises a building from its footprint.
import {
  between,
  closed,
  distance,
  distanceToPath,
  distanceToSegment,
  headingDeg,
  middleOf,
  ORIGIN,
  pathLength,
  ringContains,
} from "../../base/geometry";
import { luck, oneOf } from "../../base/luck";
import { memoEach } from "../../base/memo";
import { inset, signedArea } from "../../base/outlines";
import type { BuildingRow, Point } from "../../generated/protocol";
import { type Colour, Material, type Mesh, type Meshes } from "../../gl/mesh";
import { loft } from "../../gl/solids";
import { looks, plant } from "../building_looks";
import { Rank } from "../layer";
import { areaColours, BARE_EARTH, CONCRETE, hex, mix, shade, WORST_WEAR, YARD } from "../palette";
import { isGreatWork, raiseGreatWork } from "./great_works";
import { raiseRuin } from "./ruin";
import { raiseSite } from "./site";

const DERELICT_WALL = hex(0x8a867c);
const DERELICT_ROOF = hex(0x55524e);
const WEEDS = hex(0x8f9663);
const BAY_M = 3;
const EAVES_M = 0.35;
const PARAPET_M = 0.5;
const YARD_M = 2.5;
const ROOF_SLOPE = 0.72;
const MOST_PITCHED_FLOORS = 5;
const DEEPEST_PITCHED_M = 22;
const WIDEST_GABLE_M = 16;

/** Anticlockwise, without the corners that barely turn. */
const ringOf = memoEach(({ footprint }: BuildingRow): Point[] => {
  const ring = signedArea(footprint) < 0 ? [...footprint].reverse() : [...footprint];
  for (let i = ring.length - 1; i >= 0 && ring.length > 3; i--) {
    const [before, at, after] = [ring.at(i - 1), ring[i], ring[(i + 1) % ring.length]];
    if (before && at && after && distanceToSegment(at, before, after) < 0.3) ring.splice(i, 1);
  }
  const lengths = ring.map((at, i) => distance(at, ring[(i + 1) % ring.length] ?? at));
  const longest = lengths.indexOf(Math.max(...lengths));
  return [...ring.slice(longest), ...ring.slice(0, longest)];
});

/** To the top of its walls. Neighbours differ a little, so that their roofs do not flicker. */
export function heightOf({ id, kind, floors }: BuildingRow): number {
  return looks[kind].storeyM * (Math.max(1, floors) + 0.2 * luck(id));
}

/** The width of a long wing, or half that of a square. */
const depthOf = (ring: Point[]): number => (2 * signedArea(ring)) / pathLength(closed(ring));

function walls(mesh: Mesh, ring: Point[], row: BuildingRow): void {
  const [topM, floors] = [heightOf(row), Math.max(1, row.floors)];
  ring.forEach((a, i) => {
    const b = ring[(i + 1) % ring.length] ?? a;
    // Each wall starts at another bay, so that other windows are lit.
    const first = (row.id * 7 + i * 13) % 500;
    const last = first + Math.floor(distance(a, b) / BAY_M + 0.3);
    mesh.face(
      [
        [...a, 0],
        [...b, 0],
        [...b, topM],
        [...a, topM],
      ],
      [
        [first, 0],
        [last, 0],
        [last, floors],
        [first, floors],
      ],
    );
  });
}

/** Over four corners, of which the first two share the longest side. Returns the ridge's height. */
function gabledRoof(mesh: Mesh, ring: Point[], topM: number, roof: Colour, wall: Colour): number {
  const [a = ORIGIN, b = ORIGIN, c = ORIGIN, d = ORIGIN] = ring;
  const ridgeM = topM + ((distance(b, c) + distance(d, a)) / 4) * ROOF_SLOPE;
  const [near, far] = [between(d, a, 0.5), between(b, c, 0.5)];
  mesh.paint(roof).face([
    [...a, topM],
    [...b, topM],
    [...far, ridgeM],
    [...near, ridgeM],
  ]);
  mesh.paint(shade(roof, 0.95)).face([
    [...c, topM],
    [...d, topM],
    [...near, ridgeM],
    [...far, ridgeM],
  ]);
  mesh.paint(wall).face([
    [...b, topM],
    [...c, topM],
    [...far, ridgeM],
  ]);
  mesh.face([
    [...d, topM],
    [...a, topM],
    [...near, ridgeM],
  ]);
  return ridgeM;
}

function hippedRoof(mesh: Mesh, ring: Point[], topM: number, roof: Colour): number {
  const reachM = Math.min(4, 0.58 * depthOf(ring));
  // Where a wing is too narrow for the slope, the top would poke through its walls.
  const fits = (top: Point[]): boolean => top.every((at) => ringContains(ring, at));
  const byM = [reachM, reachM * 0.6].find((m) => fits(inset(ring, m))) ?? reachM * 0.3;
  const [top, ridgeM] = [inset(ring, byM), topM + byM * ROOF_SLOPE];
  loft(mesh.paint(roof), ring, topM, top, ridgeM);
  mesh.paint(shade(roof, 0.96)).fill(top, ridgeM);
  return ridgeM;
}

function flatRoof(mesh: Mesh, ring: Point[], topM: number, roof: Colour, wall: Colour): number {
  const inner = inset(ring, 0.45);
  loft(mesh.paint(wall), ring, topM, ring, topM + PARAPET_M);
  loft(mesh, ring, topM + PARAPET_M, inner, topM + PARAPET_M);
  loft(mesh, inner, topM + PARAPET_M, inner, topM);
  mesh.paint(roof).fill(ring, topM);
  return topM;
}

/** `tint` replaces its colours. Without `detail` it is a plain block. */
export function raiseBuilding(
  { ground, solid }: Meshes,
  row: BuildingRow,
  detail: boolean,
  tint?: Colour,
): void {
  const ring = ringOf(row);
  const worn = row.wear / WORST_WEAR;
  if (row.kind === "park") {
    ground
      .paint(tint ?? mix(areaColours.park, BARE_EARTH, worn), Material.grass)
      .fill(ring, Rank.lawn + 1);
    return;
  }
  const look = looks[row.kind];
  const topM = heightOf(row);
  if (row.state === "site" || row.state === "burnt") {
    (row.state === "site" ? raiseSite : raiseRuin)({ ground, solid }, ring, topM, row.id, tint);
    return;
  }
  if (isGreatWork(row.kind)) {
    ground.paint(YARD, Material.grass).fill(inset(ring, -YARD_M), Rank.lawn);
    raiseGreatWork(solid, row.kind, ring, tint);
    return;
  }
  const derelict = row.state === "abandoned";
  const decay = derelict ? 1 : worn;
  const wall = tint ?? mix(oneOf(look.walls, row.id, 1), DERELICT_WALL, decay);
  const pitched =
    look.pitched && row.floors <= MOST_PITCHED_FLOORS && depthOf(ring) < DEEPEST_PITCHED_M;
  const tiles = look.pitched && !pitched ? CONCRETE : oneOf(look.roofs, row.id, 2);
  const roof = tint ?? shade(mix(tiles, DERELICT_ROOF, decay), 0.96 + 0.08 * luck(row.id, 3));
  walls(solid.paint(wall, derelict ? Material.plain : look.facade), ring, row);
  if (!detail) {
    solid.paint(roof).fill(ring, topM);
    return;
  }

  ground.paint(mix(YARD, WEEDS, decay), Material.grass).fill(inset(ring, -YARD_M), Rank.lawn);
  const [a = ORIGIN, b = ORIGIN, c = ORIGIN] = ring;
  const eaves = inset(ring, -EAVES_M);
  const peakM = !pitched
    ? flatRoof(solid, ring, topM, roof, wall)
    : ring.length === 4 && distance(b, c) < WIDEST_GABLE_M && luck(row.id, 4) < 0.75
      ? gabledRoof(solid, eaves, topM, roof, wall)
      : hippedRoof(solid, eaves, topM, roof);
  if (look.bands && !derelict) {
    const bandM = look.storeyM * 0.86;
    loft(solid.paint(oneOf(look.bands, row.id, 5)), inset(ring, -0.8), bandM, ring, bandM + 0.6);
  }
  const at = middleOf(ring);
  const roomM = distanceToPath(at, closed(ring));
  if (roomM > 2.5 && ringContains(ring, at)) {
    (look.pitched && !pitched ? plant : look.ornament)?.(
      solid,
      { at, headingDeg: headingDeg(a, b) },
      peakM,
      roomM,
    );
  }
}
