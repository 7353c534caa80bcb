/** A number from 0 up to 1 that depends only on two integers, so that looks stay the same. */
export function luck(a: number, b = 0): number {
  let hash = Math.imul(a, 0x9e3779b1) ^ Math.imul(b + 1, 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  hash = Math.imul(hash ^ (hash >>> 13), 0x297a2d39);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

export type Some<T> = readonly [T, ...T[]];

export function oneOf<T>(items: Some<T>, a: number, b = 0): T {
  return items[Math.floor(luck(a, b) * items.length)] ?? items[0];
}
