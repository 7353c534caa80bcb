import { IconLayer } from "@deck.gl/layers";
import { distance, nearest } from "../../base/geometry";
import { memoLast } from "../../base/memo";
import type { BusLineRow, Point } from "../../generated/protocol";
import { sprites } from "../sprites";
import type { MapLayer } from "./layer";

const SIGN_M = 3;
const SIGN_PX = 14;

interface Stop {
  line: number;
  at: Point;
}

const stopsOf = memoLast((lines: readonly BusLineRow[]): Stop[] =>
  lines.flatMap(({ id, stops }) => stops.map((at) => ({ line: id, at }))),
);

export const stops: MapLayer = {
  inputs: ({ replica }) => [replica.bus_line.value],

  draw: ({ replica }) => [
    replica.bus_line.rows.length > 0 &&
      new IconLayer<Stop>({
        ...sprites(),
        id: "stops",
        data: stopsOf(replica.bus_line.rows),
        getIcon: () => "bus-stop",
        getPosition: (stop) => stop.at,
        getSize: SIGN_M,
        sizeMinPixels: SIGN_PX,
      }),
  ],

  pick({ replica, mPerPx }, at) {
    const reachM = Math.max(SIGN_M, SIGN_PX * mPerPx) / 2;
    const stop = nearest(stopsOf(replica.bus_line.rows), reachM, (each) => distance(each.at, at));
    return stop && { subject: "bus_line", id: stop.line };
  },
};
