import type { LayersList } from "@deck.gl/core";
import type { Point } from "../../generated/protocol";
import type { Replica } from "../../net/replica";
import type { Thing } from "../../net/session";

/** Closer than this, roads show their lanes and signals their states. */
export const LANES_M_PER_PX = 0.6;

/** Everything that one picture of the town depends on. */
export interface Scene {
  replica: Replica;
  tick: number;
  mPerPx: number;
}

export type Shape =
  | { form: "spot"; at: Point }
  | { form: "ring"; points: Point[] }
  | { form: "band"; points: Point[]; widthM: number };

/**
 * One kind of thing on the map. deck.gl uploads a layer's data again whenever it is a new object,
 * so `draw` must memoise the data that has not changed.
 */
export interface MapLayer {
  /** What the picture depends on, besides the zoom. It is drawn again when any of them changes. */
  inputs(scene: Scene): unknown[];
  draw(scene: Scene): LayersList;
  /** What this layer has at a point. */
  pick?(scene: Scene, at: Point): Thing | undefined;
  /** Where a thing is, if this layer shows it. */
  shapeOf?(scene: Scene, thing: Thing): Shape | undefined;
}
