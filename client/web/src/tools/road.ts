import type { Game } from "../game";
import type { CommandArgs } from "../generated/protocol";
import { order, type Order } from "../net/session";
import { PointsTool } from "./points_tool";

export type RoadOptions = Required<Omit<CommandArgs["build_road"], "points" | "right_of_way_m">>;

export class RoadTool extends PointsTool<RoadOptions> {
  protected readonly sketchWidthM = 6;

  constructor(game: Game) {
    super(game, { kind: "street", style: "", oneway: false, bridge: false, name: "" });
  }

  protected orderWith(points: string): Order {
    return order("build_road", { ...this.options.value, points });
  }
}
