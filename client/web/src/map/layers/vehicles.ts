import { IconLayer } from "@deck.gl/layers";
import { distance, nearest, type Pose, poseAlong } from "../../base/geometry";
import { memoLast } from "../../base/memo";
import { TICK_S, type VehicleRow } from "../../generated/protocol";
import { sprites } from "../sprites";
import type { MapLayer } from "./layer";

const WIDTH_M = 2.3;
const WINDOWS_M_PER_PX = 0.45;
const PICK_PX = 9;
const STOPPED_BELOW_DM_PER_S = 5;
/** The estimated tick may trail a fresh row's. Backing up that little hides the difference. */
const MOST_BEHIND_M = 8;

function poseOf(vehicle: VehicleRow, tick: number): Pose {
  const travelledM = ((tick - vehicle.tick) * TICK_S * vehicle.speed_dm_per_s) / 10;
  return poseAlong(vehicle.path, Math.max(travelledM, -MOST_BEHIND_M));
}

const columnsOf = memoLast((rows: readonly VehicleRow[], tick: number) => {
  const positions = new Float32Array(rows.length * 3);
  const angles = new Float32Array(rows.length);
  rows.forEach((vehicle, i) => {
    const pose = poseOf(vehicle, tick);
    positions.set(pose.at, i * 3);
    angles[i] = pose.headingDeg;
  });
  return {
    length: rows.length,
    attributes: {
      getPosition: { value: positions, size: 3 },
      getAngle: { value: angles, size: 1 },
    },
  };
});

export const vehicles: MapLayer = {
  inputs: ({ replica, tick }) => [replica.vehicle.value, replica.vehicle.rows.length > 0 && tick],

  draw({ replica, tick, mPerPx }) {
    const { rows } = replica.vehicle;
    const body = mPerPx < WINDOWS_M_PER_PX ? "car" : "pill";
    const [moving, stopped] = [`moving-${body}`, `stopped-${body}`];
    return [
      new IconLayer({
        ...sprites(),
        id: "vehicles",
        data: columnsOf(rows, tick),
        getIcon: (_, { index }) =>
          (rows[index]?.speed_dm_per_s ?? 0) < STOPPED_BELOW_DM_PER_S ? stopped : moving,
        updateTriggers: { getIcon: body },
        getSize: WIDTH_M,
        sizeMinPixels: mPerPx < 2.5 ? 5 : 4,
      }),
    ];
  },

  pick({ replica, tick, mPerPx }, at) {
    const reachM = Math.max(WIDTH_M, PICK_PX * mPerPx);
    const vehicle = nearest(replica.vehicle.rows, reachM, (each) =>
      distance(poseOf(each, tick).at, at),
    );
    return vehicle && { subject: "person", id: vehicle.person };
  },

  shapeOf({ replica, tick }, { subject, id }) {
    if (subject !== "person") return undefined;
    const vehicle = replica.vehicle.rows.find(({ person }) => person === id);
    return vehicle && { form: "spot", at: poseOf(vehicle, tick).at };
  },
};
