// Junctions and bends.
import { distance, nearest, ORIGIN, spotOf } from "../../base/geometry";
import { memoLast } from "../../base/memo";
import { circle } from "../../base/outlines";
import type { Control, Point, RoadRow } from "../../generated/protocol";
import type { Model } from "../../gl/buffers";
import { prism, post } from "../../gl/solids";
import { LANES_M_PER_PX, type MapLayer } from "../layer";
import { STOPPED, WHITE } from "../palette";
import { endsOf } from "./streets";

const NODES_M_PER_PX = 2.2;
const JUNCTION_REACH_M = 4;
const BEND_REACH_M = 2;

/** An octagon painted on the road, where all must stop. */
const stopMark: Model = ({ solid }) => {
  post(solid.paint(WHITE), ORIGIN, 1.5, 0, 0.04);
  prism(solid.paint(STOPPED), circle(ORIGIN, 1.2, 8), 0, 0.08);
};

const miniRoundabout: Model = ({ solid }) =>
  prism(solid.paint(WHITE), circle(ORIGIN, 1.8, 14), 0, 0.08);

const controlMarks: Partial<Record<Control, Model>> = {
  stop: stopMark,
  mini_roundabout: miniRoundabout,
};

export const nodesOf = memoLast((roads: readonly RoadRow[]) => {
  const places = new Map<number, Point>();
  for (const road of roads) {
    const [from, to] = endsOf(road);
    places.set(road.from_node, from).set(road.to_node, to);
  }
  return places;
});

export const nodes: MapLayer = {
  inputs: ({ replica }) => [replica.junction.value],

  move({ replica, mPerPx }, instancesOf) {
    for (const junction of mPerPx < LANES_M_PER_PX ? replica.junction.rows : []) {
      const mark = controlMarks[junction.control];
      if (mark) instancesOf(mark).add([...spotOf(junction), 0], 0, [1, 1, 1], WHITE);
    }
  },

  pick({ replica, mPerPx }, at) {
    if (mPerPx >= NODES_M_PER_PX) return undefined;
    const reachM = Math.max(JUNCTION_REACH_M, 5 * mPerPx);
    const id =
      nearest(replica.junction.rows, reachM, (each) => distance(spotOf(each), at))?.id ??
      nearest(nodesOf(replica.road.rows), BEND_REACH_M, ([, place]) => distance(place, at))?.[0];
    return id ? { subject: "node", id } : undefined;
  },

  shapeOf({ replica }, { subject, id }) {
    if (subject !== "node") return undefined;
    const at = replica.junction.find(id)?.at[0] ?? nodesOf(replica.road.rows).get(id);
    return at && { form: "spot", at };
  },
};
