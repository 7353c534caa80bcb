// The network map: every line in its own colour over a grey town, with its stops and its number.
import { distance, isNear, spotOf } from "../base/geometry";
import { memoLast } from "../base/memo";
import type { BusLegRow, BusLineRow, Point } from "../generated/protocol";
import type { Lens, Scene } from "./layer";
import { BLANK, css, hex, INK, mix, WHITE } from "./palette";
import { casedStroke, haloText, label, type Pen } from "./signs";

const LEGEND_LINES = 12;
/** From further off, only stops where riders can change are shown. */
const STOPS_M_PER_PX = 10;
const NAME_BOX_PX: Point = [110, 20];
const NUMBER_GAP_PX = 34;

const legsByLine = memoLast((legs: readonly BusLegRow[]) => {
  const paths = new Map<number, Point[][]>();
  for (const { line, path } of legs) {
    if (!paths.has(line)) paths.set(line, []);
    paths.get(line)?.push(path);
  }
  return paths;
});

/** Makes a line's course the pen's path. */
export function traceLine({ replica, view }: Scene, pen: Pen, line: number): void {
  pen.beginPath();
  for (const path of legsByLine(replica.bus_leg.rows).get(line) ?? [])
    path.forEach((at, i) => pen[i ? "lineTo" : "moveTo"](...view.toScreen(at)));
}

/** The widest come first, so that lines which share a street all show. */
function writeLines(scene: Scene, pen: Pen): void {
  const widthOf = ({ id, mode }: BusLineRow): number => (mode === "bus" ? 5 : 9) - (id % 3) * 1.5;
  Object.assign(pen, { lineJoin: "round", lineCap: "round" });
  for (const line of [...scene.replica.bus_line.rows].sort((a, b) => widthOf(b) - widthOf(a))) {
    traceLine(scene, pen, line.id);
    casedStroke(pen, hex(line.colour), widthOf(line), WHITE);
  }
}

function writeStops({ replica, view, mPerPx }: Scene, pen: Pen): void {
  const shown = replica.stop.rows
    .filter((stop) => isNear(view.box, spotOf(stop), 0))
    .filter(({ lines }) => lines > 1 || mPerPx < STOPS_M_PER_PX)
    .sort((a, b) => b.lines - a.lines);
  for (const stop of shown) {
    const own = stop.lines > 1 ? undefined : replica.bus_line.find(stop.line);
    pen.beginPath();
    pen.arc(...view.toScreen(spotOf(stop)), own ? 3.5 : mPerPx < STOPS_M_PER_PX ? 5 : 2.5, 0, 7);
    Object.assign(pen, { fillStyle: css(WHITE), strokeStyle: css(own ? hex(own.colour) : INK) });
    pen.lineWidth = 2;
    pen.fill();
    pen.stroke();
  }
  const named: { name: string; at: Point }[] = [];
  for (const { name, ...stop } of shown) {
    const [x, y] = view.toScreen(spotOf(stop));
    const clashes = named.some(
      (other) =>
        other.name === name ||
        (Math.abs(other.at[0] - x) < NAME_BOX_PX[0] && Math.abs(other.at[1] - y) < NAME_BOX_PX[1]),
    );
    if (clashes) continue;
    named.push({ name, at: [x, y] });
    haloText(pen, [x, y + 14], name, 11);
  }
}

/** At both ends, where there is room. */
function writeNumbers({ replica, view }: Scene, pen: Pen): void {
  const placed: Point[] = [];
  for (const { stops, number, colour } of replica.bus_line.rows) {
    for (const end of [stops[0], stops.at(-1)]) {
      if (!end || !isNear(view.box, end, 0)) continue;
      const [x, y] = view.toScreen(end);
      const at = [0, 1, -1]
        .map((step): Point => [x + step * NUMBER_GAP_PX, y - 20])
        .find((each) => placed.every((other) => distance(other, each) >= NUMBER_GAP_PX));
      if (!at) continue;
      placed.push(at);
      label(pen, at, number, mix(hex(colour), WHITE, 0.45), true);
    }
  }
}

export const networkLens: Lens = {
  name: "Transit network",
  legend: ({ bus_line }) => ({
    keys: bus_line.rows.slice(0, LEGEND_LINES).map(({ name, colour }) => [name, hex(colour)]),
  }),
  inputs: ({ bus_line, bus_leg, stop }) => [bus_line.value, bus_leg.value, stop.value],
  building: () => BLANK,
  road: () => BLANK,
  write(scene, pen) {
    writeLines(scene, pen);
    writeStops(scene, pen);
    writeNumbers(scene, pen);
  },
};
