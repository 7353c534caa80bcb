import type { LayersList } from "@deck.gl/core";
import type { Point } from "../../generated/protocol";
import type { Replica } from "../../net/replica";
import type { Thing } from "../../net/session";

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
 * One kind of thing on the map. `draw` runs for every picture, and deck.gl uploads a layer's data
 * again whenever it is a new object, so static data must be memoised.
 */
export interface MapLayer {
  draw(scene: Scene): LayersList;
  /** What this layer has at a point. */
  pick?(scene: Scene, at: Point): Thing | undefined;
  /** Where a thing is, if this layer shows it. */
  shapeOf?(scene: Scene, thing: Thing): Shape | undefined;
}
