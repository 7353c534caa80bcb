import { PathLayer, ScatterplotLayer } from "@deck.gl/layers";
import { poseAlong } from "../../base/geometry";
import type { SignalRow } from "../../generated/protocol";
import { type Colour, GO, INK, STOPPED } from "../palette";
import { LANES_M_PER_PX, type MapLayer } from "./layer";

const LAMP_BEYOND_KERB_M = 1.2;

const colourOf = ({ green }: SignalRow): Colour => (green ? GO : STOPPED);

/** A stop line in the signal's colour, and a lamp at the kerb. Red is also the heavier. */
export const signals: MapLayer = {
  inputs: ({ replica }) => [replica.signal.value],

  draw: ({ replica, mPerPx }) =>
    mPerPx >= LANES_M_PER_PX
      ? []
      : [
          new PathLayer<SignalRow>({
            id: "stop-lines",
            data: replica.signal.rows,
            getPath: (signal) => signal.line,
            getColor: colourOf,
            getWidth: (signal) => (signal.green ? 0.3 : 0.7),
            widthMinPixels: 1.5,
            antialiasing: true,
          }),
          new ScatterplotLayer<SignalRow>({
            id: "signal-lamps",
            data: replica.signal.rows,
            getPosition: (signal) => poseAlong(signal.line, -LAMP_BEYOND_KERB_M).at,
            getFillColor: colourOf,
            getRadius: 0.7,
            radiusMinPixels: 3,
            stroked: true,
            getLineColor: INK,
            getLineWidth: 0.3,
            lineWidthMinPixels: 1,
          }),
        ],
};
