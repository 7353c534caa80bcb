// The map's small pictures, painted once into one atlas. Each faces east.
import type { IconLayerProps } from "@deck.gl/layers";
import { memoLast } from "../base/memo";
import { type VehicleKind, VehicleKindNames } from "../generated/protocol";
import { BUS, type Colour, css, INK, MOVING, ROAD_PAINT, STOPPED, WHITE } from "./palette";

const HEIGHT = 64;
/** Keeps neighbours from bleeding into each other when drawn small. */
const GUTTER = 64;

/** Length over width. */
export const vehicleAspects: Record<VehicleKind, number> = {
  car: 2.375,
  lorry: 4,
  bus: 4.625,
  bicycle: 2,
};

type Pen = CanvasRenderingContext2D;

export function newPen(width: number, height: number): Pen {
  const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!pen) throw new Error("no 2D canvas");
  return pen;
}

function box(
  pen: Pen,
  colour: Colour,
  left: number,
  right: number,
  inset: number,
  radius: number,
): void {
  pen.fillStyle = css(colour);
  pen.beginPath();
  pen.roundRect(left + inset, inset, right - left - 2 * inset, HEIGHT - 2 * inset, radius);
  pen.fill();
}

function edgedBox(pen: Pen, colour: Colour, left: number, right: number, radius: number): void {
  box(pen, INK, left, right, 2, radius);
  box(pen, colour, left, right, 8, radius - 5);
}

function fill(pen: Pen, colour: Colour, svgPath: string): void {
  pen.fillStyle = css(colour);
  pen.fill(new Path2D(svgPath));
}

/** A car from afar, where windows would only muddy its colour. */
function pill(pen: Pen, colour: Colour): void {
  edgedBox(pen, colour, 0, 152, 22);
}

const bodies: Record<VehicleKind, (pen: Pen, colour: Colour) => void> = {
  car(pen, colour) {
    pill(pen, colour);
    fill(pen, INK, "M94 17 110 13q7 19 0 38L94 47z M40 18 31 15q-4 17 0 34l9-3z");
  },
  lorry(pen, colour) {
    edgedBox(pen, colour, 190, 256, 15);
    edgedBox(pen, WHITE, 0, 196, 7);
    fill(pen, INK, "M230 13h10v38h-10z");
  },
  bus(pen, colour) {
    edgedBox(pen, BUS, 0, 296, 14);
    box(pen, colour, 20, 250, 22, 6);
    fill(pen, WHITE, "M268 12h12v40h-12z");
  },
  bicycle(pen, colour) {
    box(pen, INK, -22, 150, 24, 8);
    edgedBox(pen, colour, 28, 92, 30);
  },
};

function signals(pen: Pen): void {
  box(pen, WHITE, 0, 128, 2, 22);
  box(pen, INK, 0, 128, 7, 18);
  ["#ff5f52", "#ffc93c", "#4fd68b"].forEach((colour, i) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(98 - i * 34, HEIGHT / 2, 14, 0, 2 * Math.PI);
    pen.fill();
  });
}

function stopSign(pen: Pen): void {
  fill(pen, WHITE, "M19 1h26l18 18v26L45 63H19L1 45V19z");
  fill(pen, STOPPED, "M22 7h20l15 15v20L42 57H22L7 42V22z");
}

function busStop(pen: Pen): void {
  box(pen, WHITE, 0, HEIGHT, 1, 16);
  box(pen, BUS, 0, HEIGHT, 5, 12);
  fill(pen, WHITE, "M18 14h28v37h-7v-5H25v5h-7z");
  fill(pen, BUS, "M22 19h20v13H22z M22 37h5v4h-5z M37 37h5v4h-5z");
}

type Picture = [name: string, aspect: number, paint: (pen: Pen) => void];

const pictures: Picture[] = [
  ...Object.entries({ moving: MOVING, stopped: STOPPED }).flatMap(([state, colour]): Picture[] => [
    [`${state}-pill`, vehicleAspects.car, (pen) => pill(pen, colour)],
    ...VehicleKindNames.map((kind): Picture => [
      `${state}-${kind}`,
      vehicleAspects[kind],
      (pen) => bodies[kind](pen, colour),
    ]),
  ]),
  ["arrow", 2, (pen) => fill(pen, ROAD_PAINT, "M8 26h66V10l48 22-48 22V38H8z")],
  ["signals", 2, signals],
  ["stop", 1, stopSign],
  ["bus-stop", 1, busStop],
];

/** The props of an icon layer that draws sprites, sized by their height in metres. */
export const sprites = memoLast(() => {
  const widest = Math.max(...pictures.map(([, aspect]) => aspect));
  const pen = newPen(widest * HEIGHT, pictures.length * (HEIGHT + GUTTER));
  const iconMapping: IconLayerProps["iconMapping"] = {};
  pictures.forEach(([name, aspect, paint], i) => {
    const y = i * (HEIGHT + GUTTER);
    iconMapping[name] = { x: 0, y, width: aspect * HEIGHT, height: HEIGHT };
    pen.setTransform(1, 0, 0, 1, 0, y);
    paint(pen);
  });
  return { iconAtlas: pen.canvas, iconMapping, sizeUnits: "meters" as const };
});
