// Junctions and bends.
import { IconLayer } from "@deck.gl/layers";
import { distance, nearest, ORIGIN } from "../../base/geometry";
import { memoLast } from "../../base/memo";
import type { JunctionRow, Point, RoadRow } from "../../generated/protocol";
import { sprites } from "../sprites";
import { LANES_M_PER_PX, type MapLayer } from "./layer";
import { endsOf } from "./streets";

const NODES_M_PER_PX = 2.2;
const JUNCTION_REACH_M = 4;
const BEND_REACH_M = 2;

const placeOf = (junction: JunctionRow): Point => junction.at[0] ?? ORIGIN;

const markedOf = memoLast((junctions: readonly JunctionRow[], close: boolean) =>
  junctions.filter(({ control }) => control === "stop" || (control === "signals" && !close)),
);

const nodesOf = memoLast((roads: readonly RoadRow[]) => {
  const places = new Map<number, Point>();
  for (const road of roads) {
    const [from, to] = endsOf(road);
    places.set(road.from_node, from).set(road.to_node, to);
  }
  return places;
});

export const nodes: MapLayer = {
  inputs: ({ replica }) => [replica.junction.value],

  draw: ({ replica, mPerPx }) => [
    mPerPx < NODES_M_PER_PX &&
      new IconLayer<JunctionRow>({
        ...sprites(),
        id: "junctions",
        data: markedOf(replica.junction.rows, mPerPx < LANES_M_PER_PX),
        getIcon: (junction) => junction.control,
        getPosition: placeOf,
        getAngle: 90,
        getSize: 2,
        sizeMinPixels: 8,
      }),
  ],

  pick({ replica, mPerPx }, at) {
    if (mPerPx >= NODES_M_PER_PX) return undefined;
    const reachM = Math.max(JUNCTION_REACH_M, 5 * mPerPx);
    const id =
      nearest(replica.junction.rows, reachM, (each) => distance(placeOf(each), at))?.id ??
      nearest(nodesOf(replica.road.rows), BEND_REACH_M, ([, place]) => distance(place, at))?.[0];
    return id ? { subject: "node", id } : undefined;
  },

  shapeOf({ replica }, { subject, id }) {
    if (subject !== "node") return undefined;
    const at = replica.junction.find(id)?.at[0] ?? nodesOf(replica.road.rows).get(id);
    return at && { form: "spot", at };
  },
};
