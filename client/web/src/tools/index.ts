import type { Game } from "../game";
import { BuildingTool } from "./building";
import { BulldozeTool } from "./bulldoze";
import { BusLineTool } from "./bus_line";
import { CarryTool } from "./carry";
import { InspectTool } from "./inspect";
import { JunctionTool } from "./junction";
import { RestyleTool } from "./restyle";
import { RoadTool } from "./road";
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

export const toolsOf = (game: Game): Tools => ({
  inspect: new InspectTool(game),
  road: new RoadTool(game),
  zone: new ZoneTool(game),
  restyle: new RestyleTool(game),
  junction: new JunctionTool(game),
  building: new BuildingTool(game),
  bus: new BusLineTool(game),
  bulldoze: new BulldozeTool(game),
  carry: new CarryTool(game),
});
