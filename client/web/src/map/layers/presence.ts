// The other players' cursors, and the places that anyone has pointed out.
import { spotOf } from "../../base/geometry";
import type { Colour } from "../../gl/mesh";
import { districtOf } from "../../net/standing";
import type { MapLayer, Scene } from "../layer";
import { ACCENT, css, districtColour, INK, mix, WHITE } from "../palette";
import { casedStroke, label } from "../signs";

const ARROW = "M0 0l13 9-6 1.5L4 17z";
const RIPPLE_MS = 1400;
const RIPPLE_STEPS = 28;
const RIPPLE_PX = 44;

function colourOf({ replica }: Scene, name: string): Colour {
  const district = districtOf(replica.district.rows, name);
  return district ? mix(districtColour(district.id), WHITE, 0.45) : WHITE;
}

const phase = (): number =>
  Math.floor((performance.now() / RIPPLE_MS) * RIPPLE_STEPS) / RIPPLE_STEPS;

export const presence: MapLayer = {
  writingInputs: ({ replica: { cursor, ping }, me }) => [
    ping.value,
    ping.rows.length > 0 && phase(),
    ...cursor.rows.filter(({ id }) => id !== me?.id),
  ],

  write(scene, pen) {
    const { replica, view, me } = scene;
    for (const ping of replica.ping.rows) {
      const [x, y] = view.toScreen(spotOf(ping));
      for (const share of [phase() % 1, (phase() + 0.5) % 1]) {
        pen.globalAlpha = 1 - share;
        pen.beginPath();
        pen.arc(x, y, 5 + share * RIPPLE_PX, 0, 2 * Math.PI);
        casedStroke(pen, ACCENT, 3);
      }
      pen.globalAlpha = 1;
      label(pen, [x, y - 24], ping.player, ACCENT, true);
    }
    for (const cursor of replica.cursor.rows) {
      const name = replica.player.find(cursor.id)?.name;
      if (!name || cursor.id === me?.id) continue;
      const colour = colourOf(scene, name);
      pen.save();
      pen.translate(...view.toScreen(spotOf(cursor)));
      Object.assign(pen, {
        fillStyle: css(colour),
        strokeStyle: css(INK),
        lineWidth: 1.5,
        lineJoin: "round",
      });
      pen.fill(new Path2D(ARROW));
      pen.stroke(new Path2D(ARROW));
      label(pen, [10, 24], name, colour);
      pen.restore();
    }
  },
};
