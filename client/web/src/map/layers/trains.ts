import {
  beside,
  between,
  clamp,
  distanceToSegment,
  headingDeg,
  nearest,
  ORIGIN,
  pathLength,
  type Pose,
  poseAlong,
} from "../../base/geometry";
import { TICK_S, type TrainKind, type TrainRow } from "../../generated/protocol";
import type { MapLayer } from "../layer";
import { carriage, CARRIAGE_M, speck } from "../models/travellers";
import { BUS, TRAIN } from "../palette";

const MODELS_M_PER_PX = 0.9;
const PICK_PX = 8;
const WIDTH_M = 2.8;
const LEAST_WIDTH_PX = 5;
const usualCarM: Record<TrainKind, number> = { train: 25, metro: 18, tram: 10 };

interface Car extends Pose {
  lengthM: number;
  /** Negative in a tunnel. */
  heightM: number;
}

function heightAt({ heights }: TrainRow, alongM: number): number {
  const next = heights.findIndex(([atM]) => atM > alongM);
  const [fromM, from] = (next < 0 ? heights.at(-1) : heights[next - 1]) ?? ORIGIN;
  const [toM, to] = heights[next] ?? [Infinity, from];
  return from < 0 || to < 0 ? from : from + ((to - from) * (alongM - fromM)) / (toM - fromM);
}

/** From the rear. */
function carsOf(train: TrainRow, tick: number): Car[] {
  const wholeM = train.length_dm / 10;
  const goneM = ((tick - train.tick) * TICK_S * train.speed_dm_per_s) / 10;
  const rearM = clamp(goneM, 0, Math.max(0, pathLength(train.path) - wholeM));
  const count = Math.max(1, Math.round(wholeM / usualCarM[train.kind]));
  const lengthM = wholeM / count;
  return Array.from({ length: count }, (_, i) => {
    const backM = rearM + i * lengthM;
    const [back, front] = [
      poseAlong(train.path, backM).at,
      poseAlong(train.path, backM + lengthM).at,
    ];
    return {
      at: between(back, front, 0.5),
      headingDeg: headingDeg(back, front),
      lengthM,
      heightM: heightAt(train, backM + lengthM / 2),
    };
  });
}

export const trains: MapLayer = {
  inputs: ({ replica, tick }) => [replica.train.value, replica.train.rows.length > 0 && tick],

  move({ replica, tick, mPerPx }, instancesOf) {
    const sideM = Math.max(WIDTH_M, LEAST_WIDTH_PX * mPerPx);
    for (const train of replica.train.rows) {
      const paint = train.kind === "tram" ? BUS : TRAIN;
      for (const { at, headingDeg, lengthM, heightM } of carsOf(train, tick)) {
        // In a tunnel it shows only as a trace on the ground.
        if (heightM < 0 || mPerPx >= MODELS_M_PER_PX)
          instancesOf(speck).add(
            [...at, 0],
            headingDeg,
            [Math.max(lengthM - 1, sideM), sideM, heightM < 0 ? 0.1 : sideM],
            paint,
          );
        else
          instancesOf(carriage).add(
            [...at, heightM + 0.3],
            headingDeg,
            [lengthM / CARRIAGE_M, 1, 1],
            paint,
          );
      }
    }
  },

  pick({ replica, tick, view, mPerPx }, ground) {
    const train = nearest(replica.train.rows, Math.max(WIDTH_M, PICK_PX * mPerPx), (each) =>
      Math.min(
        ...carsOf(each, tick).map((car) =>
          distanceToSegment(
            view.above(ground, car.heightM + 2),
            beside(car, -car.lengthM / 2, 0),
            beside(car, car.lengthM / 2, 0),
          ),
        ),
      ),
    );
    return train && { subject: "train", id: train.id };
  },

  shapeOf({ replica, tick }, { subject, id }) {
    const train = subject === "train" ? replica.train.find(id) : undefined;
    const front = train && carsOf(train, tick).at(-1);
    return front && { form: "spot", at: front.at, heightM: Math.max(front.heightM, 0) };
  },
};
