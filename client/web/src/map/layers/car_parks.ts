// A sign on each car park, which fills as it does.
import { distance, isNear, nearest, spotOf } from "../../base/geometry";
import type { CarParkRow } from "../../generated/protocol";
import type { MapLayer, Scene } from "../layer";
import { css, hex, WHITE } from "../palette";
import { font, roundedBox } from "../signs";

const SIGN_PX = 15;
const [ROOM, TAKEN] = [css(hex(0x2f6fd0)), css(hex(0xc8402f))];
/** A car park has its sign where its ground is about this many pixels wide. */
const LEAST_WIDTH_PX = 14;
const PLACE_M = 5;

const shown = ({ replica, mPerPx, view }: Scene): CarParkRow[] =>
  replica.car_park.rows.filter(
    (row) =>
      Math.sqrt(row.places) * PLACE_M >= LEAST_WIDTH_PX * mPerPx &&
      isNear(view.box, spotOf(row), 0),
  );

export const carParks: MapLayer = {
  writingInputs: ({ replica }) => [replica.car_park.value],

  write(scene, pen) {
    Object.assign(pen, {
      font: font(11, 700),
      textAlign: "center",
      textBaseline: "middle",
      strokeStyle: css(WHITE),
      lineWidth: 1.2,
    });
    for (const row of shown(scene)) {
      const [x, y] = scene.view.toScreen(spotOf(row));
      const [left, top] = [x - SIGN_PX / 2, y - SIGN_PX / 2];
      const takenPx = SIGN_PX * Math.min(1, row.taken / row.places);
      pen.beginPath();
      roundedBox(pen, left, top, SIGN_PX, SIGN_PX, 2);
      pen.fillStyle = ROOM;
      pen.fill();
      pen.fillStyle = TAKEN;
      pen.fillRect(left, top + SIGN_PX - takenPx, SIGN_PX, takenPx);
      pen.stroke();
      pen.fillStyle = css(WHITE);
      pen.fillText("P", x, y + 1);
    }
  },

  pick(scene, at) {
    const reachM = SIGN_PX * scene.mPerPx * 0.7;
    const found = nearest(shown(scene), reachM, (row) => distance(spotOf(row), at));
    return found && { subject: "car_park", id: found.id };
  },

  shapeOf({ replica }, { subject, id }) {
    const row = subject === "car_park" ? replica.car_park.find(id) : undefined;
    return row && { form: "spot", at: spotOf(row) };
  },
};
