// What layers and lenses are, and the scene that they read. Layers are listed in layers/index.ts.
import type { BuildingRow, PlayerRow, Point, RoadRow } from "../generated/protocol";
import type { Instances, Model } from "../gl/buffers";
import type { Colour } from "../gl/mesh";
import type { Replica } from "../net/replica";
import type { Thing } from "../net/session";
import type { Chain } from "../why";
import type { Projection } from "./projection";
import type { Pen } from "./signs";

/** Closer than this, roads show their lanes. */
export const LANES_M_PER_PX = 1.1;

/** Ranks in the `ground` pass, up to 50. Areas take those from `area`, by kind. */
export const Rank = { land: 0, area: 1, lawn: 14, road: 16 } as const;

export type Legend =
  | { keys: readonly (readonly [label: string, colour: Colour])[] }
  | { ramp: readonly Colour[]; low: string; high: string; unit: string; hint?: string | undefined };

/** A way of colouring the town by data. */
export interface Lens {
  name: string;
  /** The measure that the server is to send as `paint`. */
  measure?: number;
  legend(replica: Replica): Legend;
  /** The data that its colours come from. When any of it is another, they are asked for again. */
  inputs?(replica: Replica): unknown[];
  /** Each must give the same array for the same colour, or the town is built again and again. */
  building?(row: BuildingRow, replica: Replica): Colour | undefined;
  road?(row: RoadRow, replica: Replica): Colour | undefined;
  write?(scene: Scene, pen: Pen): void;
}

/** Everything that a frame shows. */
export interface Scene {
  replica: Replica;
  /** With a fraction. */
  tick: number;
  view: Projection;
  /** At the centre of the view. */
  mPerPx: number;
  lens: Lens | undefined;
  me: PlayerRow | undefined;
  /** The place under the mouse. */
  pointer: Point | undefined;
  /** The subject of the open card. */
  inspected: Thing;
  /** The building that is picked for a new company, or 0. */
  premises: number;
  /** Whether the zoning brush is in hand. */
  zoning: boolean;
  /** The chain of causes to show. */
  chain: Chain | undefined;
}

/** A piece of what stands still. It is built again only when one of its inputs is another. */
export interface Chunk {
  /** Unique within its layer. */
  key: string;
  /** Its middle, so that the nearest are built first. Without one it goes before them all. */
  at?: Point;
  inputs: readonly unknown[];
  build: Model;
}

export type Shape =
  | { form: "spot"; at: Point; heightM?: number }
  | { form: "ring"; points: Point[]; heightM?: number }
  | { form: "stroke"; points: Point[]; radiusM: number }
  | { form: "band"; points: Point[]; widthM: number };

export interface MapLayer {
  /** What `chunks` and `move` read, besides the view and the lens. A change draws a frame. */
  inputs?(scene: Scene): unknown[];
  chunks?(scene: Scene, rich: boolean): Chunk[];
  /** Places what moves, by adding to each model's instances. */
  move?(scene: Scene, instancesOf: (model: Model) => Instances): void;
  /** Writes over the picture, in CSS pixels. What it reads must be among `writingInputs`. */
  write?(scene: Scene, pen: CanvasRenderingContext2D): void;
  writingInputs?(scene: Scene): unknown[];
  /** What is seen in front of a place on the ground. */
  pick?(scene: Scene, at: Point): Thing | undefined;
  shapeOf?(scene: Scene, thing: Thing): Shape | undefined;
}
