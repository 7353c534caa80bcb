import { distance, isNear, nearest, ORIGIN } from "../base/geometry";
import type { Game } from "../game";
import type { JunctionRow, Point } from "../generated/protocol";
import type { Scene } from "../map/layers/layer";
import type { Mark } from "../map/marks";
import type { Tool } from "./tool";

const REACH_PX = 30;
const HANDLES_M_PER_PX = 1.5;

const placeOf = (junction: JunctionRow): Point => junction.at[0] ?? ORIGIN;

function junctionNear({ replica, mPerPx }: Scene, at: Point): JunctionRow | undefined {
  return nearest(replica.junction.rows, REACH_PX * mPerPx, (each) => distance(placeOf(each), at));
}

/** Shows every junction, and opens the card of one, which has its editor. */
export class JunctionTool implements Tool {
  constructor(private readonly game: Game) {}

  click(at: Point): void {
    const junction = junctionNear(this.game.scene(), at);
    if (junction) this.game.inspect({ subject: "node", id: junction.id });
  }

  marks(scene: Scene): Mark[] {
    const at = this.game.pointer.value;
    const near = at && junctionNear(scene, at);
    const handles = (scene.mPerPx < HANDLES_M_PER_PX ? scene.replica.junction.rows : [])
      .filter((each) => isNear(scene.view.box, placeOf(each), 0))
      .map((each): Mark => ({ form: "handle", at: placeOf(each), tone: "hover" }));
    return near ? [{ form: "spot", at: placeOf(near), tone: "hover" }, ...handles] : handles;
  }
}
