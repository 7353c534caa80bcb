// Badges and labels for writing over the map, in CSS pixels.
import { between, distance, headingDeg } from "../base/geometry";
import { type IconName, strokes } from "../base/icons";
import type { Point } from "../generated/protocol";
import type { Colour } from "../gl/mesh";
import { css, faded, INK, WHITE } from "./palette";

export type Pen = CanvasRenderingContext2D;

export const font = (sizePx: number, weight = 600): string =>
  `${weight} ${sizePx}px system-ui, sans-serif`;

/** Strokes the current path with an edge, so that it shows on any ground. */
export function casedStroke(pen: Pen, colour: Colour, widthPx: number, edge = INK): void {
  pen.strokeStyle = css(faded(edge, 170));
  pen.lineWidth = widthPx + 3;
  pen.stroke();
  pen.strokeStyle = css(colour);
  pen.lineWidth = widthPx;
  pen.stroke();
}

const SHORTEST_ARROW_PX = 26;

/** A bowed line with a head half way along; nothing between places that are close together. */
export function arrow(pen: Pen, from: Point, to: Point, colour: Colour, widthPx: number): void {
  if (distance(from, to) < SHORTEST_ARROW_PX) return;
  const [x, y] = between(from, to, 0.5);
  const bow: Point = [x + (to[1] - from[1]) * 0.2, y - (to[0] - from[0]) * 0.2];
  pen.beginPath();
  pen.moveTo(...from);
  pen.quadraticCurveTo(...bow, ...to);
  casedStroke(pen, colour, widthPx);
  pen.save();
  pen.setLineDash([]);
  pen.translate(...between([x, y], bow, 0.5));
  pen.rotate((headingDeg(from, to) * Math.PI) / 180);
  const head = new Path2D("M10 0L-8-9-4 0-8 9z");
  Object.assign(pen, { fillStyle: css(colour), strokeStyle: css(INK), lineWidth: 1.5 });
  pen.fill(head);
  pen.stroke(head);
  pen.restore();
}

/** Adds a rectangle with round corners to the current path. Safari has `roundRect` only from 16. */
export function roundedBox(
  pen: Pen,
  left: number,
  top: number,
  width: number,
  height: number,
  radius: number,
): void {
  const [right, bottom] = [left + width, top + height];
  pen.moveTo(left + width / 2, top);
  pen.arcTo(right, top, right, bottom, radius);
  pen.arcTo(right, bottom, left, bottom, radius);
  pen.arcTo(left, bottom, left, top, radius);
  pen.arcTo(left, top, right, top, radius);
  pen.closePath();
}

export function drawIcon(
  pen: Pen,
  [x, y]: Point,
  name: IconName,
  sizePx: number,
  colour: Colour,
): void {
  pen.save();
  pen.translate(x - sizePx / 2, y - sizePx / 2);
  pen.scale(sizePx / 24, sizePx / 24);
  Object.assign(pen, {
    strokeStyle: css(colour),
    lineWidth: 2.3,
    lineCap: "round",
    lineJoin: "round",
  });
  pen.stroke(new Path2D(strokes[name]));
  pen.restore();
}

/** A disc with an icon or a few characters in it. */
export function badge(
  pen: Pen,
  at: Point,
  radiusPx: number,
  colour: Colour,
  face: { icon: IconName } | { text: string },
): void {
  pen.beginPath();
  pen.arc(...at, radiusPx, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: css(colour), strokeStyle: css(INK), lineWidth: 2 });
  pen.fill();
  pen.stroke();
  if ("icon" in face) {
    drawIcon(pen, at, face.icon, radiusPx * 1.3, INK);
    return;
  }
  Object.assign(pen, {
    font: font(radiusPx * 1.1, 700),
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: css(INK),
  });
  pen.fillText(face.text, at[0], at[1] + 1);
}

export function haloText(pen: Pen, [x, y]: Point, text: string, sizePx: number): void {
  Object.assign(pen, {
    font: font(sizePx, 700),
    textAlign: "center",
    textBaseline: "middle",
    lineJoin: "round",
  });
  Object.assign(pen, {
    strokeStyle: css(faded(INK, 220)),
    lineWidth: sizePx / 3.5,
    fillStyle: css(WHITE),
  });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

const LABEL_MOST_PX = 200;

/** One line on a rounded plate. `at` is the middle of its left end, or of it all if `centred`. */
export function label(pen: Pen, at: Point, text: string, colour: Colour, centred = false): void {
  Object.assign(pen, {
    font: font(12),
    textAlign: "left",
    textBaseline: "middle",
    direction: "ltr",
  });
  const widthPx = Math.min(LABEL_MOST_PX, pen.measureText(text).width);
  const left = centred ? at[0] - widthPx / 2 - 7 : at[0];
  pen.beginPath();
  roundedBox(pen, left, at[1] - 10, widthPx + 14, 20, 10);
  Object.assign(pen, { fillStyle: css(colour), strokeStyle: css(INK), lineWidth: 1.5 });
  pen.fill();
  pen.stroke();
  pen.save();
  pen.clip();
  pen.fillStyle = css(INK);
  pen.fillText(text, left + 7, at[1] + 1, LABEL_MOST_PX);
  pen.restore();
}
