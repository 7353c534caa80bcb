// A pin where each petition is.
import { distance, nearest, spotOf } from "../../base/geometry";
import { iconOf } from "../../base/icons";
import type { PetitionRow, Point } from "../../generated/protocol";
import { districtOf, ranked } from "../../net/standing";
import type { MapLayer, Scene } from "../layer";
import { ACCENT, css, INK, TROUBLE, WHITE } from "../palette";
import { badge, label } from "../signs";

const RADIUS_PX = 15;
const STALK_PX = 34;

interface Pin {
  petition: PetitionRow;
  /** It is to the player, or they have no district. */
  ours: boolean;
  foot: Point;
  head: Point;
}

/** One pin stands for the same complaint from several districts. All make way for a chain. */
function pinsOf({ replica, view, chain, me }: Scene): Pin[] {
  const pins: Pin[] = [];
  const own = districtOf(replica.district.rows, me?.name);
  const isOurs = ({ district }: PetitionRow): boolean => !own || district === own.id;
  const all = chain ? [] : ranked(replica.petition.rows);
  for (const petition of [
    ...all.filter(isOurs),
    ...all.filter((each) => !isOurs(each) && each.people),
  ]) {
    const foot = view.toScreen(spotOf(petition));
    if (
      pins.some(
        (pin) => pin.petition.kind === petition.kind && distance(pin.foot, foot) < RADIUS_PX,
      )
    )
      continue;
    let head: Point = [foot[0], foot[1] - STALK_PX];
    while (pins.some((pin) => distance(pin.head, head) < 2 * RADIUS_PX))
      head = [head[0], head[1] - 8];
    pins.push({ petition, ours: isOurs(petition), foot, head });
  }
  return pins;
}

export const petitions: MapLayer = {
  writingInputs: ({ replica, chain }) => [replica.petition.value, !chain],

  write(scene, pen) {
    for (const { petition, ours, foot, head } of pinsOf(scene).reverse()) {
      pen.beginPath();
      pen.moveTo(...foot);
      pen.lineTo(head[0] - 5, head[1]);
      pen.lineTo(head[0] + 5, head[1]);
      pen.fillStyle = css(INK);
      pen.fill();
      const colour = !ours ? WHITE : petition.people ? TROUBLE : ACCENT;
      if (petition.people) label(pen, [head[0] + 2, head[1]], `   ${petition.people}`, WHITE);
      badge(pen, head, RADIUS_PX, colour, { icon: iconOf(petition.kind) });
    }
  },

  pick(scene, at) {
    const pixel = scene.view.toScreen(at);
    const pin = nearest(pinsOf(scene), RADIUS_PX + 2, ({ head }) => distance(head, pixel));
    return pin && { subject: "petition", id: pin.petition.id };
  },
};
