import {
  beside,
  distance,
  distanceToSegment,
  headingDeg,
  isNear,
  nearest,
  ORIGIN,
  type Pose,
  poseAlong,
  turnDeg,
  between,
} from "../../base/geometry";
import { oneOf } from "../../base/luck";
import { memoLast } from "../../base/memo";
import { type Point, TICK_S, type VehicleRow } from "../../generated/protocol";
import { rectangle } from "../../gl/solids";
import type { Thing } from "../../net/session";
import type { MapLayer, Scene } from "../layer";
import { brakeLights, speck, vehicleModels } from "../models/travellers";
import { BUS, CAR_PAINTS, MOVING, STOPPED, WHITE } from "../palette";
import { heightOnBridgeM } from "./bridges";

const MODELS_M_PER_PX = 0.9;
const PICK_PX = 8;
const LEAST_WIDTH_PX = 2.6;
const STOPPED_BELOW_DM_PER_S = 5;
/** The estimated tick may trail a fresh row's. Backing up that little hides the difference. */
const MOST_BEHIND_M = 8;
/** A fresh row puts a vehicle a little elsewhere. It slides there over this many ticks. */
const GLIDE_TICKS = 3;
const LONGEST_GLIDE_M = 20;

/** A vehicle, with the pose of its middle. */
export interface Body extends Pose {
  vehicle: VehicleRow;
  /** What is left of the gap between the last row and this one, as of `sinceTick`. */
  slip?: { by: Point; turnDeg: number; sinceTick: number };
}

function poseOf(vehicle: VehicleRow, tick: number): Pose {
  const travelledM = ((tick - vehicle.tick) * TICK_S * vehicle.speed_dm_per_s) / 10;
  const frontM = Math.max(travelledM, -MOST_BEHIND_M);
  const lengthM = vehicle.length_dm / 10;
  const front = poseAlong(vehicle.path, frontM);
  const back = poseAlong(vehicle.path, frontM - lengthM).at;
  if (distance(back, front.at) > 0) front.headingDeg = headingDeg(back, front.at);
  return { at: beside(front, -lengthM / 2, 0), headingDeg: front.headingDeg };
}

function placed(vehicle: VehicleRow, slip: Body["slip"], tick: number): Body {
  const { at, headingDeg } = poseOf(vehicle, tick);
  const share = slip ? Math.min(1, 1 - (tick - slip.sinceTick) / GLIDE_TICKS) : 0;
  if (!slip || share <= 0) return { vehicle, at, headingDeg };
  const [x, y] = between(ORIGIN, slip.by, share);
  return {
    vehicle,
    slip,
    at: [at[0] + x, at[1] + y],
    headingDeg: headingDeg + slip.turnDeg * share,
  };
}

function moved(last: Body | undefined, vehicle: VehicleRow, tick: number): Body {
  if (!last || last.vehicle === vehicle) return placed(vehicle, last?.slip, tick);
  const [was, is] = [placed(last.vehicle, last.slip, tick), placed(vehicle, undefined, tick)];
  if (distance(was.at, is.at) > LONGEST_GLIDE_M) return is;
  const by: Point = [was.at[0] - is.at[0], was.at[1] - is.at[1]];
  return placed(
    vehicle,
    { by, turnDeg: turnDeg(is.headingDeg, was.headingDeg), sinceTick: tick },
    tick,
  );
}

let lastBodies: Body[] = [];

const bodiesAt = memoLast((rows: readonly VehicleRow[], tick: number) => {
  // Both lists rise by id.
  let i = 0;
  lastBodies = rows.map((vehicle) => {
    while ((lastBodies[i]?.vehicle.id ?? Infinity) < vehicle.id) i++;
    return moved(
      lastBodies[i]?.vehicle.id === vehicle.id ? lastBodies[i] : undefined,
      vehicle,
      tick,
    );
  });
  return lastBodies;
});

export const bodiesOf = ({ replica, tick }: Scene): Body[] => bodiesAt(replica.vehicle.rows, tick);

const floorOf = ({ replica }: Scene, { vehicle, at }: Body): number =>
  vehicle.level > 0 ? heightOnBridgeM(replica.road.rows, at) : 0;

/** A car or a bicycle stands for its driver. */
const thingOf = ({ id, kind, person }: VehicleRow): Thing =>
  person && kind !== "lorry" ? { subject: "person", id: person } : { subject: "vehicle", id };

export const vehicles: MapLayer = {
  inputs: ({ replica, tick }) => [replica.vehicle.value, replica.vehicle.rows.length > 0 && tick],

  move(scene, instancesOf) {
    const { view, mPerPx } = scene;
    const close = mPerPx < MODELS_M_PER_PX;
    for (const body of bodiesOf(scene)) {
      const { at, headingDeg, vehicle } = body;
      if (!isNear(view.box, at, 10)) continue;
      const { model, lengthM, widthM } = vehicleModels[vehicle.kind];
      const trueM = vehicle.length_dm / 10;
      const stopped = vehicle.speed_dm_per_s < STOPPED_BELOW_DM_PER_S;
      const paint = vehicle.kind === "bus" ? BUS : oneOf(CAR_PAINTS, vehicle.person || vehicle.id);
      const z = floorOf(scene, body);
      if (!close) {
        const sideM = Math.max(widthM, LEAST_WIDTH_PX * mPerPx);
        const tint = stopped ? STOPPED : vehicle.kind === "bus" ? BUS : MOVING;
        instancesOf(speck).add(
          [at[0], at[1], z],
          headingDeg,
          [Math.max(trueM, sideM * 1.5), sideM, sideM],
          tint,
        );
      } else if (vehicle.level < 0) {
        // In a tunnel it shows only as a trace on the ground.
        instancesOf(speck).add([at[0], at[1], 0], headingDeg, [trueM, widthM / 2, 0.02], paint);
      } else {
        instancesOf(model).add([at[0], at[1], z], headingDeg, [trueM / lengthM, 1, 1], paint);
        if (!stopped || vehicle.kind === "bicycle") continue;
        instancesOf(brakeLights).add(
          [...beside(body, -trueM / 2, 0), z],
          headingDeg,
          [1, widthM, 1],
          WHITE,
        );
      }
    }
  },

  pick(scene, ground) {
    const reachM = Math.max(1.3, PICK_PX * scene.mPerPx);
    const body = nearest(bodiesOf(scene), reachM, (each) => {
      if (Math.abs(each.at[0] - ground[0]) > reachM + 40) return Infinity;
      const halfM = each.vehicle.length_dm / 20;
      const at = scene.view.above(ground, floorOf(scene, each) + 1);
      return distanceToSegment(at, beside(each, -halfM, 0), beside(each, halfM, 0));
    });
    return body && thingOf(body.vehicle);
  },

  shapeOf(scene, { subject, id }) {
    if (subject !== "person" && subject !== "vehicle") return undefined;
    const body = bodiesOf(scene).find(
      ({ vehicle }) => (subject === "person" ? vehicle.person : vehicle.id) === id,
    );
    if (!body) return undefined;
    const floorM = floorOf(scene, body);
    if (scene.mPerPx > MODELS_M_PER_PX / 2 || floorM > 0)
      return { form: "spot", at: body.at, heightM: floorM };
    const { widthM, heightM } = vehicleModels[body.vehicle.kind];
    return {
      form: "ring",
      points: rectangle(body, body.vehicle.length_dm / 10 + 0.4, widthM + 0.4),
      heightM,
    };
  },
};
