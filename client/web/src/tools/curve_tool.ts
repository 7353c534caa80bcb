import { pathLength } from "../base/geometry";
import { Observable } from "../base/observable";
import { spline } from "../base/outlines";
import type { Point } from "../generated/protocol";
import { PointsTool } from "./points_tool";
import type { ToolContext } from "./tool";

/** The server rounds each corner, so a curve needs a point only this often. */
const CURVE_STEP_M = 14;
const MOST_CURVE_STEPS = 40;

/** A tool whose course runs straight from click to click, or curves through them. */
export abstract class CurveTool<Options> extends PointsTool<Options> {
  readonly curved = new Observable(false);

  constructor(context: ToolContext, options: Options) {
    super(context, options);
    this.curved.subscribe(() => context.refreshPreview());
  }

  protected override shaped(points: Point[]): Point[] {
    if (!this.curved.value || points.length < 3) return points;
    return spline(points, Math.max(CURVE_STEP_M, pathLength(points) / MOST_CURVE_STEPS));
  }
}
