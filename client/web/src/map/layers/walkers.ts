import { ScatterplotLayer } from "@deck.gl/layers";
import { distance, nearest, pathLength, poseAlong } from "../../base/geometry";
import { memoEach, memoLast } from "../../base/memo";
import type { Point, WalkerRow } from "../../generated/protocol";
import { WALKER, WHITE } from "../palette";
import type { MapLayer } from "./layer";

const RADIUS_M = 0.45;
const PICK_PX = 6;

interface Figure {
  person: number;
  at: Point;
}

const lengthOf = memoEach((walker: WalkerRow) => pathLength(walker.path));

const figuresOf = memoLast((rows: readonly WalkerRow[], tick: number): Figure[] =>
  rows
    .filter((walker) => tick <= walker.until_tick)
    .map((walker) => {
      const { person, path, since_tick: since, until_tick: until } = walker;
      const share = Math.max(0, tick - since) / Math.max(1, until - since);
      return { person, at: poseAlong(path, share * lengthOf(walker)).at };
    }),
);

export const walkers: MapLayer = {
  inputs: ({ replica, tick }) => [replica.walker.value, replica.walker.rows.length > 0 && tick],

  draw: ({ replica, tick }) => [
    new ScatterplotLayer<Figure>({
      id: "walkers",
      data: figuresOf(replica.walker.rows, tick),
      getPosition: (figure) => figure.at,
      getRadius: RADIUS_M,
      radiusMinPixels: 2.4,
      getFillColor: WALKER,
      stroked: true,
      getLineColor: WHITE,
      getLineWidth: 0.7,
      lineWidthUnits: "pixels",
    }),
  ],

  pick({ replica, tick, mPerPx }, at) {
    const figure = nearest(figuresOf(replica.walker.rows, tick), PICK_PX * mPerPx, (each) =>
      distance(each.at, at),
    );
    return figure && { subject: "person", id: figure.person };
  },

  shapeOf({ replica, tick }, { subject, id }) {
    if (subject !== "person") return undefined;
    const figure = figuresOf(replica.walker.rows, tick).find(({ person }) => person === id);
    return figure && { form: "spot", at: figure.at };
  },
};
