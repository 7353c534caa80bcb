// Trees: thick in forests, loose in parks, and here and there in gardens. They are only scenery.
import { type Box, boxOf, closed, distanceToPath, isNear, ringContains } from "../../base/geometry";
import { luck } from "../../base/luck";
import { memoLast } from "../../base/memo";
import {
  type AreaKind,
  AreaKindNames,
  type AreaRow,
  type BuildingRow,
  type Point,
  type RoadRow,
  type TrackRow,
} from "../../generated/protocol";
import type { Mesh } from "../../gl/mesh";
import type { MapLayer } from "../layer";
import { growTree } from "../models/trees";
import { byCell, CELL_M, scaleOf } from "./cells";
import { widthM } from "./streets";
import { bedWidthM } from "./tracks";

const CLOSEST_SPACING_M = 8;
const SPACING_PX = 8;
const TREES_M_PER_PX = 5;
const TRUNKS_M_PER_PX = 0.7;
const GARDEN_M = 16;
const VERGE_M = 4.5;
const REACH_M = 20;

/** The share of places that have a tree. */
const DENSITY: Record<AreaKind, number> = {
  forest: 0.8,
  park: 0.2,
  field: 0,
  square: 0,
  car_park: 0,
  water: 0,
  island: 0.01,
};
const DENSITY_GARDEN = 0.17;
const DENSITY_LAWN = 0.55;
const DENSITY_OPEN = 0.008;

interface Plot {
  areas: AreaRow[];
  roads: RoadRow[];
  tracks: TrackRow[];
  buildings: BuildingRow[];
}

function reachOf(points: Point[]): Box {
  const [west, south, east, north] = boxOf(points);
  return [west - REACH_M, south - REACH_M, east + REACH_M, north + REACH_M];
}

const roadCells = memoLast((rows: readonly RoadRow[]) =>
  byCell(rows, ({ course }) => reachOf(course)),
);
const buildingCells = memoLast((rows: readonly BuildingRow[]) =>
  byCell(rows, ({ footprint }) => reachOf(footprint)),
);
const topmostFirst = memoLast((rows: readonly AreaRow[]) =>
  [...rows].sort((a, b) => AreaKindNames.indexOf(b.kind) - AreaKindNames.indexOf(a.kind)),
);

/** Where a ring crosses a line of constant y. A coast has too many points to test tree by tree. */
function crossings(ring: readonly Point[], y: number): number[] {
  const xs: number[] = [];
  let a = ring.at(-1);
  for (const b of ring) {
    if (a && a[1] > y !== b[1] > y) xs.push(a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0]));
    a = b;
  }
  return xs;
}

function hasTree(
  { roads, tracks, buildings }: Plot,
  at: Point,
  cover: AreaKind | undefined,
  chance: number,
): boolean {
  let density = cover ? DENSITY[cover] : DENSITY_OPEN;
  if (cover === "water" || chance > Math.max(density, DENSITY_LAWN)) return false;
  for (const { kind, footprint } of buildings) {
    if (!isNear(boxOf(footprint), at, GARDEN_M)) continue;
    const inside = ringContains(footprint, at);
    if (kind !== "park" && (inside || distanceToPath(at, closed(footprint)) < 2.5)) return false;
    if (inside || cover !== "field")
      density = Math.max(density, inside ? DENSITY_LAWN : DENSITY_GARDEN);
  }
  return (
    chance < density &&
    !tracks.some(
      (track) => distanceToPath(at, track.course) < bedWidthM(track) / 2 + 2 * VERGE_M,
    ) &&
    !roads.some(
      (road) =>
        !road.tunnel &&
        isNear(boxOf(road.course), at, REACH_M) &&
        distanceToPath(at, road.course) < widthM(road) / 2 + VERGE_M,
    )
  );
}

function plant(
  mesh: Mesh,
  plot: Plot,
  [west, south]: Point,
  spacingM: number,
  detail: boolean,
): void {
  for (let rowY = south + spacingM / 2; rowY < south + CELL_M; rowY += spacingM) {
    const spans = plot.areas.map(({ kind, outline }) => ({ kind, xs: crossings(outline, rowY) }));
    for (let x = west + spacingM / 2; x < west + CELL_M; x += spacingM) {
      const seed = Math.floor(luck(x, rowY) * 2 ** 31);
      const at: Point = [
        x + (luck(seed, 4) - 0.5) * spacingM,
        rowY + (luck(seed, 5) - 0.5) * spacingM * 0.7,
      ];
      const cover = spans.find(({ xs }) => xs.filter((each) => each < at[0]).length % 2)?.kind;
      if (!hasTree(plot, at, cover, luck(seed))) continue;
      const forest = cover === "forest";
      const radiusM = forest ? spacingM * 0.55 : 2 + spacingM * 0.1;
      growTree(mesh, { at, seed, radiusM, conifer: luck(seed, 6) < (forest ? 0.4 : 0.12) }, detail);
    }
  }
}

export const woods: MapLayer = {
  inputs: ({ replica }) => [
    replica.area.value,
    replica.road.value,
    replica.track.value,
    replica.building.value,
  ],

  chunks(scene, rich) {
    const { replica, view, mPerPx } = scene;
    if (mPerPx > TREES_M_PER_PX) return [];
    const [roads, buildings] = [roadCells(replica.road.rows), buildingCells(replica.building.rows)];
    return [...byCell([view.box], (box) => box).values()].flatMap(({ key, middle }) => {
      const scale = scaleOf(scene, middle) * (rich ? 1 : 2);
      if (scale > TREES_M_PER_PX) return [];
      const spacingM = Math.max(CLOSEST_SPACING_M, 2 ** Math.round(Math.log2(scale * SPACING_PX)));
      const detail = scale < TRUNKS_M_PER_PX;
      const plot = {
        areas: topmostFirst(replica.area.rows).filter(({ outline }) =>
          isNear(boxOf(outline), middle, CELL_M / 2),
        ),
        roads: roads.get(key)?.items ?? [],
        tracks: replica.track.rows.filter(
          ({ course, level }) =>
            level !== "tunnel" && isNear(boxOf(course), middle, CELL_M / 2 + REACH_M),
        ),
        buildings: buildings.get(key)?.items ?? [],
      };
      const corner: Point = [middle[0] - CELL_M / 2, middle[1] - CELL_M / 2];
      return {
        key,
        at: middle,
        inputs: [spacingM, detail, ...plot.areas, ...plot.roads, ...plot.tracks, ...plot.buildings],
        build: ({ solid }) => plant(solid, plot, corner, spacingM, detail),
      };
    });
  },
};
