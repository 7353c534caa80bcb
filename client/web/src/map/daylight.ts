// The light at each time of day. Night is a bright blue dusk, so that one can still build.
import { smoothstep } from "../base/geometry";
import type { Point3 } from "../gl/mesh";
import type { Lighting } from "../gl/painter";

const SUNRISE_H = 5;
const SUNSET_H = 20.5;

const NIGHT = {
  skylight: [0.28, 0.35, 0.52],
  sunlight: [0.1, 0.13, 0.17],
  haze: [0.1, 0.14, 0.25],
} as const;
const GOLDEN = {
  skylight: [0.69, 0.69, 0.75],
  sunlight: [0.38, 0.33, 0.19],
  haze: [0.96, 0.85, 0.76],
} as const;
const NOON = {
  skylight: [0.71, 0.73, 0.78],
  sunlight: [0.29, 0.27, 0.22],
  haze: [0.84, 0.9, 0.94],
} as const;

function mix(a: Point3, b: Point3, t: number): Point3 {
  return [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t];
}

export function lightingAt(minute: number): Lighting {
  const hour = minute / 60;
  const sinceTwilightH = Math.min(hour - SUNRISE_H, SUNSET_H - hour);
  const day = smoothstep(-0.9, 0.6, sinceTwilightH);
  const high = smoothstep(0.3, 2.6, sinceTwilightH);
  const colour = (part: keyof typeof NOON): Point3 =>
    mix(NIGHT[part], mix(GOLDEN[part], NOON[part], high), day);

  // The sun stays high enough that shadows do not bury the streets.
  const arc = (Math.PI * (hour - SUNRISE_H)) / (SUNSET_H - SUNRISE_H);
  const elevation = 0.55 + 0.4 * Math.max(0, Math.sin(arc));
  const level = Math.cos(elevation);
  return {
    sun: [Math.cos(arc) * level, -Math.sin(arc) * level, Math.sin(elevation)],
    sunlight: colour("sunlight"),
    skylight: colour("skylight"),
    haze: colour("haze"),
    night: 1 - smoothstep(-0.4, 0.7, sinceTwilightH),
    shadow: 0.27 * smoothstep(-0.2, 0.7, sinceTwilightH),
    awake: 0.2 + 0.4 * smoothstep(1, 5, Math.abs(((hour + 9) % 24) - 12)),
  };
}
