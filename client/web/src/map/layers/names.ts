import { between, type Box, distance, headingDeg, isNear, spotOf } from "../../base/geometry";
import { memoLast } from "../../base/memo";
import type { RoadRow } from "../../generated/protocol";
import type { MapLayer, Scene } from "../layer";
import { css, faded, INK, WHITE } from "../palette";
import { namedDistricts } from "./districts";
import { placeLabels } from "./label_placement";
import { writePlaceNames } from "./place_names";

const NAMES_M_PER_PX = 2.2;
const HALF_LINE_PX = 6;
const FONT = "600 11px system-ui, sans-serif";
/** A name is left out where perspective leaves it less than this share of its room. */
const LEAST_ROOM = 0.45;

const layOut = memoLast(
  (roads: readonly RoadRow[], mPerPx: number, pen: CanvasRenderingContext2D) =>
    placeLabels(roads, mPerPx, (name) => pen.measureText(name).width + 8),
);

/** Returns the boxes that they cover. */
function writeStreetNames({ replica, mPerPx, view }: Scene, pen: CanvasRenderingContext2D): Box[] {
  const taken: Box[] = [];
  pen.strokeStyle = css(faded(INK, 190));
  pen.fillStyle = css(WHITE);
  const step = 2 ** (Math.ceil(Math.log2(mPerPx) * 2) / 2);
  for (const { name, at, span } of layOut(replica.road.rows, step, pen)) {
    if (!isNear(view.box, at, 0)) continue;
    const [a, b] = [view.toScreen(span[0]), view.toScreen(span[1])];
    if (distance(a, b) < (LEAST_ROOM * distance(...span)) / step) continue;
    pen.save();
    pen.translate(...view.toScreen(at));
    pen.rotate(((a[0] < b[0] ? headingDeg(a, b) : headingDeg(b, a)) * Math.PI) / 180);
    pen.strokeText(name, 0, 0);
    pen.fillText(name, 0, 0);
    pen.restore();
    for (const share of [0.1, 0.3, 0.5, 0.7, 0.9]) {
      const [x, y] = between(a, b, share);
      taken.push([x - HALF_LINE_PX, y - HALF_LINE_PX, x + HALF_LINE_PX, y + HALF_LINE_PX]);
    }
  }
  return taken;
}

/** Of streets, and then of places. */
export const names: MapLayer = {
  writingInputs: ({ replica }) => [replica.road.value, replica.place.value],

  write(scene, pen) {
    Object.assign(pen, { font: FONT, textAlign: "center", textBaseline: "middle", lineWidth: 3 });
    const districts = namedDistricts(scene).map((district): Box => {
      const [x, y] = scene.view.toScreen(spotOf(district));
      return [x - 75, y - 12, x + 75, y + 35];
    });
    const streets = scene.mPerPx < NAMES_M_PER_PX ? writeStreetNames(scene, pen) : [];
    writePlaceNames(scene, pen, [...districts, ...streets]);
  },
};
