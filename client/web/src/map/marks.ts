// What is drawn over the town to point something out: the selection, and what a tool would do.
import { clamp, closed } from "../base/geometry";
import { circle, parallel, signedArea } from "../base/outlines";
import type { Point } from "../generated/protocol";
import type { Shape } from "./layer";
import { css, faded, INK, markColours, WHITE } from "./palette";
import type { Projection } from "./projection";
import { badge, casedStroke, type Pen, roundedBox } from "./signs";

type Pointer =
  | { form: "route"; points: Point[] }
  | { form: "handle"; at: Point }
  | { form: "tag"; at: Point; text: string };
/** Straight pieces, each from one point to the next but apart from the one before. */
interface Bands {
  form: "bands";
  points: Point[];
  widthM: number;
}
export type Mark = (Shape | Bands | Pointer) & { tone: keyof typeof markColours };

const isPointer = (mark: Mark): mark is Mark & Pointer =>
  mark.form === "handle" || mark.form === "tag" || mark.form === "route";

/** The polygons on the screen that together cover a shape. */
function facesOf(shape: Shape | Bands, view: Projection): Point[][] {
  const seen = (points: Point[], z = 0): Point[] => points.map((at) => view.toScreen(at, z));
  const quads = (a: Point[], b: Point[]): Point[][] =>
    a.slice(1).map((to, i) => [a[i] ?? to, to, b[i + 1] ?? to, b[i] ?? to]);
  switch (shape.form) {
    case "spot":
      return [seen(circle(shape.at, Math.max(3, 13 * view.mPerPxAt(shape.at))), shape.heightM)];
    case "ring": {
      const loop = closed(shape.points);
      const top = seen(loop, shape.heightM);
      return [top, ...quads(seen(loop), top)];
    }
    case "stroke":
      return [
        ...shape.points.map((at) => seen(circle(at, shape.radiusM))),
        ...shape.points.slice(1).flatMap((to, i) => {
          const leg = [shape.points[i] ?? to, to];
          return quads(seen(parallel(leg, shape.radiusM)), seen(parallel(leg, -shape.radiusM)));
        }),
      ];
    case "bands":
      return shape.points.flatMap((_, i, ends) =>
        i % 2 ? [] : facesOf({ ...shape, form: "band", points: ends.slice(i, i + 2) }, view),
      );
    case "band": {
      const halfM = Math.max(shape.widthM / 2, 2 * view.framing.mPerPx);
      return quads(seen(parallel(shape.points, halfM)), seen(parallel(shape.points, -halfM)));
    }
  }
}

/** Strokes every face and then rubs out their insides, which leaves the silhouette. */
function outline(pen: Pen, faces: Point[][], tone: Mark["tone"]): void {
  const path = new Path2D();
  for (const face of faces) {
    (signedArea(face) < 0 ? face.reverse() : face).forEach(([x, y], i) =>
      i ? path.lineTo(x, y) : path.moveTo(x, y),
    );
    path.closePath();
  }
  for (const [colour, widthPx] of [
    [faded(INK, 110), 7],
    [markColours[tone], tone === "hover" ? 4 : 5],
  ] as const) {
    pen.strokeStyle = css(colour);
    pen.lineWidth = widthPx;
    pen.stroke(path);
  }
  pen.globalCompositeOperation = "destination-out";
  pen.fillStyle = css(INK);
  pen.fill(path);
  pen.globalCompositeOperation = "source-over";
  pen.fillStyle = css(faded(markColours[tone], tone === "hover" ? 40 : 60));
  pen.fill(path);
}

function route(pen: Pen, view: Projection, points: Point[]): void {
  const pixels = points.map((at) => view.toScreen(at));
  pen.lineCap = "round";
  pen.beginPath();
  for (const pixel of pixels) pen.lineTo(...pixel);
  casedStroke(pen, markColours.chosen, 4);
  const end = pixels.at(-1);
  if (end) badge(pen, end, 11, markColours.chosen, { icon: "flag" });
}

function point(pen: Pen, view: Projection, mark: Pointer & Pick<Mark, "tone">): void {
  if (mark.form === "route") {
    route(pen, view, mark.points);
    return;
  }
  const [x, y] = view.toScreen(mark.at);
  pen.beginPath();
  if (mark.form === "handle") {
    pen.arc(x, y, 5, 0, 2 * Math.PI);
    pen.fillStyle = css(markColours[mark.tone]);
    pen.strokeStyle = css(INK);
    pen.lineWidth = 2;
    pen.fill();
    pen.stroke();
    return;
  }
  pen.font = "600 12px system-ui, sans-serif";
  const widthPx = Math.min(pen.measureText(mark.text).width + 16, view.framing.widthPx);
  const left = clamp(x - widthPx / 2, 0, view.framing.widthPx - widthPx);
  roundedBox(pen, left, y - 44, widthPx, 24, 6);
  pen.fillStyle = css(mark.tone === "danger" ? markColours.danger : WHITE);
  pen.fill();
  pen.fillStyle = css(INK);
  pen.fillText(mark.text, left + 8, y - 28, widthPx - 16);
}

/** These rub out what is under them, so they go before any writing. */
export function drawOutlines(pen: Pen, view: Projection, marks: readonly Mark[]): void {
  pen.lineJoin = "round";
  for (const mark of marks) {
    if (!isPointer(mark)) outline(pen, facesOf(mark, view), mark.tone);
  }
}

export function drawPointers(pen: Pen, view: Projection, marks: readonly Mark[]): void {
  for (const mark of marks.filter(isPointer)) {
    pen.save();
    point(pen, view, mark);
    pen.restore();
  }
}
