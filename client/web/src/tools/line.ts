import { distance, nearest, spotOf } from "../base/geometry";
import { Observable } from "../base/observable";
import type { CommandArgs, Point } from "../generated/protocol";
import type { Mark } from "../map/marks";
import { pointsArgument } from "../net/codec";
import { order, type Order } from "../net/session";
import { PointsTool } from "./points_tool";
import type { ToolContext } from "./tool";

export type LineOptions = Required<Omit<CommandArgs["build_line"], "stops">>;

export const STOP_EDITS = ["add", "move", "remove"] as const;
export type StopEdit = (typeof STOP_EDITS)[number];

const SNAP_PX = 12;

/** Draws a new line or, while `editing`, changes the stops of one. */
export class LineTool extends PointsTool<LineOptions> {
  readonly editing = new Observable<{ line: number; edit: StopEdit } | undefined>(undefined);

  constructor(context: ToolContext) {
    super(context, { mode: "bus", every_min: 5, ring: false, name: "", payer: "auto" });
    this.editing.subscribe(() => this.points.set([]));
  }

  override click(at: Point, again: boolean): void {
    const change = this.changeAt(at);
    if (!this.editing.value) super.click(at, again);
    else if (again) return;
    else if (change) void this.context.run(change).then((done) => done && this.points.set([]));
    else this.points.set([this.snapped(at)]);
  }

  override proposal(): Order | undefined {
    const at = this.context.pointer.value;
    return this.editing.value ? at && this.changeAt(at) : super.proposal();
  }

  override finish(): void {
    if (this.editing.value) this.editing.set(undefined);
    else super.finish();
  }

  override cancel(): boolean {
    if (super.cancel()) return true;
    const edited = !!this.editing.value;
    this.editing.set(undefined);
    return edited;
  }

  /** The way that its vehicles would take, once the server has found one. */
  override marks(): Mark[] {
    const { preview } = this.context;
    const course = preview.selectionMarks(preview.tone);
    const straight = course.length === 0 && !this.editing.value;
    return [...course, ...super.marks().filter(({ form }) => straight || form !== "band")];
  }

  protected sketchWidthM(): number {
    return 0;
  }

  /** To a stop or a station. */
  protected override snapped(at: Point): Point {
    const { replica, mPerPx } = this.context.scene();
    const places = [...replica.stop.rows, ...replica.station.rows].map(spotOf);
    return nearest(places, SNAP_PX * mPerPx, (place) => distance(place, at)) ?? at;
  }

  protected orderWith(stops: string): Order {
    return order("build_line", { ...this.options.value, stops });
  }

  /** Nothing until a stop that is to move has been picked. */
  private changeAt(point: Point): Order | undefined {
    if (!this.editing.value) return undefined;
    const { line, edit } = this.editing.value;
    const at = pointsArgument([this.snapped(point)]);
    if (edit !== "move") return order(`${edit}_stop`, { line, at });
    const from = pointsArgument(this.points.value);
    return from ? order("move_stop", { line, from, to: at }) : undefined;
  }
}
