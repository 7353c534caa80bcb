// Quiet land, slate roads and pastel roofs leave the strong colours to what moves or is chosen.
// Colours that must be told apart also differ in lightness.
import type { AreaKind, BuildingKind, LaneKind, RoadKind } from "../generated/protocol";

export type Colour = readonly [red: number, green: number, blue: number, alpha: number];

function hex(rgb: number, alpha = 255): Colour {
  return [rgb >> 16, (rgb >> 8) & 255, rgb & 255, alpha];
}

export function css([red, green, blue, alpha]: Colour): string {
  return `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
}

export function shade([red, green, blue, alpha]: Colour, brightness: number): Colour {
  return [red * brightness, green * brightness, blue * brightness, alpha];
}

export const LAND = hex(0xe6e7d5);
export const INK = hex(0x1f2d38);
export const WHITE = hex(0xffffff);
export const SHADOW = hex(0x2c3848, 52);
export const PAVEMENT = hex(0xf8f6ee);
export const PARAPET = hex(0x2f3944);
export const ROAD_PAINT = hex(0xffffff, 215);
export const ASPHALT = hex(0x747e8a);
export const KERB = hex(0xb9b8b0);
export const FOOTPATH = hex(0xd2c6a8);
export const TUNNEL = hex(0x5c6879, 60);
export const BUS = hex(0x1f6fd0);
export const WALKER = hex(0x9c2f8f);
export const GO = hex(0x2fdc7a);
export const MOVING = hex(0xffdd47);
export const STOPPED = hex(0xe8382f);

export const areaColours: Record<AreaKind, Colour> = {
  field: hex(0xe4dfb4),
  forest: hex(0xa3c596),
  park: hex(0xc4dca8),
  water: hex(0x93c5dc),
  island: LAND,
};

export const roadColours: Record<RoadKind, Colour> = {
  motorway: hex(0x46536b),
  trunk: hex(0x505d72),
  primary: hex(0x5c6879),
  secondary: hex(0x6b7685),
  tertiary: hex(0x7c8693),
  street: hex(0x939ba5),
  living_street: hex(0xb3b0aa),
};

/** The lanes that differ from the asphalt or pavement under them. */
export const laneColours: Partial<Record<LaneKind, Colour>> = {
  bus: hex(0x9c6b66),
  cycle: hex(0x62988a),
  parking: hex(0x8f97a1),
  median: hex(0xb4cf9a),
  verge: hex(0xc9dbae),
};

export const buildingColours: Record<BuildingKind, Colour> = {
  house: hex(0xecc0a4),
  apartments: hex(0xd89c85),
  shop: hex(0x62b5b0),
  office: hex(0x7c9fd4),
  industry: hex(0xa69fb8),
  farm: hex(0xaaa35e),
  school: hex(0xedc463),
  civic: hex(0xc391b7),
  shed: hex(0xcfc8b8),
  clinic: hex(0xf2f4f5),
  port: hex(0x7f9bb3),
  park: hex(0xa9d18e),
};

export const markColours = {
  hover: hex(0x1f2d38),
  chosen: hex(0x1273e6),
  danger: hex(0xf0641e),
};
