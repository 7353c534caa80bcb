// Squares of the map, by which still things are gathered into chunks.
import type { Box } from "../../base/geometry";
import type { Point } from "../../generated/protocol";
import type { Scene } from "../layer";

export const CELL_M = 256;

export interface Cell<T> {
  key: string;
  middle: Point;
  items: T[];
}

const keyOf = (sizeM: number, x: number, y: number): string => `${sizeM} ${x} ${y}`;

export const cellKey = ([x, y]: Point, sizeM: number): string =>
  keyOf(sizeM, Math.floor(x / sizeM), Math.floor(y / sizeM));

/** Files each item in every cell that its box touches. */
export function byCell<T>(
  items: Iterable<T>,
  boxOf: (item: T) => Box,
  sizeM = CELL_M,
): Map<string, Cell<T>> {
  const cells = new Map<string, Cell<T>>();
  for (const item of items) {
    const [west, south, east, north] = boxOf(item);
    for (let x = Math.floor(west / sizeM); x * sizeM <= east; x++) {
      for (let y = Math.floor(south / sizeM); y * sizeM <= north; y++) {
        const key = keyOf(sizeM, x, y);
        const cell = cells.get(key);
        if (cell) cell.items.push(item);
        else cells.set(key, { key, middle: [(x + 0.5) * sizeM, (y + 0.5) * sizeM], items: [item] });
      }
    }
  }
  return cells;
}

export const pointBox = ([x, y]: Point): Box => [x, y, x, y];

/** The scale at the nearest that a cell can be to the eye. */
export function scaleOf({ view, mPerPx }: Scene, middle: Point): number {
  const halfCell = (CELL_M / view.framing.heightPx) * 0.3;
  return Math.max(mPerPx * 0.7, view.mPerPxAt(middle) - halfCell);
}
