import { distance, isNear, nearest, pathLength, type Pose, poseAlong } from "../../base/geometry";
import { oneOf } from "../../base/luck";
import { memoEach, memoLast } from "../../base/memo";
import type { HeldRow, WalkerRow } from "../../generated/protocol";
import type { MapLayer, Scene } from "../layer";
import { walker as walkerModel } from "../models/travellers";
import { CLOTHES } from "../palette";
import { heightOnFootM } from "./bridges";

const WALKERS_M_PER_PX = 0.8;
/** People are drawn larger than life, and no smaller than they would be at this scale. */
const TRUE_SIZE_M_PER_PX = 0.2;
const CHEST_M = 1.2;
const PICK_PX = 6;

interface Figure extends Pose {
  person: number;
}

const lengthOf = memoEach((walker: WalkerRow) => pathLength(walker.path));

function progressM(walker: WalkerRow, tick: number): number {
  const { timing, since_tick: since, until_tick: until } = walker;
  const passed = timing.filter(([ticks]) => ticks <= tick - since).length;
  const [fromTicks, fromM] = timing[passed - 1] ?? [0, 0];
  const [toTicks, toM] = timing[passed] ?? [until - since, lengthOf(walker)];
  const share = Math.max(0, tick - since - fromTicks) / Math.max(1, toTicks - fromTicks);
  return fromM + share * (toM - fromM);
}

const figuresAt = memoLast(
  (rows: readonly WalkerRow[], held: readonly HeldRow[], tick: number): Figure[] =>
    rows
      .filter(
        (walker) =>
          tick <= walker.until_tick && !held.some(({ person }) => person === walker.person),
      )
      .map((walker) => ({
        person: walker.person,
        ...poseAlong(walker.path, progressM(walker, tick)),
      })),
);

export const figuresOf = ({ replica, tick }: Scene): Figure[] =>
  figuresAt(replica.walker.rows, replica.held.rows, tick);

export const walkers: MapLayer = {
  inputs: ({ replica, tick }) => [replica.walker.value, replica.walker.rows.length > 0 && tick],

  move(scene, instancesOf) {
    const { tick, mPerPx, view } = scene;
    if (mPerPx > WALKERS_M_PER_PX) return;
    const scale = Math.max(1.15, Math.sqrt(mPerPx / TRUE_SIZE_M_PER_PX));
    for (const figure of figuresOf(scene)) {
      const { person, at } = figure;
      if (!isNear(view.box, at, 0)) continue;
      const bounceM = 0.07 * Math.abs(Math.sin(tick * 2.5 + person));
      instancesOf(walkerModel).add(
        [...at, bounceM + heightOnFootM(scene.replica.road.rows, figure)],
        0,
        [scale * 1.3, scale * 1.3, scale],
        oneOf(CLOTHES, person),
      );
    }
  },

  pick(scene, ground) {
    const { mPerPx, view } = scene;
    if (mPerPx > WALKERS_M_PER_PX) return undefined;
    const at = view.above(ground, CHEST_M);
    const figure = nearest(figuresOf(scene), Math.max(0.9, PICK_PX * mPerPx), (each) =>
      distance(each.at, at),
    );
    return figure && { subject: "person", id: figure.person };
  },

  shapeOf(scene, { subject, id }) {
    if (subject !== "person") return undefined;
    const figure = figuresOf(scene).find(({ person }) => person === id);
    return figure && { form: "spot", at: figure.at };
  },
};
