// Vehicles and people, facing east with their middles at the origin, in metres.
import { ORIGIN, type Pose } from "../../base/geometry";
import type { Point, VehicleKind } from "../../generated/protocol";
import type { Model } from "../../gl/buffers";
import { Material, type Mesh, type Meshes } from "../../gl/mesh";
import { lathe, loft, pool, prism, rectangle } from "../../gl/solids";
import { faded, GLASS, hex, INK, LAMPLIGHT, STOPPED, WHITE } from "../palette";

const SKIN = hex(0xd9a884);
const HEADLAMP = hex(0xfff6d8);

const facingEast = (x: number, y = 0): Pose => ({ at: [x, y], headingDeg: 0 });
const slab = (backM: number, frontM: number, widthM: number, y = 0): Point[] =>
  rectangle(facingEast((backM + frontM) / 2, y), frontM - backM, widthM);
const body = (mesh: Mesh): Mesh => mesh.paint(WHITE, Material.tinted);

function fittings({ solid, light }: Meshes, halfM: number, widthM: number, axlesM: number[]): void {
  for (const x of axlesM)
    loft(
      solid.paint(INK),
      slab(x - 0.35, x + 0.35, widthM + 0.08),
      0,
      slab(x - 0.3, x + 0.3, widthM + 0.08),
      0.65,
    );
  for (const y of [-0.32 * widthM, 0.32 * widthM]) {
    prism(
      solid.paint(HEADLAMP, Material.lamp),
      slab(halfM - 0.15, halfM + 0.04, 0.42, y),
      0.6,
      0.9,
    );
    prism(
      solid.paint(STOPPED, Material.lamp),
      slab(-halfM - 0.04, 0.12 - halfM, 0.42, y),
      0.65,
      0.92,
    );
  }
  pool(light.paint(faded(HEADLAMP, 120)), facingEast(halfM + 4), 11, 4.5);
  pool(light.paint(faded(STOPPED, 110)), facingEast(-halfM - 0.5), 3, 3);
}

function person(mesh: Mesh, seatM: number): void {
  lathe(
    mesh.paint(INK),
    ORIGIN,
    [
      [0.14, seatM],
      [0.22, seatM + 0.8],
    ],
    4,
  );
  lathe(
    body(mesh),
    ORIGIN,
    [
      [0.24, seatM + 0.75],
      [0.29, seatM + 1.35],
      [0, seatM + 1.5],
    ],
    5,
  );
  lathe(
    mesh.paint(SKIN),
    ORIGIN,
    [
      [0, seatM + 1.42],
      [0.17, seatM + 1.62],
      [0, seatM + 1.82],
    ],
    5,
  );
}

export const walker: Model = ({ solid }) => person(solid, 0);

/** Each is stretched from `lengthM` to the vehicle's true length. */
export const vehicleModels: Record<
  VehicleKind,
  { model: Model; lengthM: number; widthM: number; heightM: number }
> = {
  car: {
    lengthM: 4.4,
    widthM: 1.8,
    heightM: 1.5,
    model(meshes) {
      const { solid } = meshes;
      const roof = slab(-1.25, 0.35, 1.4);
      prism(body(solid), slab(-2.2, 2.2, 1.8), 0.25, 0.88);
      loft(solid.paint(GLASS), slab(-1.85, 1.1, 1.7), 0.88, roof, 1.42);
      prism(body(solid), roof, 1.42, 1.46);
      fittings(meshes, 2.2, 1.8, [-1.35, 1.35]);
    },
  },
  lorry: {
    lengthM: 10,
    widthM: 2.5,
    heightM: 3.6,
    model(meshes) {
      const { solid } = meshes;
      prism(solid.paint(hex(0xe8e6df)), slab(-5, 2.6, 2.5), 0.9, 3.6);
      prism(body(solid), slab(2.9, 5, 2.4), 0.4, 1.8);
      loft(solid.paint(GLASS), slab(2.9, 5, 2.4), 1.8, slab(2.9, 4.7, 2.3), 2.6);
      prism(body(solid), slab(2.9, 4.7, 2.3), 2.6, 2.9);
      fittings(meshes, 5, 2.4, [-3.8, -2.7, 3.7]);
    },
  },
  bus: {
    lengthM: 12,
    widthM: 2.5,
    heightM: 3.2,
    model(meshes) {
      const { solid } = meshes;
      const shell = slab(-6, 6, 2.5);
      loft(body(solid), shell, 0.3, shell, 1.4);
      loft(solid.paint(hex(0x8a8a70), Material.lamp), shell, 1.4, shell, 2.5);
      prism(body(solid), shell, 2.5, 3);
      prism(solid.paint(WHITE), slab(-4, 1, 1.6), 3, 3.25);
      fittings(meshes, 6, 2.5, [-3.4, 3.6]);
    },
  },
  tram: {
    lengthM: 28,
    widthM: 2.4,
    heightM: 3.4,
    model(meshes) {
      const { solid } = meshes;
      for (const middle of [-9.4, 0, 9.4]) {
        const shell = slab(middle - 4.6, middle + 4.6, 2.4);
        loft(body(solid), shell, 0.2, shell, 1.2);
        loft(solid.paint(hex(0x8a8a70), Material.lamp), shell, 1.2, shell, 2.6);
        prism(body(solid), shell, 2.6, 3.1);
      }
      prism(solid.paint(INK), slab(-1, 1, 1.2), 3.1, 3.6);
      fittings(meshes, 14, 2.4, []);
    },
  },
  bicycle: {
    lengthM: 1.8,
    widthM: 0.7,
    heightM: 2,
    model({ solid, light }) {
      prism(solid.paint(INK), slab(-0.9, 0.9, 0.12), 0, 0.7);
      person(solid, 0.25);
      pool(light.paint(faded(LAMPLIGHT, 90)), facingEast(2.5), 4, 2);
    },
  },
};

export const CARRIAGE_M = 20;

export const carriage: Model = ({ solid }) => {
  const shell = slab(0.4 - CARRIAGE_M / 2, CARRIAGE_M / 2 - 0.4, 2.8);
  prism(solid.paint(INK), slab(-CARRIAGE_M / 2, CARRIAGE_M / 2, 2), 0, 3);
  loft(body(solid), shell, 0.5, shell, 1.8);
  loft(solid.paint(hex(0x8a8a70), Material.lamp), shell, 1.8, shell, 2.8);
  prism(body(solid), shell, 2.8, 3.3);
  prism(solid.paint(hex(0xe8e6df)), slab(-8.8, 8.8, 1.5), 3.3, 3.6);
};

/** Any vehicle from afar: a unit block that is as bright by night as by day. */
export const speck: Model = ({ solid }) => prism(body(solid), slab(-0.5, 0.5, 1), 0, 1);

export const brakeLights: Model = ({ solid }) =>
  prism(solid.paint(hex(0xff2a1f), Material.glowing), slab(-0.1, 0.14, 1), 0.7, 0.98);
