import {
  boxOf,
  distance,
  distanceToPath,
  isNear,
  nearest,
  ORIGIN,
  poseAlong,
  spotOf,
} from "../../base/geometry";
import { luck } from "../../base/luck";
import { memoLast } from "../../base/memo";
import { circle, parallel } from "../../base/outlines";
import type { JunctionRow, LaneRow, Point, RoadMarkRow, RoadRow } from "../../generated/protocol";
import type { Colour, Meshes } from "../../gl/mesh";
import { LANES_M_PER_PX, type MapLayer } from "../layer";
import {
  BARE_EARTH,
  FOOTPATH,
  mix,
  PAVEMENT,
  POTHOLE,
  roadColours,
  STEEL,
  WORST_WEAR,
} from "../palette";
import { type Deck, decksOf } from "./bridges";
import { byCell, CELL_M, pointBox, scaleOf } from "./cells";
import { type Arm, paveNode } from "./corners";
import { type CrossSection, crossSectionsOf } from "./cross_section";
import { carryBridge, glowAlong, lightStreet, plantVerges } from "./furniture";
import { markRights, paveMinorWay, traceTunnel } from "./minor_ways";
import { Course, Paver } from "./paver";
import { paveStreet } from "./paving";
import { isMinor, rankOf, type Street, streetsOf, widthM } from "./streets";

const POSTS_M_PER_PX = 0.5;
const LARGE_CELLS_M_PER_PX = 3;
const PAVEMENTS_M = 3.5;
const PICK_PX = 3;
const FOOTPATH_M = 2;
const POTHOLE_GAP_M = 14;
const CROSSING_REACH_M = 35;
const TOP_LAYER = 3;

/** A street with all that its look depends on. */
interface Piece {
  street: Street;
  section: CrossSection;
  deck: Deck | undefined;
  /** The arms at each end. The first arm's street paves the node. */
  ends: Arm[][];
}

/** A minor way that has been given a street's style is laid out as one. */
const isPlain = ({ road }: Street, { lanes }: CrossSection): boolean =>
  isMinor(road) && !lanes.some(({ kind }) => kind === "kerb");

const piecesOf = memoLast((roads: readonly RoadRow[], lanes: readonly LaneRow[]): Piece[] => {
  const sections = crossSectionsOf(lanes);
  const arms = new Map<number, Arm[]>();
  return streetsOf(roads).flatMap((street) => {
    const section = sections.get(street.road.style);
    if (!section) return [];
    const ends = street.nodes.map((node, i) => {
      const meeting = arms.get(node) ?? [];
      arms.set(node, meeting);
      if (!street.road.tunnel && !isPlain(street, section))
        meeting.push({ street, section, sense: i ? -1 : 1 });
      return meeting;
    });
    return { street, section, ends, deck: decksOf(roads).get(street.road) };
  });
});

const cellsOf = memoLast((pieces: Piece[], sizeM: number) =>
  [...byCell(pieces, ({ street }) => pointBox(street.points[0] ?? ORIGIN), sizeM).values()].map(
    (cell) => ({
      ...cell,
      sources: cell.items.flatMap(({ street, section, ends, deck }) => [
        section,
        ...street.stretches,
        ...(deck?.landings.flat() ?? []),
        deck?.layer,
        ...ends.flat().map((arm) => arm.street.road),
      ]),
    }),
  ),
);

/** The nodes of junctions whose signals have no crossings of their own to show where people cross. */
const signalledOf = memoLast((junctions: readonly JunctionRow[], marks: readonly RoadMarkRow[]) => {
  const crossings = marks.filter(({ barrier }) => !barrier).map(({ line }) => line[0] ?? ORIGIN);
  return new Set(
    junctions
      .filter(({ control }) => control === "signals")
      .filter((each) => !crossings.some((at) => distance(at, spotOf(each)) < CROSSING_REACH_M))
      .map(({ id }) => id),
  );
});

/** More of them, the further it has run down. */
function digPotholes(paver: Paver, { stretches }: Street): void {
  for (const road of stretches) {
    const [from = ORIGIN, to = ORIGIN] = [road.course[0], road.course.at(-1)];
    const count = road.width_dm && Math.round((distance(from, to) * road.wear) / POTHOLE_GAP_M);
    for (let i = 0; i < count; i++) {
      const line = parallel(road.course, (luck(road.id, 3 * i) - 0.5) * 0.7 * widthM(road));
      const { at } = poseAlong(line, luck(road.id, 3 * i + 1) * distance(from, to));
      paver.patch(circle(at, 0.5 + 0.7 * luck(road.id, 3 * i + 2), 7), POTHOLE, Course.paint);
    }
  }
}

function drawClose(
  meshes: Meshes,
  { street, section, deck, ends }: Piece,
  posts: boolean,
  signalled: ReadonlySet<number>,
): void {
  const paver = new Paver(meshes, deck);
  markRights(paver, street, widthM(street.road), 0);
  if (deck) carryBridge(paver, street, section.widthM);
  if (isPlain(street, section)) {
    // A deck's courses are heights, and none may sink into the ground.
    paveMinorWay(paver, street, section.widthM, 0, deck ? Course.bed : 0);
    return;
  }
  paveStreet(
    paver,
    street,
    section,
    street.nodes.map((node) => signalled.has(node)),
  );
  digPotholes(paver, street);
  lightStreet(paver, street, section, posts);
  if (!deck) plantVerges(meshes.solid, street, section, posts);
  ends.forEach((arms, i) => {
    if (arms[0]?.street !== street) return;
    const aloft = arms.length > 1 && arms.every((arm) => arm.street.road.bridge);
    paveNode(aloft ? paver : new Paver(meshes), street.points.at(-i) ?? ORIGIN, arms);
  });
}

/** From afar a road is drawn wider than it is, and a main road more so. */
function drawFar(meshes: Meshes, { street, section }: Piece, mPerPx: number): void {
  const { road, points } = street;
  const paver = new Paver(meshes);
  const lift = road.bridge ? Course.tint * Math.min(road.layer, TOP_LAYER) : 0;
  markRights(paver, street, widthM(road), mPerPx, lift);
  if (isPlain(street, section)) {
    paveMinorWay(paver, street, section.widthM, mPerPx, lift);
    return;
  }
  const drawnM = Math.max(
    widthM(road),
    FOOTPATH_M,
    Math.max(1.1, 3.2 - rankOf(road) * 0.42) * mPerPx,
  );
  const lay = (widthM: number, colour: Colour, course: number): void => {
    paver.strip(points, { rightM: 0, widthM }, colour, course + lift);
    for (const end of road.bridge ? [] : [points[0], points.at(-1)]) {
      paver.patch(circle(end ?? ORIGIN, widthM / 2, 6), colour, course);
    }
  };
  if (!road.width_dm) {
    lay(drawnM, FOOTPATH, Course.path);
    return;
  }
  if (road.bridge) lay(drawnM + PAVEMENTS_M + 2 * mPerPx, STEEL, Course.path);
  if (mPerPx < LARGE_CELLS_M_PER_PX) lay(drawnM + PAVEMENTS_M, PAVEMENT, Course.bed);
  lay(
    drawnM,
    mix(roadColours[road.kind], BARE_EARTH, road.wear / WORST_WEAR / 2),
    Course.asphalt - 0.1 - rankOf(road) / 10,
  );
  glowAlong(meshes.light, points, Math.max(14, drawnM * 2.5));
}

function wash({ decal }: Meshes, points: Point[], widthM: number, colour: Colour): void {
  decal.paint(colour).ribbon(parallel(points, -widthM / 2), parallel(points, widthM / 2), () => 0);
}

export const roads: MapLayer = {
  inputs: ({ replica, lens }) => [
    replica.road.value,
    replica.lane.value,
    replica.junction.value,
    replica.road_mark.value,
    ...(lens?.inputs?.(replica) ?? []),
  ],

  chunks(scene) {
    const { replica, lens, mPerPx } = scene;
    const sizeM = mPerPx < LARGE_CELLS_M_PER_PX ? CELL_M : 4 * CELL_M;
    const pieces = piecesOf(replica.road.rows, replica.lane.rows);
    const close = mPerPx < LANES_M_PER_PX;
    const signalled = signalledOf(replica.junction.rows, replica.road_mark.rows);
    // Widths follow the zoom in steps, so that zooming seldom rebuilds them.
    const step = close ? 1 : 2 ** Math.round(Math.log2(mPerPx));
    return cellsOf(pieces, sizeM).map(({ key, middle, items, sources }) => {
      const posts = close && scaleOf(scene, middle) < POSTS_M_PER_PX;
      const tinted = lens?.road ? items.flatMap(({ street }) => street.stretches) : [];
      const tints = tinted.map((road) => lens?.road?.(road, replica));
      const build = (meshes: Meshes): void => {
        for (const piece of items) {
          const { street, section } = piece;
          if (street.road.tunnel)
            traceTunnel(new Paver(meshes), street, section.widthM, close ? 0 : step);
          else if (close) drawClose(meshes, piece, posts, signalled);
          else drawFar(meshes, piece, step);
        }
        tinted.forEach((road, i) => {
          if (!tints[i]) return;
          const band = { rightM: 0, widthM: Math.max(widthM(road), 3 * step) };
          // Up close a deck stands above the ground, and would hide a wash.
          const deck = close && decksOf(replica.road.rows).get(road);
          if (deck) new Paver(meshes, deck).strip(road.course, band, tints[i], Course.tint);
          else wash(meshes, road.course, band.widthM, tints[i]);
        });
      };
      const crossed = close
        ? items.flatMap(({ street }) => street.nodes.filter((node) => signalled.has(node)))
        : [];
      return {
        key,
        at: middle,
        inputs: [close, step, posts, ...crossed, ...sources, ...tints],
        build,
      };
    });
  },

  pick({ replica, mPerPx }, at) {
    const reachM = PICK_PX * mPerPx;
    const road = nearest(replica.road.rows, reachM, (each) => {
      const halfM = Math.max(widthM(each), FOOTPATH_M) / 2;
      return isNear(boxOf(each.course), at, halfM + reachM)
        ? distanceToPath(at, each.course) - halfM
        : Infinity;
    });
    return road && { subject: "link", id: road.id };
  },

  shapeOf({ replica }, { subject, id }) {
    const road = subject === "link" ? replica.road.find(id) : undefined;
    return road && { form: "band", points: road.course, widthM: widthM(road) };
  },
};
