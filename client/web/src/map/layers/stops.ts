import { distance, nearest } from "../../base/geometry";
import { memoLast } from "../../base/memo";
import type { BusLineRow, Point } from "../../generated/protocol";
import type { MapLayer } from "../layer";
import { BUS, css, WHITE } from "../palette";
import { roundedBox } from "../signs";

const SIGN_PX = 16;
/** A bus from the front, round the origin. */
const BUS_SIGN = "M-4-4.5h8v7.5h-8zM-4-.5h8M-2.5 3v2M2.5 3v2";

interface Stop {
  line: number;
  at: Point;
}

const stopsOf = memoLast((lines: readonly BusLineRow[]): Stop[] =>
  lines.flatMap(({ id, stops }) => stops.map((at) => ({ line: id, at }))),
);

export const stops: MapLayer = {
  writingInputs: ({ replica }) => [replica.bus_line.value],

  write({ replica, view }, pen) {
    pen.fillStyle = css(BUS);
    pen.strokeStyle = css(WHITE);
    pen.lineWidth = 1.4;
    for (const { at } of stopsOf(replica.bus_line.rows)) {
      pen.save();
      pen.translate(...view.toScreen(at));
      pen.beginPath();
      roundedBox(pen, -SIGN_PX / 2, -SIGN_PX / 2, SIGN_PX, SIGN_PX, 4);
      pen.fill();
      pen.stroke();
      pen.stroke(new Path2D(BUS_SIGN));
      pen.restore();
    }
  },

  pick({ replica, mPerPx }, at) {
    const reachM = (SIGN_PX * mPerPx) / 2;
    const stop = nearest(stopsOf(replica.bus_line.rows), reachM, (each) => distance(each.at, at));
    return stop && { subject: "bus_line", id: stop.line };
  },
};
