import { ScatterplotLayer } from "@deck.gl/layers";
import { ORIGIN } from "../../base/geometry";
import { memoLast } from "../../base/memo";
import type { CrowdRow } from "../../generated/protocol";
import type { Parts } from "../../net/replica";
import { INK, MOVING, STOPPED } from "../palette";
import type { MapLayer } from "./layer";

/** Ids repeat from part to part, so the layer's merged rows would lose some. */
const crowdsOf = memoLast((parts: Parts<CrowdRow>) =>
  [...parts.values()].flatMap((part) => [...part.values()]),
);

export const crowds: MapLayer = {
  inputs: ({ replica }) => [replica.crowd.value],

  draw: ({ replica }) => [
    replica.crowd.value.size > 0 &&
      new ScatterplotLayer<CrowdRow>({
        id: "crowds",
        data: crowdsOf(replica.crowd.value),
        getPosition: (crowd) => crowd.at[0] ?? ORIGIN,
        getRadius: (crowd) => 1.6 + Math.sqrt(crowd.vehicles) * 0.8,
        radiusUnits: "pixels",
        radiusMaxPixels: 9,
        getFillColor: (crowd) => (crowd.jammed ? STOPPED : MOVING),
        stroked: true,
        getLineColor: INK,
        getLineWidth: 0.8,
        lineWidthUnits: "pixels",
      }),
  ],
};
