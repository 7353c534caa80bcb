import { Observable } from "../base/observable";
import type { CommandArgs, Point } from "../generated/protocol";
import { crossSectionsOf } from "../map/layers/cross_section";
import { order, type Order } from "../net/session";
import { CurveTool } from "./curve_tool";
import { snap } from "./snapping";
import type { ToolContext } from "./tool";

export type RoadOptions = Required<Omit<CommandArgs["build_road"], "points" | "right_of_way_m">>;

const USUAL_WIDTH_M = 10;

export class RoadTool extends CurveTool<RoadOptions> {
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
    this.snapping.subscribe(() => context.refreshPreview());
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

  protected orderWith(points: string): Order {
    return order("build_road", { ...this.options.value, points });
  }
}
