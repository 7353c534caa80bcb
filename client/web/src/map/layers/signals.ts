import { IconLayer } from "@deck.gl/layers";
import { distance } from "../../base/geometry";
import { memoLast } from "../../base/memo";
import type { Point, RoadRow } from "../../generated/protocol";
import { sprites } from "../sprites";
import type { MapLayer } from "./layer";

const SIGNALS_M_PER_PX = 1.3;
/** A map often marks each arm of a junction; one picture stands for them all. */
const SPACING_M = 20;

const placesOf = memoLast((roads: readonly RoadRow[]): Point[] => {
  const places: Point[] = [];
  for (const { ends, signals } of roads) {
    for (const end of ends.filter((_, i) => signals & (1 << i))) {
      if (places.every((place) => distance(place, end) > SPACING_M)) places.push(end);
    }
  }
  return places;
});

export const signals: MapLayer = {
  inputs: ({ replica }) => [replica.road.value],

  draw: ({ replica, mPerPx }) => [
    mPerPx < SIGNALS_M_PER_PX &&
      new IconLayer<Point>({
        ...sprites(),
        id: "signals",
        data: placesOf(replica.road.rows),
        getIcon: () => "signal",
        getPosition: (place) => place,
        getAngle: 90,
        getSize: 2,
        sizeMinPixels: 8,
      }),
  ],
};
