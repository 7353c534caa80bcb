import { BuildingTool } from "./building";
import { BulldozeTool } from "./bulldoze";
import { BusLineTool } from "./bus_line";
import { CarryTool } from "./carry";
import { InspectTool } from "./inspect";
import { JunctionTool } from "./junction";
import { RestyleTool } from "./restyle";
import { RoadTool } from "./road";
import type { ToolContext } from "./tool";
import { ZoneTool } from "./zone";

export interface Tools {
  inspect: InspectTool;
  road: RoadTool;
  zone: ZoneTool;
  restyle: RestyleTool;
  junction: JunctionTool;
  building: BuildingTool;
  bus: BusLineTool;
  bulldoze: BulldozeTool;
  carry: CarryTool;
}

export const toolsOf = (context: ToolContext): Tools => ({
  inspect: new InspectTool(context),
  road: new RoadTool(context),
  zone: new ZoneTool(context),
  restyle: new RestyleTool(context),
  junction: new JunctionTool(context),
  building: new BuildingTool(context),
  bus: new BusLineTool(context),
  bulldoze: new BulldozeTool(context),
  carry: new CarryTool(context),
});
