// One vertex shader and one fragment shader, specialised for each pass by a #define.
import { Material, type Pass } from "./mesh";

export type Stage = Pass | "shadow";

const materials = Object.entries(Material)
  .map(([name, code]) => `#define ${name.toUpperCase()} ${code}`)
  .join("\n");

const vertex = `
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec4 normal;
layout(location = 4) in vec4 place;
layout(location = 5) in vec3 size;
layout(location = 6) in vec3 tint;
uniform mat4 fromEye;
uniform vec3 eye, sun, sunlight, skylight;
uniform float night;
out vec4 vColour;
out vec2 vUv;
out vec3 vWorld;
flat out int vMaterial;

void main() {
  mat2 turn = mat2(cos(place.w), sin(place.w), -sin(place.w), cos(place.w));
  vec3 at = position * size;
  at = vec3(turn * at.xy, at.z) + place.xyz;
  vMaterial = int(normal.w);
  vUv = uv;
  vWorld = at;

  vec3 paint = vMaterial == TINTED ? colour.rgb * tint : colour.rgb;
  vec3 facing = vec3(turn * normal.xy, normal.z) / 127.0;
  // Walls also get light from the ground, which keeps their shaded sides from turning muddy.
  float upright = 1.0 - smoothstep(0.0, 0.5, abs(facing.z));
  vec3 light = skylight * (0.9 + 0.1 * facing.z + 0.2 * upright + 0.05 * facing.x)
    + sunlight * (1.0 - 0.3 * upright) * min(1.15, max(0.0, dot(facing, sun)) / max(sun.z, 0.6));
#if defined(SOLID)
  // Traffic keeps some colour at night, so that it can still be followed.
  if (vMaterial == TINTED) light = mix(light, vec3(1.0), 0.6 * night);
  if (vMaterial == LAMP) light = mix(light, vec3(1.0), night);
  if (vMaterial == GLOWING) light = vec3(1.0);
#elif defined(LIGHT)
  light = vec3(night);
#elif defined(DECAL)
  light = mix(light, vec3(1.0), 0.6);
#endif
  vColour = vec4(paint * light, colour.a);

#if defined(SHADOW)
  at.xy -= sun.xy / sun.z * at.z;
#endif
#if defined(SOLID)
  gl_Position = fromEye * vec4(at - eye, 1.0);
#else
  gl_Position = fromEye * vec4(vec3(at.xy, 0.0) - eye, 1.0);
  #if defined(GROUND)
  gl_Position.z = (0.9 - position.z / 64.0) * gl_Position.w;
  #else
  // All shadows share one depth, so that where they overlap only the first is drawn.
  gl_Position.z = 0.0;
  #endif
#endif
}`;

const fragment = `
uniform vec3 haze, skylight;
uniform vec2 hazeRange;
uniform float night, shadow, awake;
in vec4 vColour;
in vec2 vUv;
in vec3 vWorld;
flat in int vMaterial;
out vec4 result;

float hash(vec2 p) {
  vec3 q = fract(p.xyx * 0.1031);
  q += dot(q, q.yzx + 33.33);
  return fract((q.x + q.y) * q.z);
}

float noise(vec2 p) {
  vec2 i = floor(p), f = smoothstep(0.0, 1.0, fract(p)), o = vec2(0.0, 1.0);
  return mix(mix(hash(i), hash(i + o.yx), f.x), mix(hash(i + o), hash(i + 1.0), f.x), f.y) - 0.5;
}

vec3 wall(vec3 paint, vec2 blur) {
  vec2 extent = vMaterial == WINDOWS ? vec2(0.2, 0.23) : vec2(0.45, 0.29);
  bool display = vMaterial == SHOPFRONT && vUv.y < 1.0;
  if (vMaterial == SHOPFRONT) extent = display ? vec2(0.43, 0.33) : vec2(0.24, 0.23);
  vec2 inside = clamp((extent - abs(fract(vUv) - 0.5)) / blur + 0.5, 0.0, 1.0);
  float far = smoothstep(0.35, 0.9, max(blur.x, blur.y));
  float pane = mix(inside.x * inside.y, 4.0 * extent.x * extent.y, far);
  float luck = hash(floor(vUv));
  float lit = night * mix(float(luck < awake || display), awake, far);
  vec3 glass = vec3(0.33, 0.45, 0.56) * skylight * (0.9 + 0.4 * fract(vUv.y) * (1.0 - far));
  vec3 lamp = vMaterial == GLAZING ? vec3(0.86, 0.88, 0.76) : vec3(1.0, 0.8, 0.42) + 0.2 * luck;
  return mix(paint, mix(glass, lamp, lit), pane);
}

void main() {
  float mist = smoothstep(hazeRange.x, hazeRange.y, 1.0 / gl_FragCoord.w);
  vec3 paint = vColour.rgb;
#if defined(SHADOW)
  result = vec4(0.1, 0.14, 0.3, shadow * (1.0 - mist));
#elif defined(LIGHT)
  float strength = max(0.0, 1.0 - dot(vUv, vUv));
  result = vec4(paint, vColour.a * strength * strength * (1.0 - mist));
#else
  #if defined(GROUND) && defined(RICH)
  float blur = fwidth(vWorld.x) + fwidth(vWorld.y);
  if (vMaterial == WATER) {
    float ripple = noise(vec2(vWorld.x * 0.1, vWorld.y * 0.5 + 2.0 * sin(vWorld.x * 0.05)));
    paint *= 1.0 + 0.05 * noise(vWorld.xy / 170.0) + 0.07 * ripple / (1.0 + blur);
  } else if (vMaterial == CROPS) {
    paint *= 1.0 + 0.05 * sin(dot(vWorld.xy, vUv)) * smoothstep(5.0, 1.0, blur);
  } else if (vMaterial == GRASS) {
    paint *= 1.0 + vec3(0.07, 0.045, 0.06)
      * (noise(vWorld.xy / 140.0) + 0.6 * noise(vWorld.yx / 17.0)) / (1.0 + 0.2 * blur);
  }
  #elif defined(SOLID)
  vec2 blur = fwidth(vUv) + 1e-4;
  if (vMaterial >= WINDOWS && vMaterial <= SHOPFRONT) {
    paint = wall(paint * (0.88 + 0.12 * min(1.0, vWorld.z / 5.0)), blur);
  }
  #endif
  result = vec4(mix(paint, haze, mist), vColour.a);
#endif
}`;

/** Without `rich`, the ground has no texture. */
export function shadersOf(stage: Stage, rich: boolean): [vertex: string, fragment: string] {
  const head = `#version 300 es
precision highp float;
#define ${stage.toUpperCase()}
${rich ? "#define RICH" : ""}
${materials}`;
  return [head + vertex, head + fragment];
}
