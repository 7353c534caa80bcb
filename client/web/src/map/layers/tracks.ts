// Railways, and rails in the street.
import {
  between,
  boxOf,
  distance,
  distanceToPath,
  headingDeg,
  isNear,
  middleOf,
  nearest,
  ORIGIN,
} from "../../base/geometry";
import { memoLast } from "../../base/memo";
import { parallel } from "../../base/outlines";
import type { Point, RoadRow, TrackRow } from "../../generated/protocol";
import type { Colour, Meshes } from "../../gl/mesh";
import { prism, rectangle } from "../../gl/solids";
import { LANES_M_PER_PX, type MapLayer, Rank } from "../layer";
import { BALLAST, BARK, CONCRETE, RAIL, RAILWAY, TRAIN, WHITE } from "../palette";
import { type Deck, decksOf } from "./bridges";
import { byCell, type Cell, CELL_M, pointBox } from "./cells";
import { type Band, type CrossSection, crossSectionsOf } from "./cross_section";
import { Course, Paver } from "./paver";

const SIDE_M = 2;
const HALF_GAUGE_M = 0.75;
const RAIL_M = 0.2;
const SLEEPER_PITCH_M = 1.4;
const PIER_PITCH_M = 25;
const COURSE_M = 0.04;
const PICK_PX = 3;
/** From afar, a railway is drawn over the roads. */
const FAR_COURSE = Course.tint + 0.5;

export const bedWidthM = ({ paired }: TrackRow): number => (paired ? 4 : 2) * SIDE_M;

const endsOf = ({ course: [from = ORIGIN, to = ORIGIN] }: TrackRow): [Point, Point] => [from, to];

function drawClose(meshes: Meshes, track: TrackRow): void {
  const [from, to] = endsOf(track);
  const lengthM = distance(from, to) || 1;
  const raised = track.from_height_dm + track.to_height_dm > 0;
  const heightM = (at: Point): number =>
    (track.from_height_dm +
      ((track.to_height_dm - track.from_height_dm) * distance(from, at)) / lengthM) /
    10;
  const lay = (middle: Point[], { rightM, widthM }: Band, colour: Colour, course: number): void =>
    (raised ? meshes.solid : meshes.ground)
      .paint(colour)
      .ribbon(parallel(middle, rightM - widthM / 2), parallel(middle, rightM + widthM / 2), (at) =>
        raised ? heightM(at) + (course + 1) * COURSE_M : Rank.road + course,
      );
  // It overlaps its neighbours a little, to close the gap on the outside of a bend.
  const bed = [between(from, to, -0.4 / lengthM), between(from, to, 1 + 0.4 / lengthM)];
  lay(
    bed,
    { rightM: 0, widthM: bedWidthM(track) + 0.6 },
    track.level === "bridge" ? CONCRETE : BALLAST,
    Course.path - 0.6,
  );
  for (const rightM of track.paired ? [-SIDE_M, SIDE_M] : [0]) {
    for (let atM = SLEEPER_PITCH_M / 2; atM < lengthM; atM += SLEEPER_PITCH_M) {
      const sleeper = [atM - 0.2, atM + 0.2].map((each) => between(from, to, each / lengthM));
      lay(sleeper, { rightM, widthM: 2.5 }, BARK, Course.path - 0.3);
    }
    for (const railM of [-HALF_GAUGE_M, HALF_GAUGE_M])
      lay([from, to], { rightM: rightM + railM, widthM: RAIL_M }, RAIL, Course.paint + 0.2);
  }
  const piers = raised ? Math.ceil(lengthM / PIER_PITCH_M) : 0;
  for (let i = 0; i < piers; i++) {
    const pose = { at: between(from, to, (i + 0.5) / piers), headingDeg: headingDeg(from, to) };
    prism(
      meshes.solid.paint(CONCRETE),
      rectangle(pose, 1.4, 0.6 * bedWidthM(track)),
      0,
      heightM(pose.at) - 0.1,
    );
  }
}

function drawTrack(meshes: Meshes, track: TrackRow, mPerPx: number): void {
  const paver = new Paver(meshes);
  const { course, level, siding } = track;
  const widthM = Math.max(0.6 * bedWidthM(track), (siding ? 1 : 3) * mPerPx);
  if (level === "street") return;
  if (level === "tunnel") {
    paver.dashes(
      course,
      { rightM: 0, widthM: Math.max(2, 2.5 * mPerPx) },
      Math.max(5, 4 * mPerPx),
      TRAIN,
      FAR_COURSE,
    );
  } else if (mPerPx === 0) {
    drawClose(meshes, track);
  } else {
    paver.strip(course, { rightM: 0, widthM }, RAILWAY, FAR_COURSE);
    if (!siding)
      paver.dashes(
        course,
        { rightM: 0, widthM: widthM / 2.5 },
        7 * mPerPx,
        WHITE,
        FAR_COURSE + 0.2,
      );
  }
}

function drawStreetRails(
  paver: Paver,
  road: RoadRow,
  section: CrossSection | undefined,
  mPerPx: number,
): void {
  if (mPerPx > 0) {
    paver.strip(road.course, { rightM: 0, widthM: 1.5 * mPerPx }, TRAIN, FAR_COURSE);
    return;
  }
  for (const { kind, rightM } of section?.lanes ?? []) {
    for (const railM of kind === "traffic" || kind === "bus" ? [-HALF_GAUGE_M, HALF_GAUGE_M] : [])
      paver.strip(
        road.course,
        { rightM: rightM + railM, widthM: RAIL_M },
        RAIL,
        Course.paint + 0.2,
      );
  }
}

const cellsOf = <Row extends { course: Point[] }>(rows: readonly Row[]): Cell<Row>[] => [
  ...byCell(rows, ({ course }) => pointBox(middleOf(course)), 2 * CELL_M).values(),
];
const trackCells = memoLast(cellsOf<TrackRow>);
const streetCells = memoLast((roads: readonly RoadRow[]) =>
  cellsOf(roads.filter(({ rails, tunnel }) => rails && !tunnel)),
);

export const tracks: MapLayer = {
  inputs: ({ replica }) => [replica.track.value, replica.road.value, replica.lane.value],

  chunks({ replica, mPerPx }) {
    // 0 up close. Otherwise widths follow the zoom in steps, as the roads' do.
    const step = mPerPx < LANES_M_PER_PX ? 0 : 2 ** Math.round(Math.log2(mPerPx));
    const sections = crossSectionsOf(replica.lane.rows);
    const deckOf = (road: RoadRow): Deck | undefined =>
      step ? undefined : decksOf(replica.road.rows).get(road);
    return [
      ...trackCells(replica.track.rows).map(({ key, middle, items }) => ({
        key,
        at: middle,
        inputs: [step, ...items],
        build: (meshes: Meshes) => items.forEach((track) => drawTrack(meshes, track, step)),
      })),
      ...streetCells(replica.road.rows).map(({ key, middle, items }) => ({
        key: `street ${key}`,
        at: middle,
        inputs: [step, sections, ...items],
        build: (meshes: Meshes) =>
          items.forEach((road) =>
            drawStreetRails(new Paver(meshes, deckOf(road)), road, sections.get(road.style), step),
          ),
      })),
    ];
  },

  pick({ replica, mPerPx }, at) {
    const reachM = PICK_PX * mPerPx;
    const track = nearest(replica.track.rows, reachM, (each) => {
      const halfM = each.level === "tunnel" ? 1 : bedWidthM(each) / 2;
      return each.level !== "street" && isNear(boxOf(each.course), at, halfM + reachM)
        ? distanceToPath(at, each.course) - halfM
        : Infinity;
    });
    return track && { subject: "track", id: track.id };
  },

  shapeOf({ replica }, { subject, id }) {
    const track = subject === "track" ? replica.track.find(id) : undefined;
    return track && { form: "band", points: track.course, widthM: bedWidthM(track) };
  },
};
