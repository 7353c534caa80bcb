import type { LayersList } from "@deck.gl/core";
import { PathLayer } from "@deck.gl/layers";
import { distanceToPath, nearest } from "../../base/geometry";
import { memoEach, memoLast } from "../../base/memo";
import type { RoadRow, StyleRow } from "../../generated/protocol";
import { FOOTPATH, PARAPET, PAVEMENT, roadColours, TUNNEL } from "../palette";
import { LANES_M_PER_PX, type MapLayer } from "./layer";
import { pave } from "./paving";
import { drawArrows, drawPaving } from "./road_detail";
import { rankOf, type Street, streetsOf, widthM } from "./streets";

const PAVEMENT_M = 1.6;
const PARAPET_M = 0.8;
const CASING_M_PER_PX = 5;
const ARROWS_M_PER_PX = 1.3;
const PICK_PX = 3;
const FOOTPATH_M = 2;

interface Level {
  name: "tunnel" | "ground" | "bridge";
  streets: Street[];
}

const levelOf = (road: RoadRow): Level["name"] =>
  road.bridge ? "bridge" : road.tunnel ? "tunnel" : "ground";

const levelsOf = memoLast((rows: readonly RoadRow[]): Level[] => {
  // Footpaths go beneath the roads that they meet.
  const streets = streetsOf(rows).sort(
    (a, b) => Math.sign(a.road.width_dm) - Math.sign(b.road.width_dm),
  );
  return (["tunnel", "ground", "bridge"] as const)
    .map((name) => ({ name, streets: streets.filter(({ road }) => levelOf(road) === name) }))
    .filter((level) => level.streets.length > 0);
});

const pavingOf = memoEach((level: Level) =>
  memoLast((styles: readonly StyleRow[]) => pave(level.streets, styles)),
);

/** From afar a road is drawn wider than it is, and a main road more so. */
function drawnWidthM(road: RoadRow, mPerPx: number): number {
  return Math.max(widthM(road), Math.max(1, 3.4 - rankOf(road) * 0.48) * mPerPx);
}

function drawPlain({ name, streets }: Level, mPerPx: number): LayersList {
  // Widths follow the zoom in steps, so that zooming seldom rewrites them.
  const step = 2 ** (Math.max(0, Math.round(Math.log2(mPerPx) * 2)) / 2);
  const shared = {
    data: streets,
    getPath: (street: Street) => street.points,
    jointRounded: true,
    antialiasing: true,
    updateTriggers: { getWidth: step },
  };
  const [bridge, tunnel] = [name === "bridge", name === "tunnel"];
  const edgeM = bridge ? Math.max(PARAPET_M, step) : PAVEMENT_M;
  return [
    mPerPx < CASING_M_PER_PX &&
      !tunnel &&
      new PathLayer<Street>({
        ...shared,
        id: `${name}-casing`,
        getWidth: ({ road }) => drawnWidthM(road, step) + (road.width_dm ? 2 * edgeM : edgeM),
        getColor: bridge ? PARAPET : PAVEMENT,
        capRounded: !bridge,
      }),
    new PathLayer<Street>({
      ...shared,
      id: `${name}-roads`,
      getWidth: ({ road }) => drawnWidthM(road, step),
      getColor: ({ road }) => (tunnel ? TUNNEL : road.width_dm ? roadColours[road.kind] : FOOTPATH),
      capRounded: !tunnel,
    }),
  ];
}

function drawLevel(level: Level, styles: readonly StyleRow[], mPerPx: number): LayersList {
  if (level.name === "tunnel" || mPerPx >= ARROWS_M_PER_PX) return drawPlain(level, mPerPx);
  const paving = pavingOf(level)(styles);
  return [
    mPerPx < LANES_M_PER_PX ? drawPaving(level.name, paving) : drawPlain(level, mPerPx),
    drawArrows(level.name, paving),
  ];
}

export const roads: MapLayer = {
  inputs: ({ replica }) => [replica.road.value, replica.style.value],

  draw: ({ replica, mPerPx }) =>
    levelsOf(replica.road.rows).map((level) => drawLevel(level, replica.style.rows, mPerPx)),

  pick({ replica, mPerPx }, at) {
    const road = nearest(
      replica.road.rows,
      PICK_PX * mPerPx,
      (each) => distanceToPath(at, each.course) - Math.max(widthM(each), FOOTPATH_M) / 2,
    );
    return road && { subject: "link", id: road.id };
  },

  shapeOf({ replica }, { subject, id }) {
    const road = subject === "link" ? replica.road.find(id) : undefined;
    return road && { form: "band", points: road.course, widthM: widthM(road) };
  },
};
