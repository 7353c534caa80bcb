// Shapes to build things from. Rings run anticlockwise.
import { beside, type Pose } from "../base/geometry";
import { circle } from "../base/outlines";
import type { Point } from "../generated/protocol";
import type { Mesh } from "./mesh";

export function rectangle(pose: Pose, lengthM: number, widthM: number): Point[] {
  const [ahead, right] = [lengthM / 2, widthM / 2];
  return [
    beside(pose, -ahead, right),
    beside(pose, ahead, right),
    beside(pose, ahead, -right),
    beside(pose, -ahead, -right),
  ];
}

/** The sides between two rings of as many points. */
export function loft(
  mesh: Mesh,
  low: readonly Point[],
  lowM: number,
  high: readonly Point[],
  highM: number,
): void {
  low.forEach((a, i) => {
    const next = (i + 1) % low.length;
    const [b, c, d] = [low[next] ?? a, high[next] ?? a, high[i] ?? a];
    mesh.face([
      [a[0], a[1], lowM],
      [b[0], b[1], lowM],
      [c[0], c[1], highM],
      [d[0], d[1], highM],
    ]);
  });
}

/** A convex ring, extruded and capped. */
export function prism(mesh: Mesh, ring: readonly Point[], lowM: number, highM: number): void {
  loft(mesh, ring, lowM, ring, highM);
  mesh.face(ring.map(([x, y]) => [x, y, highM]));
}

export function post(mesh: Mesh, at: Point, radiusM: number, lowM: number, highM: number): void {
  prism(mesh, circle(at, radiusM, radiusM < 0.5 ? 4 : 8), lowM, highM);
}

/** A smooth body round a vertical axis, from [radius, height] pairs that rise. */
export function lathe(
  mesh: Mesh,
  [x, y]: Point,
  profile: readonly Point[],
  sides: number,
  turn = 0,
): void {
  profile.forEach(([radiusM, z], row) => {
    const here: Point = [radiusM, z];
    const [below, above] = [profile[row - 1] ?? here, profile[row + 1] ?? here];
    const [out, up] = [above[1] - below[1], below[0] - above[0]];
    for (let side = 0; side < sides; side++) {
      const angle = turn + (2 * Math.PI * side) / sides;
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      mesh.aim(cos * out, sin * out, up);
      const n = mesh.vertex(x + cos * radiusM, y + sin * radiusM, z);
      const next = side + 1 < sides ? n + 1 : n + 1 - sides;
      if (row > 0 && below[0] > 0) mesh.indices.push(n - sides, next - sides, next);
      if (row > 0 && radiusM > 0) mesh.indices.push(n - sides, next, n);
    }
  });
}

/** An ellipse of light, for the `light` pass. */
export function pool(mesh: Mesh, pose: Pose, lengthM: number, widthM: number): void {
  const corners = rectangle(pose, lengthM, widthM).map(([x, y]) => [x, y, 0] as const);
  mesh.face(corners, [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ]);
}
