import type { CommandArgs } from "../generated/protocol";
import { order, type Order } from "../net/session";
import { PointsTool } from "./points_tool";
import type { ToolContext } from "./tool";

export type BusLineOptions = Omit<CommandArgs["build_bus_line"], "stops">;

export class BusLineTool extends PointsTool<BusLineOptions> {
  constructor(context: ToolContext) {
    super(context, { buses: 2, name: "" });
  }

  protected sketchWidthM(): number {
    return 0;
  }

  protected orderWith(stops: string): Order {
    return order("build_bus_line", { ...this.options.value, stops });
  }
}
