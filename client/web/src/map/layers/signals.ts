// A mast and a stop line for each approach. Stop is also told from go by shape: a thick bar and
// the top lamp, against a thin line and the bottom one.
import { between, distance, headingDeg, ORIGIN, poseAlong } from "../../base/geometry";
import type { Model } from "../../gl/buffers";
import { type Colour, Material } from "../../gl/mesh";
import { pool, post, prism, rectangle } from "../../gl/solids";
import { LANES_M_PER_PX, type MapLayer } from "../layer";
import { faded, GO, INK, STEEL, STOPPED, WHITE } from "../palette";

const MAST_BEYOND_KERB_M = 0.9;
const TRUE_SIZE_M_PER_PX = 0.25;
const HERE = { at: ORIGIN, headingDeg: 0 };

function aspect(colour: Colour, lampM: number, barM: number): { mast: Model; bar: Model } {
  return {
    mast({ solid, light }) {
      post(solid.paint(STEEL), ORIGIN, 0.12, 0, 3);
      prism(solid.paint(INK), rectangle(HERE, 0.55, 0.55), 3, 4.6);
      prism(solid.paint(colour, Material.glowing), rectangle(HERE, 0.75, 0.75), lampM, lampM + 0.6);
      pool(light.paint(faded(colour, 110)), HERE, 7, 7);
    },
    bar: ({ solid }) =>
      prism(solid.paint(colour, Material.glowing), rectangle(HERE, 1, barM), 0, 0.05),
  };
}

const [stop, go] = [aspect(STOPPED, 4.05, 0.7), aspect(GO, 3.05, 0.3)];

export const signals: MapLayer = {
  inputs: ({ replica }) => [replica.signal.value],

  move({ replica, mPerPx }, instancesOf) {
    if (mPerPx >= LANES_M_PER_PX) return;
    const scale = Math.max(1, mPerPx / TRUE_SIZE_M_PER_PX);
    for (const { line, green } of replica.signal.rows) {
      const [kerb = ORIGIN, middle = ORIGIN] = line;
      const { mast, bar } = green ? go : stop;
      const [foot, heading] = [poseAlong(line, -MAST_BEYOND_KERB_M).at, headingDeg(kerb, middle)];
      instancesOf(mast).add([...foot, 0], heading, [scale, scale, Math.sqrt(scale)], WHITE);
      instancesOf(bar).add(
        [...between(kerb, middle, 0.5), 0],
        heading,
        [distance(kerb, middle), scale, 1],
        WHITE,
      );
    }
  },
};
