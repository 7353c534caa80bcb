import { closestOnSegment, distance, nearest, ORIGIN } from "../base/geometry";
import { Observable } from "../base/observable";
import type { CommandArgs, Point } from "../generated/protocol";
import { pointsArgument } from "../net/codec";
import { order, type Order } from "../net/session";
import { CurveTool } from "./curve_tool";
import type { ToolContext } from "./tool";

export type TrackOptions = Required<Omit<CommandArgs["lay_track"], "points">>;

const SNAP_PX = 12;

/** Lays track or, while `placing`, builds a station wherever it is clicked. */
export class TrackTool extends CurveTool<TrackOptions> {
  readonly placing = new Observable(false);

  constructor(context: ToolContext) {
    super(context, { level: "ground", kind: "train", single: false, name: "", payer: "auto" });
    this.placing.subscribe(() => this.cancel());
  }

  override click(at: Point, again: boolean): void {
    if (!this.placing.value) super.click(at, again);
    else if (!again) void this.context.run(this.stationAt(at));
  }

  override proposal(): Order | undefined {
    const at = this.context.pointer.value;
    return this.placing.value ? at && this.stationAt(at) : super.proposal();
  }

  protected sketchWidthM(): number {
    const { level, single } = this.options.value;
    return single || level === "street" ? 4 : 8;
  }

  /** To the end of a track, or else onto one. */
  protected override snapped(at: Point): Point {
    const { replica, mPerPx } = this.context.scene();
    const tracks =
      this.options.value.level === "street" && !this.placing.value ? [] : replica.track.rows;
    const among = (points: Point[]): Point | undefined =>
      nearest(points, SNAP_PX * mPerPx, (each) => distance(each, at));
    const ends = this.placing.value ? [] : tracks.flatMap(({ course }) => course);
    return (
      among(ends) ??
      among(
        tracks.map(({ course: [from = ORIGIN, to = ORIGIN] }) => closestOnSegment(at, from, to)),
      ) ??
      at
    );
  }

  protected override shaped(points: Point[]): Point[] {
    return this.options.value.level === "street" ? points : super.shaped(points);
  }

  protected orderWith(points: string): Order {
    return order("lay_track", { ...this.options.value, points });
  }

  private stationAt(at: Point): Order {
    const { name, payer } = this.options.value;
    return order("build_station", { at: pointsArgument([this.snapped(at)]), name, payer });
  }
}
