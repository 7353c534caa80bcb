import type { Observable } from "../base/observable";
import type { Point } from "../generated/protocol";
import type { Camera } from "../map/camera";
import type { Scene } from "../map/layer";
import type { Mark } from "../map/marks";
import type { Order, Session, Thing } from "../net/session";
import type { Preview } from "./preview";

/** What a tool may ask of the game. */
export interface ToolContext {
  readonly session: Session;
  readonly camera: Camera;
  readonly preview: Preview;
  readonly pointer: Observable<Point | undefined>;
  scene(): Scene;
  inspect(thing: Thing): void;
  select(thing: Thing): void;
  run(order: Order): Promise<boolean>;
  choose(tool: Tool): void;
  refreshPreview(): void;
}

/** What the pointer does on the map. A tool only composes commands; the server judges them. */
export interface Tool {
  /** `again` is true for the second click of a double click. */
  click(at: Point, again: boolean): void;
  /** A tool with this takes drags, step by step, so that they do not pan. */
  drag?(from: Point, to: Point): void;
  /** Ends a drag. */
  drop?(): void;
  marks(scene: Scene): Mark[];
  /** The command to preview, as things stand. */
  proposal?(): Order | undefined;
  /** Carries out the work in hand. */
  finish?(): void;
  /** Takes back the last click, and says whether there was one. */
  undo?(): boolean;
  /** Drops the work in hand, and says whether there was any. */
  cancel?(): boolean;
}
