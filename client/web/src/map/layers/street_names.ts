// The browser paints each name whole. deck.gl's text layer sets letters one by one, which breaks
// scripts that join up or run from right to left.
import { IconLayer, type IconLayerProps } from "@deck.gl/layers";
import { memoLast } from "../../base/memo";
import type { RoadRow } from "../../generated/protocol";
import { css, INK, PAVEMENT } from "../palette";
import { newPen } from "../sprites";
import { type Label, placeLabels } from "./label_placement";
import type { MapLayer } from "./layer";

const NAMES_M_PER_PX = 2.2;
const LINE_PX = 18;
const HALO_PX = 3.5;
/** Atlas pixels to a screen pixel. */
const SHARPNESS = 2;
const ATLAS_WIDTH = 2048;
const FONT = `600 ${10.5 * SHARPNESS}px system-ui, sans-serif`;

type Mapping = Exclude<IconLayerProps["iconMapping"], string | undefined>;

const ruler = memoLast(() => Object.assign(newPen(1, 1), { font: FONT }));

function atlasWidthOf(name: string): number {
  return Math.ceil(ruler().measureText(name).width + 2 * HALO_PX * SHARPNESS);
}

/** Names are anyone's text, and "__proto__" would be a poor key. */
const iconOf = (name: string): string => `:${name}`;

function paintAtlas(names: Set<string>): { iconAtlas: HTMLCanvasElement; iconMapping: Mapping } {
  const height = LINE_PX * SHARPNESS;
  let [x, y] = [0, 0];
  const cells = [...names].map((name) => {
    const width = atlasWidthOf(name);
    if (x + width > ATLAS_WIDTH) [x, y] = [0, y + height];
    x += width;
    return { name, x: x - width, y, width, height };
  });

  const pen = newPen(ATLAS_WIDTH, y + height);
  pen.font = FONT;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  pen.lineWidth = HALO_PX * SHARPNESS;
  pen.strokeStyle = css(PAVEMENT);
  pen.fillStyle = css(INK);
  for (const cell of cells) {
    pen.strokeText(cell.name, cell.x + cell.width / 2, cell.y + height / 2);
    pen.fillText(cell.name, cell.x + cell.width / 2, cell.y + height / 2);
  }
  const iconMapping = Object.fromEntries(cells.map((cell) => [iconOf(cell.name), cell]));
  return { iconAtlas: pen.canvas, iconMapping };
}

const layOut = memoLast((roads: readonly RoadRow[], mPerPx: number) => {
  const data = placeLabels(roads, mPerPx, (name) => atlasWidthOf(name) / SHARPNESS);
  return { data, ...paintAtlas(new Set(data.map((label) => label.name))) };
});

export const streetNames: MapLayer = {
  inputs: ({ replica }) => [replica.road.value],

  draw: ({ replica, mPerPx }) => [
    mPerPx < NAMES_M_PER_PX &&
      new IconLayer<Label>({
        ...layOut(replica.road.rows, 2 ** (Math.ceil(Math.log2(mPerPx) * 2) / 2)),
        id: "street-names",
        getIcon: (label) => iconOf(label.name),
        getPosition: (label) => label.at,
        getAngle: (label) => label.angleDeg,
        getSize: LINE_PX,
      }),
  ],
};
