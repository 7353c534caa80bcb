import { PathLayer, SolidPolygonLayer } from "@deck.gl/layers";
import { closed } from "../../base/geometry";
import { memoLast } from "../../base/memo";
import { type AreaRow, AreaKindNames } from "../../generated/protocol";
import { areaColours, shade } from "../palette";
import type { MapLayer } from "./layer";

const byKind = memoLast((rows: readonly AreaRow[]) =>
  AreaKindNames.map((kind) => ({ kind, data: rows.filter((area) => area.kind === kind) })).filter(
    ({ data }) => data.length > 0,
  ),
);

export const areas: MapLayer = {
  inputs: ({ replica }) => [replica.area.value],

  draw: ({ replica }) =>
    byKind(replica.area.rows).map(({ kind, data }) => [
      // The edge goes beneath the fill, so that areas of one kind that touch show no seam.
      new PathLayer<AreaRow>({
        id: `area-edge-${kind}`,
        data,
        getPath: (area) => closed(area.outline),
        getColor: shade(areaColours[kind === "island" ? "water" : kind], 0.93),
        getWidth: 2,
        widthUnits: "pixels",
        antialiasing: true,
      }),
      new SolidPolygonLayer<AreaRow>({
        id: `area-${kind}`,
        data,
        getPolygon: (area) => area.outline,
        getFillColor: areaColours[kind],
      }),
    ]),
};
