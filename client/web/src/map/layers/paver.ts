// Lays flat shapes on the ground or on a bridge's deck, each course covering those before it.
import { between, distance } from "../../base/geometry";
import { parallel, subdivided } from "../../base/outlines";
import type { Point } from "../../generated/protocol";
import type { Colour, Mesh, Meshes } from "../../gl/mesh";
import { Rank } from "../layer";
import { type Deck, deckHeightM } from "./bridges";
import type { Band } from "./cross_section";

export const Course = {
  tunnel: -2,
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

  /** With a `deck`, it works on that bridge. */
  constructor(
    readonly meshes: Meshes,
    readonly deck?: Deck,
  ) {
    this.mesh = deck ? meshes.solid : meshes.ground;
  }

  heightM(at: Point): number {
    return this.deck ? deckHeightM(this.deck, at) : 0;
  }

  strip(middle: Point[], { rightM, widthM }: Band, colour: Colour, course: number): void {
    const path = this.deck ? subdivided(middle, DECK_STEP_M) : middle;
    const [left, right] = [
      parallel(path, rightM - widthM / 2),
      parallel(path, rightM + widthM / 2),
    ];
    this.mesh.paint(colour).ribbon(left, right, (at) => this.z(at, course));
  }

  /** A strip with gaps as long as its dashes. */
  dashes(middle: Point[], band: Band, dashM: number, colour: Colour, course: number): void {
    let leftM = dashM / 2;
    let inked = false;
    middle.forEach((to, i) => {
      let from = middle[i - 1] ?? to;
      for (let restM = distance(from, to); restM > 0.01;) {
        const stepM = Math.min(restM, leftM);
        const next = between(from, to, stepM / restM);
        if (inked && stepM > 0.01) this.strip([from, next], band, colour, course);
        [from, restM, leftM] = [next, restM - stepM, leftM - stepM];
        if (leftM <= 0) [leftM, inked] = [dashM, !inked];
      }
    });
  }

  patch(ring: readonly Point[], colour: Colour, course: number): void {
    this.mesh.paint(colour).fill(ring, (at) => this.z(at, course));
  }

  private z(at: Point, course: number): number {
    return this.deck ? this.heightM(at) + course * COURSE_M : Rank.road + course;
  }
}
