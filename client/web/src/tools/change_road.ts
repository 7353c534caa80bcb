import { Observable } from "../base/observable";
import type { Point } from "../generated/protocol";
import { pointsArgument } from "../net/codec";
import type { Order } from "../net/session";
import { LinksTool, type Selector } from "./links_tool";
import type { ToolContext } from "./tool";

/** What each change is called, and the arguments that it asks for, as they start. */
export const ROAD_CHANGES = {
  restyle_road: { title: "Lanes", args: { style: "street" } },
  convert_lane: { title: "Bus or cycle lane", args: { to: "bus", from: "any", direction: "both" } },
  set_limit: { title: "Speed limit", args: { kmh: 30, direction: "both", raise: true } },
  set_oneway: { title: "One-way", args: { flow: "forward" } },
  set_access: { title: "Who may use it", args: { who: "car", access: "no", direction: "both" } },
  set_filter: { title: "Filter", args: { stops: "car" } },
  close_road: {
    title: "Close",
    args: { from: "07:00", until: "09:00", daily: false, who: "vehicles" },
  },
  reopen_road: { title: "Reopen", args: {} },
  set_parking_fee: { title: "Parking fee", args: { fee: 1 } },
  set_kerb_parking: { title: "Parking at the kerb", args: { allowed: false } },
  set_right_of_way: { title: "Right of way", args: { width_m: 20 } },
} as const;

export type RoadChange = keyof typeof ROAD_CHANGES;

export class ChangeRoadTool extends LinksTool {
  /** The order, without its place. */
  readonly change = new Observable<Order & { name: RoadChange }>({
    name: "restyle_road",
    args: ROAD_CHANGES.restyle_road.args,
  });

  constructor(context: ToolContext) {
    super(context, "run");
    this.change.subscribe(() => context.refreshPreview());
  }

  protected orderWith(selector: Selector, at: Point): Order {
    const { name, args } = this.change.value;
    // A filter goes just where the click is.
    const exact = name === "set_filter" && selector.link;
    const place = exact ? { at: pointsArgument([at]), whole: selector.whole ?? false } : selector;
    return { name, args: { ...args, ...place } };
  }
}
