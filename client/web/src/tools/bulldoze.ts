import type { Mark } from "../map/marks";
import { order, type Order, type Thing } from "../net/session";
import { TargetTool } from "./target_tool";
import type { ToolContext } from "./tool";

export class BulldozeTool extends TargetTool {
  constructor(context: ToolContext) {
    super(context, ["link", "building", "bus_line"]);
  }

  protected override tone(): Mark["tone"] {
    return "danger";
  }

  protected orderFor({ subject, id }: Thing): Order {
    if (subject === "bus_line") return order("remove_bus_line", { line: id });
    return subject === "link"
      ? order("demolish_road", { link: id })
      : order("demolish_building", { building: id });
  }
}
