// The names of places, the most prominent first, wherever they are clear of other writing.
import { type Box, isNear, spotOf } from "../../base/geometry";
import { memoEach, memoLast } from "../../base/memo";
import type { PlaceRow } from "../../generated/protocol";
import type { Scene } from "../layer";
import { css, faded, INK, WHITE } from "../palette";
import { font, type Pen } from "../signs";

/** A prominence is the width of a view of so many pixels. */
const VIEW_PX = 1100;
const LINE_PX = 14;
const GAP_PX = 5;
const MOST_NAMES = 60;
const OVERLONG = /^((?:\P{M}\p{M}*){29})\P{M}\p{M}*\P{M}.*$/su;
/** A name with no room may go a line lower or higher, as those that share a building must. */
const LINES = [0, 1, -1];

const ranked = memoLast((rows: readonly PlaceRow[]) =>
  [...rows].sort((a, b) => b.prominence - a.prominence),
);

const shortName = memoEach(({ name }: PlaceRow) => name.replace(OVERLONG, "$1…"));

const widths = new WeakMap<PlaceRow, number>();

const overlap = (a: Box, b: Box): boolean =>
  a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** `taken` has the boxes of what is written already, in pixels. */
export function writePlaceNames({ replica, mPerPx, view }: Scene, pen: Pen, taken: Box[]): void {
  Object.assign(pen, {
    font: font(11),
    strokeStyle: css(faded(WHITE, 225)),
    fillStyle: css(INK),
    lineJoin: "round",
  });
  const full = taken.length + MOST_NAMES;
  for (const place of ranked(replica.place.rows)) {
    if (place.prominence < mPerPx * VIEW_PX || taken.length >= full) return;
    if (!isNear(view.box, spotOf(place), 0)) continue;
    const name = shortName(place);
    const halfPx = widths.get(place) ?? pen.measureText(name).width / 2 + GAP_PX;
    widths.set(place, halfPx);
    const [x, middle] = view.toScreen(spotOf(place));
    for (const line of LINES) {
      const y = middle + line * LINE_PX;
      const box: Box = [x - halfPx, y - LINE_PX / 2, x + halfPx, y + LINE_PX / 2 - 0.1];
      if (taken.some((other) => overlap(box, other))) continue;
      taken.push(box);
      pen.strokeText(name, x, y);
      pen.fillText(name, x, y);
      break;
    }
  }
}
