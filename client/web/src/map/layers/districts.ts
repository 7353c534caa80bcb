// The borders between districts, and their names.
import { between, closed, distance, nearest, spotOf } from "../../base/geometry";
import { parallel, signedArea } from "../../base/outlines";
import type { DistrictRow, Point } from "../../generated/protocol";
import type { Mesh } from "../../gl/mesh";
import { districtOf, stewardsOf } from "../../net/standing";
import type { MapLayer, Scene } from "../layer";
import { districtLens } from "../lenses";
import { ACCENT, districtColour, faded, mix, WHITE } from "../palette";
import { haloText, label } from "../signs";

const NAMES_M_PER_PX = 0.7;
const NAME_REACH_PX = 30;
const LETTER_PX = 15;
const NAME_HEIGHT_PX = 44;

/** The sides that it shares with a neighbour, each with the district on its left. */
function bordersOf(district: DistrictRow, all: readonly DistrictRow[]): Point[][] {
  const { outline } = district;
  const ring = closed(signedArea(outline) < 0 ? [...outline].reverse() : outline);
  return ring.slice(1).flatMap((to, i) => {
    const from = ring[i] ?? to;
    const gapM = (row: DistrictRow): number => distance(spotOf(row), between(from, to, 0.5));
    const shared = all.some((other) => other !== district && gapM(other) < gapM(district) + 1);
    return shared ? [[from, to]] : [];
  });
}

function edge(mesh: Mesh, border: Point[], widthM: number): void {
  mesh.ribbon(parallel(border, -widthM), border, () => 0);
}

/** Those whose names have room on the screen, the player's own before any other. */
export function namedDistricts({ replica, mPerPx, chain, view, me }: Scene): DistrictRow[] {
  if (mPerPx <= NAMES_M_PER_PX || chain) return [];
  const own = districtOf(replica.district.rows, me?.name);
  const clash = (a: DistrictRow, b: DistrictRow): boolean => {
    const [[ax, ay], [bx, by]] = [view.toScreen(spotOf(a)), view.toScreen(spotOf(b))];
    const widthPx = ((a.name.length + b.name.length) * LETTER_PX) / 2;
    return Math.abs(ax - bx) < widthPx && Math.abs(ay - by) < NAME_HEIGHT_PX;
  };
  const shown = own ? [own] : [];
  for (const district of replica.district.rows) {
    if (!shown.some((other) => clash(district, other))) shown.push(district);
  }
  return shown;
}

export const districts: MapLayer = {
  inputs: ({ replica, me }) => [
    districtOf(replica.district.rows, me?.name)?.id,
    ...replica.district.rows.flatMap(({ outline }) => outline.flat()),
  ],

  chunks({ replica, mPerPx, lens, me }) {
    const all = replica.district.rows;
    const pixelM = 2 ** Math.round(Math.log2(mPerPx));
    return all.map((district) => {
      const own = district === districtOf(all, me?.name);
      const colour = districtColour(district.id);
      return {
        key: String(district.id),
        inputs: [pixelM, own, lens === districtLens, ...district.outline.flat()],
        build({ decal }) {
          if (lens === districtLens) decal.paint(faded(colour, 60)).fill(district.outline, 0);
          for (const border of bordersOf(district, all)) {
            edge(decal.paint(faded(colour, own ? 70 : 36)), border, (own ? 14 : 8) * pixelM);
            edge(decal.paint(faded(colour, own ? 240 : 170)), border, (own ? 3 : 1.6) * pixelM);
          }
        },
      };
    });
  },

  writingInputs: ({ replica, me, chain }) => [replica.district.value, me, !chain],

  write(scene, pen) {
    for (const district of namedDistricts(scene)) {
      const [x, y] = scene.view.toScreen(spotOf(district));
      const stewards = stewardsOf(district);
      const own = stewards.includes(scene.me?.name ?? "");
      const keeper = own ? "★ Yours" : stewards.join(", ") || "Free";
      // A browser that lacks it sets the letters closer.
      pen.letterSpacing = "2px";
      haloText(pen, [x, y], district.name.toUpperCase(), 17);
      pen.letterSpacing = "0px";
      label(
        pen,
        [x, y + 23],
        keeper,
        own ? ACCENT : mix(districtColour(district.id), WHITE, 0.55),
        true,
      );
    }
  },

  pick(scene, at) {
    const pixel = scene.view.toScreen(at);
    const district = nearest(namedDistricts(scene), NAME_REACH_PX, (row) => {
      const [x, y] = scene.view.toScreen(spotOf(row));
      return Math.hypot((x - pixel[0]) / 1.6, (y + 10 - pixel[1]) * 1.3);
    });
    return district && { subject: "district", id: district.id };
  },
};
