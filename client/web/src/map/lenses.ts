// Ways of colouring the town by data. To add one, list it here.
import { type BuildingRow, BuildingKindNames, type RoadRow } from "../generated/protocol";
import type { Colour } from "../gl/mesh";
import type { Replica } from "../net/replica";
import { looks } from "./models/building_looks";

export interface Lens {
  name: string;
  legend: readonly (readonly [label: string, colour: Colour])[];
  /** The data that its colours come from. When any of it is another, they are asked for again. */
  inputs?(replica: Replica): unknown[];
  /** Each must give the same array for the same colour, or the town is built again and again. */
  building?(row: BuildingRow, replica: Replica): Colour | undefined;
  road?(row: RoadRow, replica: Replica): Colour | undefined;
}

export const lenses: readonly Lens[] = [
  {
    name: "Land use",
    legend: BuildingKindNames.map((kind) => [kind, looks[kind].key]),
    building: ({ kind }) => looks[kind].key,
  },
];
