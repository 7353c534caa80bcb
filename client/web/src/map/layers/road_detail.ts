// Roads from close up.
import type { LayersList } from "@deck.gl/core";
import { IconLayer, PathLayer, SolidPolygonLayer } from "@deck.gl/layers";
import { closed, type Pose } from "../../base/geometry";
import type { Point } from "../../generated/protocol";
import { ASPHALT, KERB, PARAPET } from "../palette";
import { sprites } from "../sprites";
import type { Paving, Strip } from "./paving";

const KERB_M = 0.25;
const PARAPET_M = 0.5;

export function drawArrows(level: string, { arrows }: Paving): LayersList {
  return [
    new IconLayer<Pose>({
      ...sprites(),
      id: `${level}-arrows`,
      data: arrows,
      getIcon: () => "arrow",
      getPosition: (arrow) => arrow.at,
      getAngle: (arrow) => arrow.headingDeg,
      getSize: 1.6,
      sizeMinPixels: 5,
    }),
  ];
}

export function drawPaving(level: string, paving: Paving): LayersList {
  const bridge = level === "bridge";
  const strips = (
    name: string,
    data: Strip[],
    props: Partial<PathLayer<Strip>["props"]> = {},
  ): PathLayer<Strip> =>
    new PathLayer<Strip>({
      id: `${level}-${name}`,
      data,
      getPath: (strip) => strip.points,
      getWidth: (strip) => strip.widthM,
      getColor: (strip) => strip.colour,
      jointRounded: true,
      antialiasing: true,
      ...props,
    });
  // At a bridge's ends, only its asphalt may reach over the road that leads on to it.
  return [
    bridge &&
      strips("parapets", paving.beds, {
        getWidth: ({ widthM }) => widthM + 2 * PARAPET_M,
        getColor: PARAPET,
      }),
    strips("beds", paving.beds, { capRounded: !bridge }),
    strips("verges", paving.verges),
    strips("kerbs", paving.asphalt, {
      getWidth: ({ widthM }) => widthM + 2 * KERB_M,
      getColor: KERB,
    }),
    new PathLayer<Point[]>({
      id: `${level}-corners`,
      data: paving.junctions,
      getPath: (ring) => closed(ring),
      getWidth: 2 * KERB_M,
      getColor: KERB,
      jointRounded: true,
      antialiasing: true,
    }),
    strips("asphalt", paving.asphalt, { capRounded: bridge }),
    new SolidPolygonLayer<Point[]>({
      id: `${level}-junctions`,
      data: paving.junctions,
      getPolygon: (ring) => ring,
      getFillColor: ASPHALT,
    }),
    strips("markings", paving.markings, { widthMinPixels: 0.8 }),
  ];
}
