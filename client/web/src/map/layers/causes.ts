// A chain of causes, as numbered places joined by arcs.
import type { Point } from "../../generated/protocol";
import type { Colour } from "../../gl/mesh";
import type { MapLayer, Scene } from "../layer";
import { ACCENT, css, faded, INK, TROUBLE, WHITE } from "../palette";
import { arrow, badge, casedStroke, font, type Pen, roundedBox } from "../signs";

const RADIUS_PX = 13;
const STALK_PX = 30;
const CAPTION_PX = 190;
const LINE_PX = 15;
/** On a narrower screen, captions would hide the map. */
const CAPTIONS_FROM_PX = 900;

interface Marker {
  index: number;
  foot: Point;
  head: Point;
  colour: Colour;
  caption: string[];
}

function wrapped(pen: Pen, text: string): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && pen.measureText(longer).width <= CAPTION_PX)
      lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

const heightOf = (caption: string[]): number =>
  Math.max(2 * RADIUS_PX, caption.length * LINE_PX + 10);

function markersOf({ chain, view }: Scene, pen: Pen): Marker[] {
  const markers: Marker[] = [];
  pen.font = font(12, 500);
  chain?.steps.forEach(({ at, text }, index) => {
    if (!at) return;
    const caption = view.framing.widthPx < CAPTIONS_FROM_PX ? [] : wrapped(pen, text);
    const foot = view.toScreen(at);
    let head: Point = [foot[0], foot[1] - STALK_PX];
    const clashes = (other: Marker): boolean =>
      Math.abs(other.head[0] - head[0]) < 3 * RADIUS_PX + (caption.length ? CAPTION_PX : 0) &&
      Math.abs(other.head[1] - head[1]) < (heightOf(caption) + heightOf(other.caption)) / 2 + 4;
    while (markers.some(clashes)) head = [head[0], head[1] - 6];
    const colour = index === 0 ? TROUBLE : index === chain.steps.length - 1 ? ACCENT : WHITE;
    markers.push({ index, foot, head, colour, caption });
  });
  return markers;
}

function stalk(pen: Pen, { foot, head, colour }: Marker): void {
  pen.beginPath();
  pen.ellipse(...foot, 9, 5, 0, 0, 2 * Math.PI);
  pen.moveTo(...foot);
  pen.lineTo(...head);
  casedStroke(pen, colour, 2);
}

function plate(pen: Pen, { head: [x, y], caption }: Marker): void {
  Object.assign(pen, { font: font(12, 500), textAlign: "left", textBaseline: "middle" });
  const widthPx = Math.min(
    CAPTION_PX,
    Math.max(...caption.map((line) => pen.measureText(line).width)),
  );
  pen.beginPath();
  roundedBox(pen, x, y - heightOf(caption) / 2, widthPx + RADIUS_PX + 16, heightOf(caption), 7);
  pen.fillStyle = css(faded(INK, 235));
  pen.fill();
  pen.fillStyle = css(WHITE);
  caption.forEach((line, i) =>
    pen.fillText(
      line,
      x + RADIUS_PX + 7,
      y + 1 + (i - (caption.length - 1) / 2) * LINE_PX,
      CAPTION_PX,
    ),
  );
}

export const causes: MapLayer = {
  writingInputs: ({ chain }) => [chain],

  write(scene, pen) {
    const markers = markersOf(scene, pen);
    Object.assign(pen, { lineCap: "round", lineJoin: "round" });
    markers.forEach(({ foot }, i) => arrow(pen, foot, markers[i - 1]?.foot ?? foot, ACCENT, 3.5));
    for (const marker of markers) stalk(pen, marker);
    for (const marker of markers) {
      const { index, head, colour, caption } = marker;
      if (caption.length > 0) plate(pen, marker);
      const radiusPx = RADIUS_PX + (index === scene.chain?.current ? 3 : 0);
      badge(pen, head, radiusPx, colour, { text: index ? String(index) : "!" });
    }
  },
};
