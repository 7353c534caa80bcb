// Chooses where street names go: along straight runs, clear of each other, main roads first.
import { between, distance, distanceToSegment } from "../../base/geometry";
import type { Point, RoadRow } from "../../generated/protocol";
import { isMinor, joinUp, rankOf } from "./streets";

const STRAIGHT_WITHIN_PX = 5;
const MINOR_NAMES_M_PER_PX = 1;
const GAP_PX = 26;
const REPEAT_PX = 450;
/** Far more would mean that the replica still holds a wider view than the screen's. */
const MOST_LABELS = 250;

export interface Label {
  name: string;
  at: Point;
  /** The line that the text covers. */
  span: [Point, Point];
}

function straightRuns(points: Point[], withinM: number): [Point, Point][] {
  const runs: [Point, Point][] = [];
  let run: Point[] = [];
  for (const point of points) {
    const [start = point] = run;
    if (run.some((each) => distanceToSegment(each, start, point) > withinM)) {
      runs.push([start, run.at(-1) ?? start]);
      run = run.slice(-1);
    }
    run.push(point);
  }
  const [start, end] = [run[0], run.at(-1)];
  return start && end ? [...runs, [start, end]] : runs;
}

function labelsOn(
  [left, right]: [Point, Point],
  name: string,
  textM: number,
  repeatM: number,
): Label[] {
  const runM = distance(left, right);
  const length = runM >= textM ? Math.max(1, Math.floor(runM / repeatM)) : 0;
  const half = textM / runM / 2;
  return Array.from({ length }, (_, i) => {
    const middle = (i + 0.5) / length;
    return {
      name,
      at: between(left, right, middle),
      span: [between(left, right, middle - half), between(left, right, middle + half)],
    };
  });
}

function clashes(a: Label, b: Label, mPerPx: number): boolean {
  if (a.name === b.name) return distance(a.at, b.at) < REPEAT_PX * mPerPx * 0.9;
  return [0, 0.25, 0.5, 0.75, 1].some(
    (fraction) => distanceToSegment(between(...a.span, fraction), ...b.span) < GAP_PX * mPerPx,
  );
}

export function placeLabels(
  roads: readonly RoadRow[],
  mPerPx: number,
  widthPx: (name: string) => number,
): Label[] {
  const named = roads.filter(
    (road) =>
      road.name && (mPerPx <= MINOR_NAMES_M_PER_PX || !isMinor(road) || road.kind === "pedestrian"),
  );
  const runs = joinUp(named, (road, meeting) =>
    meeting.find((other) => other !== road && other.name === road.name),
  )
    .flatMap(({ road, points }) =>
      straightRuns(points, STRAIGHT_WITHIN_PX * mPerPx).map((run) => ({ road, run })),
    )
    .sort((a, b) => rankOf(a.road) - rankOf(b.road) || distance(...b.run) - distance(...a.run));

  const placed: Label[] = [];
  for (const { road, run } of runs) {
    if (placed.length >= MOST_LABELS) break;
    const textM = widthPx(road.name) * mPerPx;
    for (const label of labelsOn(run, road.name, textM, REPEAT_PX * mPerPx)) {
      if (!placed.some((other) => clashes(label, other, mPerPx))) placed.push(label);
    }
  }
  return placed;
}
