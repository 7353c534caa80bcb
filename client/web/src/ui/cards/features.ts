// What a face looks like. Each inherited feature adds up several bits of the genome, and a child
// has each bit from one parent, so its features lie about midway between theirs.
import { smoothstep } from "../../base/geometry";
import { luck, oneOf } from "../../base/luck";
import type { Eyes, Hair } from "../../generated/protocol";
import type { Colour } from "../../gl/mesh";
import { along, CLOTHES, hex, hexes, mix } from "../../map/palette";

const SKINS = hexes(0xffe3d0, 0xf6cfae, 0xe2ae84, 0xc08a5c, 0x96603c, 0x6b432b);
const GREY = hex(0xdcdcdc);
const hairs: Record<Hair, Colour> = {
  red: hex(0xb5522a),
  blond: hex(0xdcb75e),
  brown: hex(0x6a4428),
  black: hex(0x2a2326),
};
const irises: Record<Eyes, Colour> = {
  blue: hex(0x4a8fd0),
  green: hex(0x4b9463),
  hazel: hex(0x94803a),
  brown: hex(0x5a371f),
};

export interface Features {
  female: boolean;
  age: number;
  skin: Colour;
  hair: Colour;
  iris: Colour;
  clothes: Colour;
  /** Inherited, each from -1 to 1. */
  width: number;
  jaw: number;
  nose: number;
  eyeGap: number;
  lips: number;
  brows: number;
  curl: number;
  ears: number;
  /** From -1, miserable, to 1. */
  mood: number;
  /** Their own taste, each from 0 to 1. */
  cut: number;
  beard: number;
  sight: number;
}

/** Reads a card line's `face`. */
export function featuresOf(face: string): Features {
  const [sex, years, eyes, hair, , happiness, digits = ""] = face.split(" ");
  const genome = (digits.match(/../g) ?? []).map((byte) => parseInt(byte, 16));
  const dose = (mask: number, first: number, count = 8): number =>
    (2 * genome.slice(first, first + count).filter((byte) => byte & mask).length) / count - 1;
  const trait = (mask: number, first: number): number => Math.tanh(2 * dose(mask, first));
  const seed = genome.reduce((hash, byte) => (hash * 31 + byte) | 0, 0);
  const age = Number(years);
  return {
    female: sex === "female",
    age,
    // The top bits also darken the eyes and the hair.
    skin: along(SKINS, 0.42 + 0.75 * dose(0x80, 0, 16) + 0.45 * dose(0x40, 0, 16)),
    hair: mix(hairs[hair as Hair], GREY, smoothstep(42, 78, age)),
    iris: irises[eyes as Eyes],
    clothes: oneOf(CLOTHES, seed),
    width: trait(0x20, 0),
    jaw: trait(0x20, 8),
    nose: trait(0x10, 0),
    eyeGap: trait(0x10, 8),
    lips: trait(0x08, 0),
    brows: trait(0x08, 8),
    curl: trait(0x04, 0),
    ears: trait(0x04, 8),
    mood: 2 * smoothstep(70, 180, Number(happiness)) - 1,
    cut: luck(seed, 1),
    beard: luck(seed, 2),
    sight: luck(seed, 3),
  };
}
