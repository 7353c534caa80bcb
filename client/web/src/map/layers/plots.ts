// Zoned land: a faint tint where there is still room, and all of it strongly while zoning.
import { spotOf } from "../../base/geometry";
import { rectangle } from "../../gl/solids";
import { type MapLayer, Rank } from "../layer";
import { LAND, mix, zoneColours } from "../palette";
import { byCell, CELL_M, pointBox } from "./cells";

const PLOT_M = 24;

export const plots: MapLayer = {
  inputs: ({ replica, zoning }) => [replica.plot.value, zoning],

  chunks({ replica, zoning }) {
    const shown = replica.plot.rows.filter(
      ({ zone, full }) => zone !== "none" && (zoning || !full),
    );
    const cells = byCell(shown, (plot) => pointBox(spotOf(plot)), 2 * CELL_M);
    return [...cells.values()].map(({ key, middle, items }) => ({
      key,
      at: middle,
      inputs: [zoning, ...items],
      build({ ground }) {
        const rank = zoning ? Rank.lawn + 0.4 : Rank.lawn - 0.8;
        for (const plot of items) {
          const strength = !zoning ? 0.14 : plot.full ? 0.45 : 0.7;
          const square = (sideM: number, share: number, z: number): void =>
            ground
              .paint(mix(LAND, zoneColours[plot.zone], share))
              .fill(rectangle({ at: spotOf(plot), headingDeg: 0 }, sideM, sideM), z);
          square(PLOT_M - 1, strength + 0.2, rank);
          square(PLOT_M - 2.4, strength, rank + 0.3);
        }
      },
    }));
  },
};
