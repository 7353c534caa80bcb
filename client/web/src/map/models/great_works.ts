// The great works, each laid out on its footprint with its front to the longest side.
import { beside, distance, headingDeg, middleOf, ORIGIN, type Pose } from "../../base/geometry";
import type { BuildingKind, Point } from "../../generated/protocol";
import { type Colour, Material, type Mesh } from "../../gl/mesh";
import { lathe, loft, post, prism, rectangle } from "../../gl/solids";
import { CONCRETE, GLASS, hex, hexes, STEEL, WHITE } from "../palette";

const STONE = hex(0xecd9b0);
const MARBLE = hex(0xf8f3e6);
const SLATE = hex(0x66748a);
const COPPER = hex(0x4fa690);
const GOLD = hex(0xf2c230);
const RED = hex(0xd93a45);
const NAVY = hex(0x1f5f9a);
const ORANGE = hex(0xe57a26);
const BRICK = hex(0xb5644a);
const CONTAINERS = hexes(0xc2503c, 0x2f6fb0, 0x3f9a8a, 0xf0b323, 0xe8e4da);
const BAY_M = 3;

/** A place and a size, as shares of the footprint's length and width, from its middle. */
type Patch = readonly [along: number, across: number, length: number, width: number];

class Site {
  readonly lengthM: number;
  readonly widthM: number;
  private readonly pose: Pose;

  constructor(
    private readonly mesh: Mesh,
    ring: Point[],
    private readonly tint?: Colour,
  ) {
    const [a = ORIGIN, b = ORIGIN, c = ORIGIN] = ring;
    this.pose = { at: middleOf(ring), headingDeg: headingDeg(a, b) };
    [this.lengthM, this.widthM] = [distance(a, b), distance(b, c)];
  }

  paint(colour: Colour, material?: Material): Mesh {
    return this.mesh.paint(this.tint ?? colour, material);
  }

  at(along: number, across: number): Point {
    return beside(this.pose, along * this.lengthM, across * this.widthM);
  }

  ring([along, across, length, width]: Patch): Point[] {
    const pose = { ...this.pose, at: this.at(along, across) };
    return rectangle(pose, length * this.lengthM, width * this.widthM);
  }

  box(colour: Colour, patch: Patch, lowM: number, highM: number, material?: Material): void {
    prism(this.paint(colour, material), this.ring(patch), lowM, highM);
  }

  /** Walls with windows, under a cornice. */
  storeys(colour: Colour, facade: Material, patch: Patch, lowM: number, highM: number): void {
    const [ring, floors] = [this.ring(patch), Math.round((highM - lowM) / 3.8)];
    ring.forEach((a, i) => {
      const b = ring[(i + 1) % ring.length] ?? a;
      const [first, last] = [i * 37, i * 37 + Math.round(distance(a, b) / BAY_M)];
      this.paint(colour, facade).face(
        [
          [...a, lowM],
          [...b, lowM],
          [...b, highM],
          [...a, highM],
        ],
        [
          [first, 0],
          [last, 0],
          [last, floors],
          [first, floors],
        ],
      );
    });
    const [along, across, length, width] = patch;
    this.box(MARBLE, [along, across, length + 0.015, width + 0.025], highM, highM + 0.6);
  }

  /** Rises to a ridge of this share of its length and width. */
  roof(colour: Colour, patch: Patch, lowM: number, highM: number, ridge: Point): void {
    const [along, across, length, width] = patch;
    const top = this.ring([along, across, length * ridge[0], width * ridge[1]]);
    loft(this.paint(colour), this.ring(patch), lowM, top, highM);
    prism(this.paint(colour), top, highM - 0.01, highM);
  }

  /** A stack at each of these places, of heights that vary. */
  containers(alongs: number[], acrosses: number[]): void {
    alongs.forEach((along, i) =>
      acrosses.forEach((across, j) => {
        for (let level = 0; level <= (i + 2 * j) % 3; level++) {
          const colour = CONTAINERS[(2 * i + j + 3 * level) % CONTAINERS.length] ?? WHITE;
          const patch = [along, across, 6 / this.lengthM, 2.4 / this.widthM] as const;
          this.box(colour, patch, 0.5 + 2.6 * level, 3 + 2.6 * level);
        }
      }),
    );
  }

  /** Four legs, and a boom across them. */
  gantry(colour: Colour, along: number, topM: number, boom: Patch): void {
    for (const side of [-0.05, 0.05]) {
      for (const across of [-0.42, 0.42])
        post(this.paint(colour), this.at(along + side, across), 0.55, 0, topM);
      this.box(colour, [along + side, boom[1], boom[2], boom[3]], topM, topM + 1.6);
    }
    for (const across of [-0.42, 0.42])
      this.box(colour, [along, across, 0.12, 0.04], topM - 1.2, topM + 0.4);
    this.box(WHITE, [along, 0.1, 0.12, 0.18], topM + 1.6, topM + 4.4);
    this.box(GLASS, [along, -0.15, 0.05, 0.1], topM - 2.6, topM, Material.lamp);
  }
}

function university(site: Site): void {
  site.box(MARBLE, [0, 0, 1, 1], 0, 0.9);
  site.storeys(STONE, Material.windows, [0, 0, 0.66, 0.46], 0.9, 14);
  site.roof(SLATE, [0, 0, 0.68, 0.5], 14.6, 18, [0.95, 0.05]);
  for (const side of [-1, 1]) {
    site.storeys(STONE, Material.windows, [0.4 * side, 0, 0.18, 0.94], 0.9, 16);
    site.roof(SLATE, [0.4 * side, 0, 0.19, 0.96], 16.6, 21, [0.05, 0.7]);
    for (const along of [-0.125, -0.075, -0.025, 0.025, 0.075, 0.125])
      post(site.paint(MARBLE), site.at(along, 0.43 * side), 0.6, 0.9, 13);
  }
  site.storeys(STONE, Material.windows, [0, 0, 0.28, 0.56], 0.9, 21);
  site.box(MARBLE, [0, 0, 0.3, 0.94], 13, 14.4);
  site.roof(MARBLE, [0, 0, 0.3, 0.94], 14.4, 18.4, [0.02, 1]);
  const middle = site.at(0, 0);
  post(site.paint(STONE), middle, 5.4, 21, 29);
  for (let i = 0; i < 16; i++)
    post(site.paint(MARBLE), beside({ at: middle, headingDeg: 22.5 * i }, 6.4, 0), 0.45, 21, 28.5);
  const dome = [0, 1, 2, 3, 4, 5].map((i): Point => [
    7 * Math.cos(i / 3.6),
    29.6 + 9 * Math.sin(i / 3.6),
  ]);
  lathe(
    site.paint(MARBLE),
    middle,
    [
      [5, 28.4],
      [7.3, 28.5],
      [7.3, 29.5],
      [6, 29.7],
    ],
    20,
  );
  lathe(site.paint(COPPER), middle, dome, 20);
  post(site.paint(MARBLE, Material.lamp), middle, 1.4, 38, 42);
  lathe(
    site.paint(GOLD),
    middle,
    [
      [1.8, 42],
      [0.5, 44],
      [0, 49],
    ],
    8,
  );
}

function hospital(site: Site): void {
  site.storeys(WHITE, Material.shopfront, [0, 0, 1, 1], 0, 7.6);
  site.box(hex(0x8fbf7a), [0, 0, 0.94, 0.9], 8.2, 8.4, Material.grass);
  site.storeys(hex(0xd9ecf2), Material.glazing, [-0.16, 0, 0.56, 0.6], 8, 42);
  site.storeys(WHITE, Material.glazing, [0.28, 0, 0.34, 0.76], 8, 23);
  site.box(WHITE, [-0.16, 0, 0.17, 0.68], 8, 50);
  site.box(RED, [-0.16, 0, 0.035, 0.71], 41.5, 48.5, Material.lamp);
  site.box(RED, [-0.16, 0, 0.14, 0.71], 44, 46, Material.lamp);
  site.box(CONCRETE, [-0.35, 0, 0.1, 0.3], 42.6, 45);
  post(site.paint(STEEL), site.at(-0.16, 0), 0.15, 50, 58);
  const pad = site.at(0.3, 0);
  lathe(
    site.paint(SLATE),
    pad,
    [
      [5, 23.6],
      [7.5, 24.6],
      [7.5, 24.9],
      [0, 24.91],
    ],
    20,
  );
  for (const along of [0.26, 0.34])
    site.box(WHITE, [along, 0, 0.02, 0.24], 24.9, 25, Material.lamp);
  site.box(WHITE, [0.3, 0, 0.08, 0.035], 24.9, 25, Material.lamp);
  site.box(RED, [0.25, 0, 0.3, 1.14], 3.6, 4.2);
}

function harbour(site: Site): void {
  site.box(CONCRETE, [0, 0, 1, 1], 0, 0.5);
  site.storeys(BRICK, Material.windows, [0.25, 0, 0.22, 0.9], 0.5, 15);
  site.roof(SLATE, [0.25, 0, 0.24, 0.94], 15.6, 20, [0.03, 1]);
  site.containers([-0.4, -0.26, -0.12, 0.02], [-0.24, -0.12, 0, 0.12, 0.24]);
  for (const along of [-0.33, -0.05]) {
    site.gantry(NAVY, along, 26, [0, 0, 0.022, 1.7]);
    site.roof(RED, [along, 0.1, 0.06, 0.1], 30.4, 40, [0.15, 0.15]);
  }
  const light = site.at(0.44, 0);
  for (let band = 0; band < 6; band++) {
    const profile = [band, band + 1].map((i): Point => [3 - 0.2 * i, 6 * i]);
    lathe(site.paint(band % 2 ? RED : WHITE), light, profile, 14);
  }
  post(site.paint(SLATE), light, 2.7, 36, 36.6);
  post(site.paint(hex(0xfff0a8), Material.glowing), light, 1.4, 36.6, 39.4);
  lathe(
    site.paint(RED),
    light,
    [
      [2.1, 39.4],
      [0, 42],
    ],
    10,
  );
}

function depot(site: Site): void {
  site.box(CONCRETE, [0, 0, 1, 1], 0, 0.5);
  for (const along of [0.07, 0.21, 0.35]) {
    site.storeys(hex(0xe4ded0), Material.shopfront, [along, 0, 0.14, 0.9], 0.5, 9);
    site.roof(ORANGE, [along, 0, 0.14, 0.9], 9.6, 12.5, [0.5, 1]);
    site.roof(GLASS, [along, 0, 0.07, 0.9], 12.5, 13.8, [0.05, 1]);
  }
  site.containers([-0.41, -0.27, -0.13], [-0.27, -0.16, -0.05, 0.16, 0.27]);
  site.gantry(GOLD, -0.27, 19, [0, 0, 0.025, 1.1]);
  site.box(BRICK, [0.45, 0.36, 0.09, 0.16], 0, 29);
  site.storeys(ORANGE, Material.glazing, [0.45, 0.36, 0.14, 0.25], 29, 33);
  site.roof(SLATE, [0.45, 0.36, 0.16, 0.28], 33.6, 37, [0.05, 0.05]);
  for (const across of [-0.38, -0.19, 0]) {
    const profile: Point[] = [
      [2.4, 0],
      [2.4, 21],
      [1.4, 23],
      [0, 23.6],
    ];
    lathe(site.paint(hex(0xd5d8d8)), site.at(0.47, across), profile, 12);
  }
}

function station(site: Site): void {
  site.box(CONCRETE, [0, 0, 1, 1], 0, 0.6);
  site.storeys(GLASS, Material.glazing, [0, 0, 0.5, 0.86], 0.6, 12);
  site.roof(STEEL, [0, 0, 0.52, 0.9], 12.6, 17, [1, 0.6]);
  site.roof(GLASS, [0, 0, 0.52, 0.54], 17, 19.5, [1, 0.05]);
  for (const side of [-1, 1]) {
    site.storeys(BRICK, Material.windows, [0.37 * side, 0, 0.22, 0.94], 0.6, 12);
    site.roof(SLATE, [0.37 * side, 0, 0.24, 0.98], 12.6, 16.5, [0.4, 0.6]);
  }
  site.box(BRICK, [0.37, 0, 0.1, 0.24], 12, 29);
  site.box(hex(0xfff0a8), [0.37, 0, 0.104, 0.25], 29, 33, Material.glowing);
  site.roof(COPPER, [0.37, 0, 0.13, 0.31], 33, 41, [0.02, 0.02]);
}

const models: Partial<Record<BuildingKind, (site: Site) => void>> = {
  university,
  hospital,
  harbour,
  depot,
  station,
};

export const isGreatWork = (kind: BuildingKind): boolean => kind in models;

/** `ring` has four corners, of which the first two share a long side. */
export function raiseGreatWork(mesh: Mesh, kind: BuildingKind, ring: Point[], tint?: Colour): void {
  models[kind]?.(new Site(mesh, ring, tint));
}
