import type { LayersList } from "@deck.gl/core";
import { PathLayer } from "@deck.gl/layers";
import { distanceToSegment, nearest } from "../../base/geometry";
import { memoLast } from "../../base/memo";
import type { RoadRow } from "../../generated/protocol";
import { PARAPET, PAVEMENT, roadColours } from "../palette";
import type { MapLayer } from "./layer";
import { drawRoadPaint } from "./road_paint";
import { endsOf, rankOf, type Street, streetsOf, widthM } from "./streets";

const PAVEMENT_M = 1.6;
const PARAPET_M = 0.8;
const CASING_M_PER_PX = 5;
const PICK_PX = 3;

interface Level {
  bridge: boolean;
  streets: Street[];
}

const levelsOf = memoLast((rows: readonly RoadRow[]): Level[] => {
  const streets = streetsOf(rows);
  return [false, true].map((bridge) => ({
    bridge,
    streets: streets.filter(({ road }) => road.bridge === bridge),
  }));
});

/** From afar a road is drawn wider than it is, and a main road more so. */
function drawnWidthM(road: RoadRow, mPerPx: number): number {
  return Math.max(widthM(road), Math.max(1, 3.4 - rankOf(road) * 0.48) * mPerPx);
}

function drawLevel({ bridge, streets }: Level, mPerPx: number): LayersList {
  // Widths follow the zoom in steps, so that zooming seldom rewrites them.
  const step = 2 ** (Math.max(0, Math.round(Math.log2(mPerPx) * 2)) / 2);
  const shared = {
    data: streets,
    getPath: (street: Street) => street.points,
    jointRounded: true,
    antialiasing: true,
    updateTriggers: { getWidth: step },
  };
  const edgeM = bridge ? Math.max(PARAPET_M, step) : PAVEMENT_M;
  return [
    mPerPx < CASING_M_PER_PX &&
      new PathLayer<Street>({
        ...shared,
        id: bridge ? "bridge-casing" : "road-casing",
        getWidth: ({ road }) => drawnWidthM(road, step) + 2 * edgeM,
        getColor: bridge ? PARAPET : PAVEMENT,
        capRounded: !bridge,
      }),
    new PathLayer<Street>({
      ...shared,
      id: bridge ? "bridge" : "road",
      getWidth: ({ road }) => drawnWidthM(road, step),
      getColor: ({ road }) => roadColours[road.kind],
      capRounded: true,
    }),
    drawRoadPaint(bridge ? "bridge" : "road", streets, mPerPx),
  ];
}

export const roads: MapLayer = {
  inputs: ({ replica }) => [replica.road.value],

  draw: ({ replica, mPerPx }) =>
    levelsOf(replica.road.rows).map((level) => drawLevel(level, mPerPx)),

  pick({ replica, mPerPx }, at) {
    const road = nearest(
      replica.road.rows,
      PICK_PX * mPerPx,
      (each) => distanceToSegment(at, ...endsOf(each)) - widthM(each) / 2,
    );
    return road && { subject: "link", id: road.id };
  },

  shapeOf({ replica }, { subject, id }) {
    const road = subject === "link" ? replica.road.find(id) : undefined;
    return road && { form: "band", points: road.ends, widthM: widthM(road) };
  },
};
