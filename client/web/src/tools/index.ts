import type { BuildingKind, CrossingKind } from "../generated/protocol";
import { order } from "../net/session";
import { BulldozeTool } from "./bulldoze";
import { CarryTool } from "./carry";
import { ChangeRoadTool } from "./change_road";
import { InspectTool } from "./inspect";
import { JunctionTool } from "./junction";
import { LineTool } from "./line";
import { RoadTool } from "./road";
import { SpotTool } from "./spot_tool";
import type { ToolContext } from "./tool";
import { TrackTool } from "./track";
import { ZoneTool } from "./zone";

export interface Tools {
  inspect: InspectTool;
  road: RoadTool;
  zone: ZoneTool;
  restyle: ChangeRoadTool;
  junction: JunctionTool;
  crossing: SpotTool<CrossingKind>;
  building: SpotTool<BuildingKind | "car_park">;
  bus: LineTool;
  track: TrackTool;
  bulldoze: BulldozeTool;
  carry: CarryTool;
}

export const toolsOf = (context: ToolContext): Tools => ({
  inspect: new InspectTool(context),
  road: new RoadTool(context),
  zone: new ZoneTool(context),
  restyle: new ChangeRoadTool(context),
  junction: new JunctionTool(context),
  crossing: new SpotTool<CrossingKind>(context, "zebra", (args) => order("set_crossing", args)),
  building: new SpotTool<BuildingKind | "car_park">(context, "park", ({ at, kind }) =>
    kind === "car_park" ? order("build_car_park", { at }) : order("build_building", { at, kind }),
  ),
  bus: new LineTool(context),
  track: new TrackTool(context),
  bulldoze: new BulldozeTool(context),
  carry: new CarryTool(context),
});
