import { distance } from "../base/geometry";
import { Observable } from "../base/observable";
import type { Point, Zone } from "../generated/protocol";
import type { Mark } from "../map/marks";
import { pointsArgument } from "../net/codec";
import { mostOf } from "../net/limits";
import { order, type Order } from "../net/session";
import type { Tool, ToolContext } from "./tool";

const MOST_POINTS = mostOf("zone", "points");

/** A brush. One stroke is one command, so that one undo takes it back. */
export class ZoneTool implements Tool {
  readonly use = new Observable<Zone>("homes");
  readonly radiusM = new Observable(36);
  private stroke: Point[] = [];
  /** Escape has been pressed during this drag. */
  private abandoned = false;

  constructor(private readonly context: ToolContext) {
    for (const cause of [this.use, this.radiusM]) cause.subscribe(() => context.refreshPreview());
  }

  click(at: Point, again: boolean): void {
    if (!again) void this.context.run(this.orderFor([at]));
  }

  drag(from: Point, to: Point): void {
    if (this.abandoned) return;
    const laid = this.stroke.length > 0 ? this.stroke : [from];
    // The last point follows the pointer until it is far enough from the one before to stay.
    const [before, last = from] = [laid.at(-2), laid.at(-1)];
    const stays = !before || distance(before, last) > this.radiusM.value / 2;
    this.stroke = [...(stays ? laid : laid.slice(0, -1)), to];
    if (this.stroke.length === MOST_POINTS) this.drop();
    this.context.refreshPreview();
  }

  drop(): void {
    if (this.stroke.length > 0) void this.context.run(this.orderFor(this.stroke));
    this.stroke = [];
    this.abandoned = false;
  }

  cancel(): boolean {
    this.abandoned = this.stroke.length > 0;
    this.stroke = [];
    return this.abandoned;
  }

  proposal(): Order | undefined {
    const points = this.points();
    return points.length > 0 ? this.orderFor(points) : undefined;
  }

  marks(): Mark[] {
    return [
      {
        form: "stroke",
        points: this.points(),
        radiusM: this.radiusM.value,
        tone: this.context.preview.tone,
      },
    ];
  }

  private points(): Point[] {
    const at = this.context.pointer.value;
    return this.stroke.length > 0 || !at ? this.stroke : [at];
  }

  private orderFor(points: Point[]): Order {
    return order("zone", {
      points: pointsArgument(points),
      use: this.use.value,
      radius_m: this.radiusM.value,
    });
  }
}
