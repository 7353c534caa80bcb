import type { Point, Subject } from "../../generated/protocol";
import type { Thing } from "../../net/session";
import type { MapLayer, Scene, Shape } from "../layer";
import { air } from "./air";
import { areas } from "./areas";
import { buildings } from "./buildings";
import { business } from "./business";
import { carParks } from "./car_parks";
import { causes } from "./causes";
import { crowds } from "./crowds";
import { districts } from "./districts";
import { lensWriting } from "./lens_writing";
import { levelCrossings } from "./level_crossings";
import { lineCourses } from "./line_courses";
import { names } from "./names";
import { nodes } from "./nodes";
import { outbreak } from "./outbreak";
import { petitions } from "./petitions";
import { plots } from "./plots";
import { presence } from "./presence";
import { roadMarks } from "./road_marks";
import { roads } from "./roads";
import { signals } from "./signals";
import { stations } from "./stations";
import { stops } from "./stops";
import { tracks } from "./tracks";
import { trains } from "./trains";
import { vehicles } from "./vehicles";
import { walkers } from "./walkers";
import { woods } from "./woods";

/** A later layer writes over an earlier one, and is picked before it. */
export const layers: readonly MapLayer[] = [
  areas,
  plots,
  roads,
  tracks,
  roadMarks,
  levelCrossings,
  nodes,
  buildings,
  woods,
  lineCourses,
  carParks,
  names,
  stops,
  stations,
  signals,
  walkers,
  crowds,
  vehicles,
  trains,
  air,
  outbreak,
  districts,
  lensWriting,
  petitions,
  business,
  causes,
  presence,
];

const topDown = [...layers].reverse();

/** The topmost thing at a point, optionally among some subjects only. */
export function pick(scene: Scene, at: Point, among?: readonly Subject[]): Thing | undefined {
  for (const layer of topDown) {
    const thing = layer.pick?.(scene, at);
    if (thing && (!among || among.includes(thing.subject))) return thing;
  }
  return undefined;
}

export function shapeOf(scene: Scene, thing: Thing): Shape | undefined {
  return topDown.map((layer) => layer.shapeOf?.(scene, thing)).find(Boolean);
}
