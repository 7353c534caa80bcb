// Lays flat shapes on the ground or on a bridge's deck, each course covering those before it.
import { parallel, subdivided } from "../../base/outlines";
import type { Point } from "../../generated/protocol";
import type { Colour, Mesh, Meshes } from "../../gl/mesh";
import { Rank } from "../layer";
import { deckHeightM } from "./bridges";
import type { Band } from "./cross_section";

export const Course = {
  path: 0,
  bed: 1,
  verge: 2,
  kerb: 3,
  asphalt: 4,
  lane: 5,
  paint: 6,
  tint: 7,
} as const;

const COURSE_M = 0.03;
export const DECK_STEP_M = 4;

export class Paver {
  private readonly mesh: Mesh;

  /** With `landings`, it works on the bridge that comes down at them. */
  constructor(
    readonly meshes: Meshes,
    readonly landings?: readonly Point[],
  ) {
    this.mesh = landings ? meshes.solid : meshes.ground;
  }

  heightM(at: Point): number {
    return this.landings ? deckHeightM(this.landings, at) : 0;
  }

  strip(middle: Point[], { rightM, widthM }: Band, colour: Colour, course: number): void {
    const path = this.landings ? subdivided(middle, DECK_STEP_M) : middle;
    const [left, right] = [
      parallel(path, rightM - widthM / 2),
      parallel(path, rightM + widthM / 2),
    ];
    this.mesh.paint(colour).ribbon(left, right, (at) => this.z(at, course));
  }

  patch(ring: readonly Point[], colour: Colour, course: number): void {
    this.mesh.paint(colour).fill(ring, (at) => this.z(at, course));
  }

  private z(at: Point, course: number): number {
    return this.landings ? this.heightM(at) + course * COURSE_M : Rank.road + course;
  }
}
