// The land, and the water, woods, fields and squares on it.
import { closed } from "../../base/geometry";
import { luck, oneOf } from "../../base/luck";
import { inset, signedArea } from "../../base/outlines";
import { type AreaKind, AreaKindNames, type AreaRow, type Point } from "../../generated/protocol";
import { Material, type Mesh } from "../../gl/mesh";
import { rectangle } from "../../gl/solids";
import { type Chunk, type MapLayer, Rank } from "../layer";
import { areaColours, CROPS, LAND, SAND, SHALLOWS } from "../palette";

const BEACH_M = 2;
const SHALLOWS_M = 1.5;
const FURROW_M = 5;
const MATERIALS: Partial<Record<AreaKind, Material>> = {
  water: Material.water,
  square: Material.plain,
  car_park: Material.plain,
};

function cover(mesh: Mesh, { id, kind, outline }: AreaRow): void {
  const rank = Rank.area + 2 * AreaKindNames.indexOf(kind);
  const ring = signedArea(outline) < 0 ? [...outline].reverse() : outline;
  const edge = (outM: number, z: number): void =>
    mesh.ribbon(closed(ring), closed(inset(ring, -outM)), () => z);
  if (kind === "field") {
    const [angle, waves] = [Math.PI * luck(id), (2 * Math.PI) / FURROW_M];
    const furrows: Point = [Math.cos(angle) * waves, Math.sin(angle) * waves];
    // Fields may overlap, and differ in colour.
    mesh.paint(oneOf(CROPS, id, 1), Material.crops).fill(ring, rank + luck(id, 2), furrows);
    return;
  }
  mesh.paint(areaColours[kind], MATERIALS[kind] ?? Material.grass).fill(ring, rank);
  if (kind !== "water" && kind !== "island") return;
  // Banks lie outside and beneath, so that none shows where two waters meet.
  mesh.paint(SAND);
  edge(SHALLOWS_M + BEACH_M, rank - 1);
  if (kind === "island") return;
  mesh.paint(SHALLOWS, Material.water);
  edge(SHALLOWS_M, rank - 0.5);
}

/** Areas are grouped by id, which keeps the draw calls few. */
const GROUPS = 16;

export const areas: MapLayer = {
  inputs: ({ replica }) => [replica.area.value],

  chunks({ replica, view }) {
    const [west, south, east, north] = view.box;
    const land = rectangle(
      { at: view.framing.centre, headingDeg: 0 },
      8 * (east - west),
      8 * (north - south),
    );
    const groups = Array.from({ length: GROUPS }, (_, group): Chunk => {
      const rows = replica.area.rows.filter(({ id }) => id % GROUPS === group);
      return {
        key: String(group),
        inputs: rows,
        build: ({ ground }) => rows.forEach((row) => cover(ground, row)),
      };
    });
    return [
      {
        key: "land",
        inputs: land.flat(),
        build: ({ ground }) => ground.paint(LAND, Material.grass).fill(land, Rank.land),
      },
      ...groups,
    ];
  },
};
