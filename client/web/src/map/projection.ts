// Between the town and the screen.
import { between, type Box, boxOf } from "../base/geometry";
import { memoEach } from "../base/memo";
import type { Point } from "../generated/protocol";
import type { Point3 } from "../gl/mesh";
import type { Viewpoint } from "../gl/painter";

/** The focal length in screen heights. The horizon stays off the screen at any allowed pitch. */
const FOCAL_HEIGHTS = 1.6;
/** In distances from the eye to the centre. */
const NEAR = 0.08;
const FAR = 6;

export interface Framing {
  centre: Point;
  /** At the centre. */
  mPerPx: number;
  /** Which way is up the screen, clockwise from north. */
  bearingDeg: number;
  /** 0 looks straight down. */
  pitchDeg: number;
  widthPx: number;
  heightPx: number;
}

const dot = (a: Point3, b: Point3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export class Projection implements Viewpoint {
  readonly eye: Point3;
  readonly right: Point3;
  readonly fromEye: number[];
  readonly hazeRange: number[];
  /** Round the ground that can be seen. */
  readonly box: Box;
  private readonly up: Point3;
  private readonly ahead: Point3;
  private readonly focalPx: number;
  private readonly nearM: number;

  constructor(readonly framing: Framing) {
    const { centre, mPerPx, bearingDeg, pitchDeg, widthPx, heightPx } = framing;
    const [bearing, pitch] = [(bearingDeg * Math.PI) / 180, (pitchDeg * Math.PI) / 180];
    const [east, north] = [Math.sin(bearing), Math.cos(bearing)];
    const [sin, cos] = [Math.sin(pitch), Math.cos(pitch)];
    this.focalPx = FOCAL_HEIGHTS * heightPx;
    const rangeM = this.focalPx * mPerPx;
    this.nearM = NEAR * rangeM;
    this.right = [north, -east, 0];
    this.up = [east * cos, north * cos, sin];
    this.ahead = [east * sin, north * sin, -cos];
    this.eye = [centre[0] - east * sin * rangeM, centre[1] - north * sin * rangeM, cos * rangeM];
    this.hazeRange = [rangeM, 3.4 * rangeM];
    this.fromEye = ([0, 1, 2] as const)
      .flatMap((axis) => [
        (this.right[axis] * 2 * this.focalPx) / widthPx,
        (this.up[axis] * 2 * this.focalPx) / heightPx,
        (this.ahead[axis] * (FAR + NEAR)) / (FAR - NEAR),
        this.ahead[axis],
      ])
      .concat(0, 0, (-2 * FAR * NEAR * rangeM) / (FAR - NEAR), 0);
    this.box = boxOf([0, widthPx].flatMap((x) => [0, heightPx].map((y) => this.toTown([x, y]))));
  }

  /** The place on the ground under a pixel. */
  toTown([left, top]: Point): Point {
    const { eye, right, up, ahead, focalPx, framing } = this;
    const across = (left - framing.widthPx / 2) / focalPx;
    const above = (framing.heightPx / 2 - top) / focalPx;
    const ray = (axis: 0 | 1 | 2): number => ahead[axis] + right[axis] * across + up[axis] * above;
    // A drag can leave the window, and so reach the horizon.
    const reach = eye[2] / Math.max(0.05, -ray(2));
    return [eye[0] + ray(0) * reach, eye[1] + ray(1) * reach];
  }

  /** What is behind the eye lands far off the screen. */
  toScreen([x, y]: Point, z = 0): Point {
    const { eye, framing } = this;
    const offset: Point3 = [x - eye[0], y - eye[1], z - eye[2]];
    const scale = this.focalPx / Math.max(this.nearM, dot(offset, this.ahead));
    return [
      framing.widthPx / 2 + dot(offset, this.right) * scale,
      framing.heightPx / 2 - dot(offset, this.up) * scale,
    ];
  }

  mPerPxAt([x, y]: Point): number {
    const depthM = dot([x - this.eye[0], y - this.eye[1], -this.eye[2]], this.ahead);
    return Math.max(this.nearM, depthM) / this.focalPx;
  }

  /** Where the line of sight to a place on the ground passes a height. */
  above(at: Point, heightM: number): Point {
    return between(at, [this.eye[0], this.eye[1]], heightM / this.eye[2]);
  }

  /** Whether any of a convex body may be within `marginM` of the view. */
  sees(corners: readonly Point3[], marginM: number): boolean {
    const { eye, framing, focalPx } = this;
    let inside = 0;
    for (const [x, y, z] of corners) {
      const offset: Point3 = [x - eye[0], y - eye[1], z - eye[2]];
      const depth = dot(offset, this.ahead) / (2 * focalPx);
      const [across, above] = [dot(offset, this.right), dot(offset, this.up)];
      const [wide, high] = [depth * framing.widthPx + marginM, depth * framing.heightPx + marginM];
      if (across < wide) inside |= 1;
      if (across > -wide) inside |= 2;
      if (above < high) inside |= 4;
      if (above > -high) inside |= 8;
    }
    return inside === 15;
  }
}

export const projectionOf = memoEach((framing: Framing) => new Projection(framing));
