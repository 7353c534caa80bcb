import {
  beside,
  between,
  distance,
  headingDeg,
  isNear,
  nearest,
  spotOf,
} from "../../base/geometry";
import { pairsOf } from "../../base/outlines";
import type { StationRow } from "../../generated/protocol";
import type { Meshes } from "../../gl/mesh";
import { post, prism, rectangle } from "../../gl/solids";
import type { MapLayer } from "../layer";
import { hex, PAVEMENT, STEEL, WHITE } from "../palette";
import { badge, haloText } from "../signs";

const SIGN_PX = 10;
const NAMES_M_PER_PX = 14;
const PLATFORM_M = 3.4;
const CANOPY = hex(0x5d7fa3);
const CANOPY_M = 4.2;

function raise({ solid }: Meshes, { platforms, height_dm }: StationRow): void {
  const floorM = height_dm / 10 + 0.8;
  for (const [from, to] of pairsOf(platforms)) {
    const pose = { at: between(from, to, 0.5), headingDeg: headingDeg(from, to) };
    const lengthM = distance(from, to);
    prism(
      solid.paint(PAVEMENT),
      rectangle(pose, lengthM, PLATFORM_M),
      Math.max(0, floorM - 1.4),
      floorM,
    );
    for (const share of [-0.2, -0.07, 0.07, 0.2])
      post(solid.paint(STEEL), beside(pose, share * lengthM, 0), 0.2, 0, floorM + CANOPY_M);
    prism(
      solid.paint(CANOPY),
      rectangle(pose, 0.46 * lengthM, PLATFORM_M),
      floorM + CANOPY_M,
      floorM + CANOPY_M + 0.3,
    );
  }
}

export const stations: MapLayer = {
  inputs: ({ replica }) => [replica.station.value],
  writingInputs: ({ replica }) => [replica.station.value],

  chunks: ({ replica }) =>
    replica.station.rows.map((station) => ({
      key: String(station.id),
      at: spotOf(station),
      inputs: [station],
      build: (meshes) => raise(meshes, station),
    })),

  write({ replica, view, mPerPx }, pen) {
    for (const station of replica.station.rows) {
      if (!isNear(view.box, spotOf(station), 0)) continue;
      const [x, y] = view.toScreen(spotOf(station));
      badge(pen, [x, y], SIGN_PX, WHITE, { icon: "train" });
      if (mPerPx < NAMES_M_PER_PX) haloText(pen, [x, y + 2 * SIGN_PX], station.name, 12);
    }
  },

  pick({ replica, mPerPx }, at) {
    const station = nearest(replica.station.rows, SIGN_PX * mPerPx, (each) =>
      distance(spotOf(each), at),
    );
    return station && { subject: "station", id: station.id };
  },

  shapeOf({ replica }, { subject, id }) {
    const station = subject === "station" ? replica.station.find(id) : undefined;
    return station && { form: "spot", at: spotOf(station) };
  },
};
