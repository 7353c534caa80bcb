// Soft greens, slate roads, pale walls and tiled roofs leave the strong colours to what moves or
// is chosen. Colours that must be told apart also differ in lightness.
import { clamp } from "../base/geometry";
import type { Some } from "../base/luck";
import type { AreaKind, LaneKind, RoadKind, Zone } from "../generated/protocol";
import type { Colour } from "../gl/mesh";

export function hex(rgb: number, alpha = 255): Colour {
  return [rgb >> 16, (rgb >> 8) & 255, rgb & 255, alpha];
}

export const hexes = (first: number, ...rest: number[]): Some<Colour> => [
  hex(first),
  ...rest.map((rgb) => hex(rgb)),
];

export function css([red, green, blue, alpha]: Colour): string {
  return `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
}

export function shade([red, green, blue, alpha]: Colour, brightness: number): Colour {
  return [red * brightness, green * brightness, blue * brightness, alpha];
}

export const faded = ([red, green, blue]: Colour, alpha: number): Colour => [
  red,
  green,
  blue,
  alpha,
];

export function mix(a: Colour, b: Colour, share: number): Colour {
  const blend = (i: 0 | 1 | 2 | 3): number => Math.round(a[i] + (b[i] - a[i]) * share);
  return [blend(0), blend(1), blend(2), blend(3)];
}

/** The colour a share of the way through some evenly spaced ones. */
export function along(stops: Some<Colour>, share: number): Colour {
  const place = clamp(share, 0, 1) * (stops.length - 1);
  const from = stops[Math.floor(place)] ?? stops[0];
  return mix(from, stops[Math.ceil(place)] ?? from, place % 1);
}

export const LAND = hex(0xb4c996);
export const SAND = hex(0xe6dcb8);
export const SHALLOWS = hex(0x84bfd0);
export const YARD = hex(0xcfcdb6);
export const INK = hex(0x1f2d38);
export const WHITE = hex(0xffffff);
export const PAVEMENT = hex(0xdfdacd);
export const PAVING = hex(0xe0d3c3);
export const CONCRETE = hex(0xc4c1b8);
export const STEEL = hex(0x4b545e);
export const GLASS = hex(0x2c3d4d);
export const BARK = hex(0x6b5442);
export const ROAD_PAINT = hex(0xeeeee8);
/** The greatest `wear` of a road or a building, and what it turns parks and roads to. */
export const WORST_WEAR = 3;
export const BARE_EARTH = hex(0xa8976a);
export const POTHOLE = hex(0x3d3a36);
export const ASPHALT = hex(0x666d77);
export const KERB = hex(0xa9a69e);
export const FOOTPATH = hex(0xe8dcba);
export const TUNNEL = hex(0x7d8a8c);
export const LAMPLIGHT = hex(0xffd28a);
export const SKYGLOW = hex(0xffa030, 95);
export const BUS = hex(0x1f6fd0);
export const TRAIN = hex(0xc8372d);
export const RAILWAY = hex(0x4d4f57);
export const BALLAST = hex(0xa39c90);
export const RAIL = hex(0x33363b);
export const GO = hex(0x3dffb0);
export const MOVING = hex(0xffe36b);
export const STOPPED = hex(0xd92626);

export const CROPS = hexes(0xdbd08f, 0xcfcf8a, 0xc2cb84, 0xd9c48c);
export const LEAVES = hexes(0x6f9e55, 0x7faa58, 0x5f9153, 0x8fb25e, 0x6a9a60);
export const NEEDLES = hexes(0x447552, 0x4e7f55, 0x3f6d50);
export const CAR_PAINTS = hexes(
  0xf4f4f0,
  0xf4f4f0,
  0xc9ced4,
  0x39424e,
  0xcf4036,
  0x3476c4,
  0xf0bd3c,
  0x3f9a8a,
  0xe2803a,
);
export const CLOTHES = hexes(0xd6455d, 0x2f6fd0, 0xf0b323, 0x7a4bb5, 0x1e9a82, 0xee7633);

export const areaColours: Record<AreaKind, Colour> = {
  field: CROPS[0],
  forest: hex(0x7da068),
  park: hex(0xa2c67e),
  water: hex(0x5fa3c4),
  island: LAND,
  square: PAVING,
  car_park: hex(0x8d929a),
};

/** Of public roads from afar, and of other ways from anywhere. */
export const roadColours: Record<RoadKind, Colour> = {
  motorway: hex(0x434b5a),
  trunk: hex(0x4b5361),
  primary: hex(0x555d69),
  secondary: hex(0x5e6671),
  tertiary: ASPHALT,
  street: hex(0x777e86),
  living_street: hex(0x8f9193),
  busway: hex(0xa3625a),
  service: hex(0x989b9c),
  pedestrian: PAVING,
  track: hex(0xa48f62),
  cycleway: hex(0x569684),
  path: hex(0xcdb685),
  footway: FOOTPATH,
  steps: hex(0xd3bfa4),
  ferry: hex(0xe4f1f7),
};

export const laneColours: Record<LaneKind, Colour> = {
  traffic: ASPHALT,
  bus: hex(0xa3625a),
  cycle: hex(0x569684),
  sidewalk: PAVEMENT,
  kerb: KERB,
  line: ROAD_PAINT,
  parking: hex(0x7f858d),
  median: hex(0x9dbd7b),
  verge: hex(0xa9c585),
  shoulder: hex(0x9a9c9e),
};

export const ACCENT = hex(0xffdd47);
export const TROUBLE = hex(0xff9a52);
export const ILL = hex(0xa64dff);
export const SOCIABLE = hex(0xd8ff2e);
/** For what a lens has no value for. */
export const BLANK = hex(0xb9bcb8);
/** From good to bad. */
export const ALARM = hexes(0x2166ac, 0x6fb1d6, 0xf6f0d0, 0xf59b42, 0xb8321a);

const DISTRICT_HUES = hexes(
  0x3d8fe0,
  0xe0609a,
  0xf0a030,
  0x8f6fe0,
  0x20b2a6,
  0xd9583b,
  0xc9c23a,
  0x6cc8f0,
  0xa8794e,
);

/** Four shades of each, for a town may have 36. */
const DISTRICTS = [0, 0.55, -0.4, -0.65].flatMap((light) =>
  DISTRICT_HUES.map((hue) => mix(hue, light < 0 ? INK : WHITE, Math.abs(light))),
);

export const districtColour = (id: number): Colour =>
  DISTRICTS[(id - 1) % DISTRICTS.length] ?? WHITE;

const GOODS = hexes(0xffd23f, 0x6cc8f0, 0xf08ac0, 0x7be0a8, 0xff9a52, 0xc0a4ff, 0xf4efe4);

/** The goods of one chain are neighbours in the rules, and so differ. */
export const goodColour = (id: number): Colour => GOODS[(id - 1) % GOODS.length] ?? WHITE;

export const zoneColours: Record<Zone, Colour> = {
  none: WHITE,
  homes: hex(0x2fae66),
  commerce: hex(0x3f8ff0),
  industry: hex(0xffc933),
  farms: hex(0xa5683a),
};

export const markColours = {
  hover: WHITE,
  chosen: hex(0x4cc3ff),
  danger: TROUBLE,
};
