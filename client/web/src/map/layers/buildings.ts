import type { Layer } from "@deck.gl/core";
import { PathLayer, SolidPolygonLayer } from "@deck.gl/layers";
import { closed, ringContains } from "../../base/geometry";
import { memoEach } from "../../base/memo";
import type { BuildingRow, Point } from "../../generated/protocol";
import type { Part } from "../../net/replica";
import { buildingColours, type Colour, shade, SHADOW } from "../palette";
import type { MapLayer } from "./layer";

const DETAIL_M_PER_PX = 1.6;
const SHADOW_M_PER_FLOOR = 0.55;
/** A shadow is the footprint, shifted. A longer one would come loose from its building. */
const SHADOW_MAX_FLOORS = 6;

const rowsOf = memoEach((part: Part<BuildingRow>) => [...part.values()]);

/** Neighbours differ a little, or a terrace would look like one building. */
function roofColour({ id, kind }: BuildingRow): Colour {
  return shade(buildingColours[kind], 0.95 + ((id * 7) % 11) / 125);
}

function shadowRing({ footprint, floors }: BuildingRow): Point[] {
  const reachM = (0.6 + Math.min(floors, SHADOW_MAX_FLOORS)) * SHADOW_M_PER_FLOOR;
  return footprint.map(([x, y]) => [x + reachM * 0.8, y - reachM]);
}

function shadows(part: string, data: BuildingRow[]): Layer {
  return new SolidPolygonLayer<BuildingRow>({
    id: `building-shadow-${part}`,
    data,
    getPolygon: shadowRing,
    getFillColor: SHADOW,
  });
}

function roofs(part: string, data: BuildingRow[]): Layer {
  return new SolidPolygonLayer<BuildingRow>({
    id: `building-roof-${part}`,
    data,
    getPolygon: (building) => building.footprint,
    getFillColor: roofColour,
  });
}

function edges(part: string, data: BuildingRow[]): Layer {
  return new PathLayer<BuildingRow>({
    id: `building-edge-${part}`,
    data,
    getPath: (building) => closed(building.footprint),
    getColor: (building) => shade(buildingColours[building.kind], 0.78),
    getWidth: 0.25,
    widthMinPixels: 0.9,
    antialiasing: true,
  });
}

/** Buildings are many, so each part has its own layers and panning prepares only the new ones. */
export const buildings: MapLayer = {
  inputs: ({ replica }) => [replica.building.value],

  draw({ replica, mPerPx }) {
    const parts = [...replica.building.value].filter(([, part]) => part.size > 0);
    const passes = mPerPx < DETAIL_M_PER_PX ? [shadows, roofs, edges] : [roofs];
    return passes.map((pass) => parts.map(([name, part]) => pass(name, rowsOf(part))));
  },

  pick({ replica }, at) {
    const building = replica.building.rows.find(({ footprint }) => ringContains(footprint, at));
    return building && { subject: "building", id: building.id };
  },

  shapeOf({ replica }, { subject, id }) {
    const building = subject === "building" ? replica.building.find(id) : undefined;
    return building && { form: "ring", points: building.footprint };
  },
};
