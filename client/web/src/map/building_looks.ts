// What tells one use of a building from another.
import { beside, type Pose } from "../base/geometry";
import type { Some } from "../base/luck";
import type { BuildingKind } from "../generated/protocol";
import { type Colour, Material, type Mesh } from "../gl/mesh";
import { lathe, post, prism, rectangle } from "../gl/solids";
import { CONCRETE, GLASS, hex, hexes, STEEL, WHITE } from "./palette";

/** Adds to a roof, at a pose well inside it that has `roomM` to the nearest edge. */
type Ornament = (mesh: Mesh, pose: Pose, topM: number, roomM: number) => void;

export interface Look {
  /** Its colour in a legend. */
  key: Colour;
  walls: Some<Colour>;
  roofs: Some<Colour>;
  facade: Material;
  storeyM: number;
  pitched?: true;
  /** A band above the ground floor, such as an awning. */
  bands?: Some<Colour>;
  ornament?: Ornament;
}

const chimney: Ornament = (mesh, pose, topM, roomM) =>
  post(mesh.paint(hex(0x9a7565)), beside(pose, roomM / 2, 0.8), 0.48, topM - 2, topM + 0.7);

export const plant: Ornament = (mesh, pose, topM, roomM) => {
  prism(mesh.paint(CONCRETE), rectangle(pose, roomM * 0.8, roomM * 0.5), topM, topM + 1.8);
};

const works: Ornament = (mesh, pose, topM, roomM) => {
  for (const side of [-0.45, 0, 0.45]) {
    const skylight = { ...pose, at: beside(pose, 0, side * roomM) };
    prism(
      mesh.paint(hex(0xb9d0da)),
      rectangle(skylight, roomM * 1.2, roomM * 0.16),
      topM,
      topM + 0.7,
    );
  }
  const stack = beside(pose, roomM * 0.75, 0);
  post(mesh.paint(hex(0xa9604c)), stack, 0.9, topM, topM + 8);
  post(mesh.paint(WHITE), stack, 0.95, topM + 8, topM + 9);
};

const silo: Ornament = (mesh, pose, topM, roomM) =>
  lathe(
    mesh.paint(hex(0xd5d8d8)),
    beside(pose, 0, roomM),
    [
      [2.2, 0],
      [2.2, topM + 2],
      [1.5, topM + 3.3],
      [0, topM + 3.8],
    ],
    10,
  );

const tower =
  (cap: Colour): Ornament =>
  (mesh, pose, topM, roomM) => {
    const sideM = Math.min(4.5, roomM);
    prism(mesh.paint(hex(0xf1e9d6)), rectangle(pose, sideM, sideM), topM - 2, topM + sideM * 0.8);
    lathe(
      mesh.paint(cap),
      pose.at,
      [
        [sideM * 0.7, topM + sideM * 0.8],
        [sideM * 0.4, topM + sideM * 1.4],
        [0, topM + sideM * 2],
      ],
      8,
    );
  };

const cross: Ornament = (mesh, pose, topM, roomM) => {
  const armM = Math.min(10, roomM * 1.3);
  mesh.paint(hex(0x1d8fd6), Material.lamp);
  prism(mesh, rectangle(pose, armM, armM / 3), topM, topM + 0.3);
  prism(mesh, rectangle(pose, armM / 3, armM), topM, topM + 0.3);
};

const crane: Ornament = (mesh, pose, topM, roomM) => {
  hexes(0xc2503c, 0x2f6fb0, 0x3f9a8a).forEach((colour, i) => {
    const container = { ...pose, at: beside(pose, 0, (i - 1) * 2.7) };
    prism(mesh.paint(colour), rectangle(container, Math.min(12, roomM), 2.4), topM, topM + 2.5);
  });
  const mast = { at: beside(pose, roomM * 0.7, 0), headingDeg: pose.headingDeg + 70 };
  prism(mesh.paint(hex(0xf0b323)), rectangle(mast, 1.3, 1.3), topM, topM + 16);
  prism(mesh, rectangle({ ...mast, at: beside(mast, 6, 0) }, 24, 1), topM + 14, topM + 15);
  prism(mesh.paint(GLASS), rectangle(mast, 2.2, 2.2), topM + 11.5, topM + 13.5);
};

const { plain, windows, glazing, shopfront } = Material;

/** For a kind that has a model of its own. */
const modelled = (key: number, storeyM: number): Look => ({
  key: hex(key),
  facade: plain,
  storeyM,
  walls: [WHITE],
  roofs: [WHITE],
});

export const looks: Record<BuildingKind, Look> = {
  house: {
    key: hex(0xf3c9a5),
    facade: windows,
    storeyM: 2.9,
    pitched: true,
    ornament: chimney,
    walls: hexes(0xf6eedc, 0xf3e2bd, 0xf7f3ea, 0xeed9c4, 0xe3e6d8),
    roofs: hexes(0xc9744f, 0xbb6547, 0xd3875e, 0xa95f4a, 0xc47c5b),
  },
  apartments: {
    key: hex(0xc9785a),
    facade: windows,
    storeyM: 3,
    pitched: true,
    ornament: chimney,
    walls: hexes(0xf0dcb8, 0xecccb4, 0xf4ead8, 0xe5c8a0, 0xdfe0d6),
    roofs: hexes(0xa5624e, 0x94594b, 0xb26e54, 0x857573),
  },
  shop: {
    key: hex(0x35b0a6),
    facade: shopfront,
    storeyM: 3.6,
    ornament: plant,
    walls: hexes(0xf5efe2, 0xe9e2d2),
    roofs: hexes(0x86b8b0, 0x93bfb4),
    bands: hexes(0x1f9c92, 0xe0563f, 0xf0b323),
  },
  office: {
    key: hex(0x4677cc),
    facade: glazing,
    storeyM: 3.5,
    ornament: plant,
    walls: hexes(0xcfdbe6, 0xb9cbdc, 0xe2e6e8),
    roofs: hexes(0x8fa5c0, 0x9cafc6),
  },
  industry: {
    key: hex(0x6f6590),
    facade: plain,
    storeyM: 5,
    ornament: works,
    walls: hexes(0xc2c0c4, 0xb5b9c0, 0xc8bcae),
    roofs: hexes(0x8f8d9e, 0x9b9aa6),
    bands: [STEEL],
  },
  farm: {
    key: hex(0x9a9440),
    facade: plain,
    storeyM: 4,
    pitched: true,
    ornament: silo,
    walls: hexes(0xa9503f, 0xb35f45),
    roofs: hexes(0x8d8a70, 0x7d7f72),
  },
  school: {
    key: hex(0xf5d24a),
    facade: glazing,
    storeyM: 3.6,
    pitched: true,
    ornament: tower(STEEL),
    walls: hexes(0xd49470),
    roofs: hexes(0xe2b955),
  },
  civic: {
    key: hex(0xc277b4),
    facade: windows,
    storeyM: 4.4,
    pitched: true,
    ornament: tower(hex(0x5fa08c)),
    walls: hexes(0xf1e9d6),
    roofs: hexes(0x77879b, 0x708094),
  },
  shed: {
    key: hex(0xb9b3a4),
    facade: plain,
    storeyM: 2.5,
    walls: hexes(0xcdc2ab, 0xbfb39e),
    roofs: hexes(0xa39e94, 0x989690),
  },
  clinic: {
    key: WHITE,
    facade: glazing,
    storeyM: 3.5,
    ornament: cross,
    walls: hexes(0xfbfbf8),
    roofs: hexes(0xe9eeee),
    bands: hexes(0x1d8fd6),
  },
  port: {
    key: hex(0x24466b),
    facade: plain,
    storeyM: 5,
    ornament: crane,
    walls: hexes(0x6f8fae),
    roofs: hexes(0xaab4ba),
    bands: [WHITE],
  },
  gateway: {
    key: hex(0xe8b820),
    facade: plain,
    storeyM: 7,
    walls: hexes(0xe8b820),
    roofs: hexes(0xe8b820),
    bands: [WHITE],
  },
  park: modelled(0x7fc060, 0),
  university: modelled(0xb5852b, 6),
  hospital: modelled(0xc22f45, 5),
  harbour: modelled(0x1f6fa8, 10),
  depot: modelled(0xd9722b, 8),
  station: modelled(0x8a3b2a, 7),
};
