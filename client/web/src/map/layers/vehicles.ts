import { IconLayer } from "@deck.gl/layers";
import {
  beside,
  distance,
  distanceToSegment,
  headingDeg,
  nearest,
  type Pose,
  poseAlong,
} from "../../base/geometry";
import { memoEach, memoLast } from "../../base/memo";
import { type RoadRow, TICK_S, type VehicleKind, type VehicleRow } from "../../generated/protocol";
import type { Thing } from "../../net/session";
import { WHITE } from "../palette";
import { sprites, vehicleAspects } from "../sprites";
import type { MapLayer } from "./layer";
import { endsOf, widthM } from "./streets";

const WINDOWS_M_PER_PX = 0.45;
const PICK_PX = 9;
const STOPPED_BELOW_DM_PER_S = 5;
/** The estimated tick may trail a fresh row's. Backing up that little hides the difference. */
const MOST_BEHIND_M = 8;
const LEAST_WIDTH_PX: Record<VehicleKind, number> = { car: 4.5, lorry: 4.5, bus: 5, bicycle: 5 };
const HIDDEN = [255, 255, 255, 70] as const;
/** A road that meets a bridge at less than this angle is leading on to it. */
const LEAST_CROSSING_SINE = 0.4;

/** A vehicle, with the pose of its middle. */
interface Body extends Pose {
  vehicle: VehicleRow;
}

function bodyOf(vehicle: VehicleRow, tick: number): Body {
  const travelledM = ((tick - vehicle.tick) * TICK_S * vehicle.speed_dm_per_s) / 10;
  const frontM = Math.max(travelledM, -MOST_BEHIND_M);
  const lengthM = vehicle.length_dm / 10;
  const front = poseAlong(vehicle.path, frontM);
  const back = poseAlong(vehicle.path, frontM - lengthM).at;
  if (distance(back, front.at) > 0) front.headingDeg = headingDeg(back, front.at);
  return { vehicle, at: beside(front, -lengthM / 2, 0), headingDeg: front.headingDeg };
}

const bodiesOf = memoLast((rows: readonly VehicleRow[], tick: number) =>
  rows.map((vehicle) => bodyOf(vehicle, tick)),
);

const bridgesOf = memoEach((roads: readonly RoadRow[]) =>
  roads
    .filter((road) => road.bridge)
    .map((road) => ({ ends: endsOf(road), reachM: widthM(road) / 2 + 2 })),
);

function isCovered(body: Body, roads: readonly RoadRow[]): boolean {
  if (body.vehicle.level !== 0) return body.vehicle.level < 0;
  return bridgesOf(roads).some(
    ({ ends, reachM }) =>
      distanceToSegment(body.at, ...ends) < reachM &&
      Math.abs(Math.sin(((body.headingDeg - headingDeg(...ends)) * Math.PI) / 180)) >
        LEAST_CROSSING_SINE,
  );
}

/** A car or a bicycle stands for its driver. */
const thingOf = ({ id, kind, person }: VehicleRow): Thing =>
  person && kind !== "lorry" ? { subject: "person", id: person } : { subject: "vehicle", id };

export const vehicles: MapLayer = {
  inputs: ({ replica, tick }) => [replica.vehicle.value, replica.vehicle.rows.length > 0 && tick],

  draw({ replica, tick, mPerPx }) {
    const close = mPerPx < WINDOWS_M_PER_PX;
    return [
      new IconLayer<Body>({
        ...sprites(),
        id: "vehicles",
        data: bodiesOf(replica.vehicle.rows, tick),
        getPosition: (body) => body.at,
        getAngle: (body) => body.headingDeg,
        getIcon: ({ vehicle: { kind, speed_dm_per_s: speed } }) =>
          `${speed < STOPPED_BELOW_DM_PER_S ? "stopped" : "moving"}-${close || kind !== "car" ? kind : "pill"}`,
        getSize: ({ vehicle: { kind, length_dm } }) =>
          Math.max(length_dm / 10 / vehicleAspects[kind], LEAST_WIDTH_PX[kind] * mPerPx),
        getColor: (body) => (close && isCovered(body, replica.road.rows) ? HIDDEN : WHITE),
        updateTriggers: { getIcon: close, getColor: close, getSize: mPerPx },
      }),
    ];
  },

  pick({ replica, tick, mPerPx }, at) {
    const body = nearest(
      bodiesOf(replica.vehicle.rows, tick),
      Math.max(1.3, PICK_PX * mPerPx),
      (each) => {
        const halfM = each.vehicle.length_dm / 20;
        return distanceToSegment(at, beside(each, -halfM, 0), beside(each, halfM, 0));
      },
    );
    return body && thingOf(body.vehicle);
  },

  shapeOf({ replica, tick }, { subject, id }) {
    if (subject !== "person" && subject !== "vehicle") return undefined;
    const body = bodiesOf(replica.vehicle.rows, tick).find(
      ({ vehicle }) => (subject === "person" ? vehicle.person : vehicle.id) === id,
    );
    return body && { form: "spot", at: body.at };
  },
};
