import type { Point } from "../generated/protocol";
import { pick, shapeOf } from "../map/layers";
import type { Mark } from "../map/marks";
import { pointsArgument } from "../net/codec";
import { order, type Order, type Thing } from "../net/session";
import { LinksTool, type Selector } from "./links_tool";
import type { ToolContext } from "./tool";

export class BulldozeTool extends LinksTool {
  constructor(context: ToolContext) {
    super(context, "link");
  }

  override marks(): Mark[] {
    const target = this.targetAt(this.context.pointer.value);
    const shape = target && shapeOf(this.context.scene(), target);
    return shape ? [{ ...shape, tone: this.tone() }] : super.marks();
  }

  protected override tone(): Mark["tone"] {
    return "danger";
  }

  protected orderWith(selector: Selector): Order {
    return order("demolish_road", selector);
  }

  protected override orderAt(at: Point | undefined): Order | undefined {
    const target = this.targetAt(at);
    if (target?.subject === "stop") return this.orderForStop(target.id);
    if (target?.subject === "car_park") return order("remove_car_park", { car_park: target.id });
    if (target?.subject === "building") return order("demolish_building", { building: target.id });
    if (target?.subject === "station") return order("remove_station", { station: target.id });
    if (target?.subject === "track" && at)
      return order("remove_track", { at: pointsArgument([at]) });
    return super.orderAt(at);
  }

  /** The first line that calls there leaves it out, or closes if that would leave only one stop. */
  private orderForStop(id: number): Order | undefined {
    const { replica } = this.context.scene();
    const stop = replica.stop.find(id);
    const line = stop && replica.bus_line.find(stop.line);
    if (!line) return undefined;
    return line.stops.length > 2
      ? order("remove_stop", { line: line.id, at: pointsArgument(stop.at) })
      : order("close_line", { line: line.id });
  }

  /** Only while it takes one thing at a time is that more than a road. */
  private targetAt(at: Point | undefined): Thing | undefined {
    if (!at || this.extent.value !== "link") return undefined;
    return pick(this.context.scene(), at, [
      "link",
      "building",
      "car_park",
      "track",
      "station",
      "stop",
    ]);
  }
}
