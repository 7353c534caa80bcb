// Triangles, gathered on the processor in the layout that the shaders read.
import earcut from "earcut";
import type { Point } from "../generated/protocol";

export type Colour = readonly [red: number, green: number, blue: number, alpha: number];
export type Point3 = readonly [x: number, y: number, z: number];

/** How the shaders treat a face. */
export const Material = {
  plain: 0,
  /** Multiplied by its instance's colour. */
  tinted: 1,
  /** Gives its own light. */
  glowing: 2,
  /** Gives its own light at night. */
  lamp: 3,
  /** These three are walls, whose `uv` counts bays and storeys. */
  windows: 4,
  glazing: 5,
  shopfront: 6,
  water: 7,
  crops: 8,
  grass: 9,
} as const;
export type Material = (typeof Material)[keyof typeof Material];

/** A position, a uv, a colour's four bytes, and a normal's three with the material. */
export const VERTEX_BYTES = 28;
const VERTEX_WORDS = VERTEX_BYTES / 4;

export class Mesh {
  readonly indices: number[] = [];
  readonly least: [number, number, number] = [Infinity, Infinity, Infinity];
  readonly most: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  private floats = new Float32Array(64 * VERTEX_WORDS);
  private words = new Uint32Array(this.floats.buffer);
  private count = 0;
  private colour = 0;
  private material = 0;
  private normal = 127 << 16;

  get vertices(): Uint32Array {
    return this.words.subarray(0, this.count * VERTEX_WORDS);
  }

  /** Sets the look of what is added next. */
  paint([red, green, blue, alpha]: Colour, material: Material = Material.plain): this {
    const byte = (value: number): number => Math.min(255, value);
    this.colour = byte(red) | (byte(green) << 8) | (byte(blue) << 16) | (alpha << 24);
    this.material = material;
    return this;
  }

  /** A flat convex face, anticlockwise as seen from outside. */
  face(corners: readonly Point3[], uvs?: readonly Point[]): void {
    const [a, b, c] = corners;
    if (!a || !b || !c) return;
    const [ux, uy, uz] = [b[0] - a[0], b[1] - a[1], b[2] - a[2]];
    const [vx, vy, vz] = [c[0] - a[0], c[1] - a[1], c[2] - a[2]];
    this.aim(uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx);
    const first = this.count;
    corners.forEach((corner, i) => {
      this.vertex(corner[0], corner[1], corner[2], uvs?.[i]?.[0], uvs?.[i]?.[1]);
      if (i >= 2) this.indices.push(first, first + i - 1, first + i);
    });
  }

  /** Any simple ring, facing up. */
  fill(ring: readonly Point[], z: number | ((at: Point) => number), uv?: Point): void {
    const first = this.count;
    this.aim(0, 0, 1);
    for (const at of ring) {
      this.vertex(at[0], at[1], typeof z === "number" ? z : z(at), uv?.[0], uv?.[1]);
    }
    for (const index of earcut(ring.flat())) this.indices.push(first + index);
  }

  /** The band between two paths of as many points, facing up. */
  ribbon(left: readonly Point[], right: readonly Point[], z: (at: Point) => number): void {
    this.aim(0, 0, 1);
    left.forEach((a, i) => {
      const b = right[i] ?? a;
      const height = z([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
      const n = this.vertex(a[0], a[1], height);
      this.vertex(b[0], b[1], height);
      if (i > 0) this.indices.push(n - 2, n - 1, n + 1, n - 2, n + 1, n);
    });
  }

  /** Sets the normal of the next vertices. */
  aim(x: number, y: number, z: number): void {
    const scale = 127 / (Math.sqrt(x * x + y * y + z * z) || 1);
    this.normal = ((x * scale) & 255) | (((y * scale) & 255) << 8) | (((z * scale) & 255) << 16);
  }

  /** Returns its index. */
  vertex(x: number, y: number, z: number, u = 0, v = 0): number {
    const at = this.count * VERTEX_WORDS;
    if (at === this.words.length) this.grow();
    const { floats, words, least, most } = this;
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = z;
    floats[at + 3] = u;
    floats[at + 4] = v;
    words[at + 5] = this.colour;
    words[at + 6] = this.normal | (this.material << 24);
    if (x < least[0]) least[0] = x;
    if (y < least[1]) least[1] = y;
    if (z < least[2]) least[2] = z;
    if (x > most[0]) most[0] = x;
    if (y > most[1]) most[1] = y;
    if (z > most[2]) most[2] = z;
    return this.count++;
  }

  private grow(): void {
    const words = new Uint32Array(this.words.length * 4);
    words.set(this.words);
    this.words = words;
    this.floats = new Float32Array(words.buffer);
  }
}

/**
 * A mesh for each pass, in the order of drawing:
 * - `ground` lies flat. Its z is not a height but a rank: the higher covers the lower.
 * - `decal` lies flat and lets the ground show through, by its colour's alpha.
 * - `light` brightens the ground at night, fading from uv (0, 0) to the unit circle.
 * - `solid` stands up, is lit, and casts a shadow.
 */
export class Meshes {
  readonly ground = new Mesh();
  readonly decal = new Mesh();
  readonly light = new Mesh();
  readonly solid = new Mesh();
}

export type Pass = keyof Meshes;
export const PASSES: readonly Pass[] = ["ground", "decal", "light", "solid"];
