// What is drawn over the town to point something out: the selection, and what a tool would do.
import type { LayersList } from "@deck.gl/core";
import { PathLayer, ScatterplotLayer } from "@deck.gl/layers";
import { closed } from "../base/geometry";
import type { Point } from "../generated/protocol";
import type { MapLayer, Scene, Shape } from "./layers/layer";
import { type Colour, markColours, WHITE } from "./palette";

export type Mark = (Shape | { form: "handle"; at: Point }) & { tone: keyof typeof markColours };

interface Line {
  points: Point[];
  widthPx: number;
  colour: Colour;
}

const SPOT_CORNERS = 32;

function circle([x, y]: Point, radiusM: number): Point[] {
  return Array.from({ length: SPOT_CORNERS }, (_, i) => {
    const angle = (2 * Math.PI * i) / SPOT_CORNERS;
    return [x + radiusM * Math.cos(angle), y + radiusM * Math.sin(angle)];
  });
}

function linesOf(mark: Mark, mPerPx: number): Line[] {
  const colour = markColours[mark.tone];
  const outline = (ring: Point[]): Line[] => [
    { points: closed(ring), widthPx: 5.5, colour: WHITE },
    { points: closed(ring), widthPx: mark.tone === "hover" ? 1.5 : 3, colour },
  ];
  switch (mark.form) {
    case "spot":
      return outline(circle(mark.at, Math.max(4, 12 * mPerPx)));
    case "ring":
      return outline(mark.points);
    case "band": {
      const [red, green, blue] = colour;
      const alpha = mark.tone === "hover" ? 90 : 190;
      const widthPx = Math.max(6, mark.widthM / mPerPx + 2);
      return [{ points: mark.points, widthPx, colour: [red, green, blue, alpha] }];
    }
    case "handle":
      return [];
  }
}

function drawMarks(marks: Mark[], mPerPx: number): LayersList {
  const handles = marks.filter((mark) => mark.form === "handle");
  return [
    new PathLayer<Line>({
      id: "marks",
      data: marks.flatMap((mark) => linesOf(mark, mPerPx)),
      getPath: (line) => line.points,
      getWidth: (line) => line.widthPx,
      getColor: (line) => line.colour,
      widthUnits: "pixels",
      jointRounded: true,
      capRounded: true,
      antialiasing: true,
    }),
    handles.length > 0 &&
      new ScatterplotLayer<(typeof handles)[number]>({
        id: "handles",
        data: handles,
        getPosition: (handle) => handle.at,
        getRadius: 5,
        radiusUnits: "pixels",
        getFillColor: WHITE,
        stroked: true,
        getLineColor: (handle) => markColours[handle.tone],
        getLineWidth: 2.5,
        lineWidthUnits: "pixels",
      }),
  ];
}

export function marksLayer(marksIn: (scene: Scene) => Mark[]): MapLayer {
  return {
    // There are only ever a few, so comparing them as text is cheap.
    inputs: (scene) => [JSON.stringify(marksIn(scene))],
    draw: (scene) => drawMarks(marksIn(scene), scene.mPerPx),
  };
}
