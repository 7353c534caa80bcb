// The signs of stops, and ferries, which are only signs too.
import { distance, isNear, nearest, spotOf } from "../../base/geometry";
import type { Point, TransitMode } from "../../generated/protocol";
import type { MapLayer, Scene } from "../layer";
import { networkLens } from "../network_map";
import { BUS, css, hex, WHITE } from "../palette";
import { badge, drawIcon, roundedBox } from "../signs";

const SIGN_PX = 16;
/** From further off, a city's signs would hide it. */
const SIGNS_M_PER_PX = 5;
const FERRY_PX = 10;
const ICONS = {
  bus: "bus",
  tram: "train",
  train: "train",
  metro: "train",
  ferry: "anchor",
} as const satisfies Record<TransitMode, string>;

const hasSigns = ({ mPerPx, lens }: Scene): boolean =>
  mPerPx < SIGNS_M_PER_PX && lens !== networkLens;

export const stops: MapLayer = {
  writingInputs: ({ replica }) => [replica.stop.value, replica.bus_line.value, replica.ferry.value],

  write(scene, pen) {
    const { replica, view } = scene;
    for (const stop of hasSigns(scene) ? replica.stop.rows : []) {
      const line = isNear(view.box, spotOf(stop), 0) && replica.bus_line.find(stop.line);
      if (!line) continue;
      const [x, y] = view.toScreen(spotOf(stop));
      pen.fillStyle = css(line.mode === "bus" ? BUS : hex(line.colour));
      pen.strokeStyle = css(WHITE);
      pen.lineWidth = 1.4;
      pen.beginPath();
      roundedBox(pen, x - SIGN_PX / 2, y - SIGN_PX / 2, SIGN_PX, SIGN_PX, 4);
      pen.fill();
      pen.stroke();
      drawIcon(pen, [x, y], ICONS[line.mode], SIGN_PX - 3, WHITE);
    }
    for (const ferry of replica.ferry.rows)
      badge(pen, view.toScreen(spotOf(ferry)), FERRY_PX, WHITE, { icon: "anchor" });
  },

  pick(scene, at) {
    const { replica, mPerPx, lens } = scene;
    const away = (row: { at: readonly Point[] }): number => distance(spotOf(row), at);
    const shown = hasSigns(scene) || lens === networkLens ? replica.stop.rows : [];
    const stop = nearest(shown, (SIGN_PX * mPerPx) / 2, away);
    const ferry = nearest(replica.ferry.rows, FERRY_PX * mPerPx, away);
    return stop
      ? { subject: "stop", id: stop.id }
      : ferry && { subject: "bus_line", id: ferry.line };
  },

  shapeOf({ replica }, { subject, id }) {
    const stop = subject === "stop" ? replica.stop.find(id) : undefined;
    return stop && { form: "spot", at: spotOf(stop) };
  },
};
