// The map's small pictures, painted once into one atlas. Each faces east.
import type { IconLayerProps } from "@deck.gl/layers";
import { memoLast } from "../base/memo";
import { type Colour, css, INK, MOVING, ROAD_PAINT, STOPPED, WHITE } from "./palette";

const WIDTH = 128;
const HEIGHT = 64;
/** Keeps neighbours from bleeding into each other when drawn small. */
const GUTTER = 64;

type Pen = CanvasRenderingContext2D;

export function newPen(width: number, height: number): Pen {
  const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!pen) throw new Error("no 2D canvas");
  return pen;
}

function box(pen: Pen, colour: Colour, insetX: number, insetY: number, radius: number): void {
  pen.fillStyle = css(colour);
  pen.beginPath();
  pen.roundRect(insetX, insetY, WIDTH - 2 * insetX, HEIGHT - 2 * insetY, radius);
  pen.fill();
}

function fill(pen: Pen, colour: Colour, svgPath: string): void {
  pen.fillStyle = css(colour);
  pen.fill(new Path2D(svgPath));
}

/** A car from afar, where windows would only muddy its colour. */
function pill(pen: Pen, colour: Colour): void {
  box(pen, INK, 2, 2, 22);
  box(pen, colour, 8, 8, 17);
}

function car(pen: Pen, colour: Colour): void {
  pill(pen, colour);
  fill(pen, INK, "M78 17 93 13q7 19 0 38L78 47z M34 18 26 15q-4 17 0 34l8-3z");
}

function signal(pen: Pen): void {
  box(pen, WHITE, 1, 3, 22);
  box(pen, INK, 6, 8, 18);
  ["#ff5f52", "#ffc93c", "#4fd68b"].forEach((colour, i) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(98 - i * 34, HEIGHT / 2, 14, 0, 2 * Math.PI);
    pen.fill();
  });
}

const painters: Record<string, (pen: Pen) => void> = {
  "moving-car": (pen) => car(pen, MOVING),
  "stopped-car": (pen) => car(pen, STOPPED),
  "moving-pill": (pen) => pill(pen, MOVING),
  "stopped-pill": (pen) => pill(pen, STOPPED),
  arrow: (pen) => fill(pen, ROAD_PAINT, "M8 26h66V10l48 22-48 22V38H8z"),
  signal,
};

/** The props of an icon layer that draws sprites, sized by their height in metres. */
export const sprites = memoLast(() => {
  const entries = Object.entries(painters);
  const pen = newPen(WIDTH, entries.length * (HEIGHT + GUTTER));
  const iconMapping: IconLayerProps["iconMapping"] = {};
  entries.forEach(([name, paint], i) => {
    const y = i * (HEIGHT + GUTTER);
    iconMapping[name] = { x: 0, y, width: WIDTH, height: HEIGHT };
    pen.setTransform(1, 0, 0, 1, 0, y);
    paint(pen);
  });
  return { iconAtlas: pen.canvas, iconMapping, sizeUnits: "meters" as const };
});
