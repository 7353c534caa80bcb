import { spotOf } from "../../base/geometry";
import type { MapLayer } from "../layer";
import { speck } from "../models/travellers";
import { MOVING, STOPPED } from "../palette";

export const crowds: MapLayer = {
  inputs: ({ replica }) => [replica.crowd.value],

  move({ replica, mPerPx }, instancesOf) {
    // Ids repeat from part to part, so the layer's merged rows would lose some.
    for (const part of replica.crowd.value.values()) {
      for (const crowd of part.values()) {
        const sideM = Math.min(9, 2 + Math.sqrt(crowd.vehicles)) * mPerPx;
        const tint = crowd.jammed ? STOPPED : MOVING;
        instancesOf(speck).add([...spotOf(crowd), 0], 45, [sideM, sideM, sideM], tint);
      }
    }
  },
};
