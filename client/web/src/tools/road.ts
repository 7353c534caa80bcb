import { pathLength } from "../base/geometry";
import { Observable } from "../base/observable";
import { spline } from "../base/outlines";
import type { CommandArgs, Point } from "../generated/protocol";
import { crossSectionsOf } from "../map/layers/cross_section";
import { order, type Order } from "../net/session";
import { PointsTool } from "./points_tool";
import { snap } from "./snapping";
import type { ToolContext } from "./tool";

export type RoadOptions = Required<Omit<CommandArgs["build_road"], "points" | "right_of_way_m">>;

const USUAL_WIDTH_M = 10;
/** The server rounds each corner, so a curve needs a point only this often. */
const CURVE_STEP_M = 14;
const MOST_CURVE_STEPS = 40;

export class RoadTool extends PointsTool<RoadOptions> {
  readonly curved = new Observable(false);
  readonly snapping = new Observable(true);

  constructor(context: ToolContext) {
    super(context, {
      kind: "street",
      style: "",
      oneway: false,
      bridge: false,
      tunnel: false,
      name: "",
    });
    for (const cause of [this.curved, this.snapping])
      cause.subscribe(() => context.refreshPreview());
  }

  protected sketchWidthM(): number {
    const { style, kind } = this.options.value;
    const { replica } = this.context.session;
    const row = replica.style.rows.find(({ name }) => name === (style || kind));
    return crossSectionsOf(replica.lane.rows).get(row?.id ?? 0)?.widthM ?? USUAL_WIDTH_M;
  }

  protected override snapped(at: Point): Point {
    return this.snapping.value ? snap(this.context.scene(), at, this.points.value) : at;
  }

  protected override shaped(points: Point[]): Point[] {
    if (!this.curved.value || points.length < 3) return points;
    return spline(points, Math.max(CURVE_STEP_M, pathLength(points) / MOST_CURVE_STEPS));
  }

  protected orderWith(points: string): Order {
    return order("build_road", { ...this.options.value, points });
  }
}
