import { distance, isNear, nearest, spotOf } from "../base/geometry";
import type { JunctionRow, Point } from "../generated/protocol";
import type { Scene } from "../map/layer";
import type { Mark } from "../map/marks";
import type { Tool, ToolContext } from "./tool";

const REACH_PX = 30;
const HANDLES_M_PER_PX = 1.5;

function junctionNear({ replica, mPerPx }: Scene, at: Point): JunctionRow | undefined {
  return nearest(replica.junction.rows, REACH_PX * mPerPx, (each) => distance(spotOf(each), at));
}

/** Shows every junction, and opens the card of one, which has its editor. */
export class JunctionTool implements Tool {
  constructor(private readonly context: ToolContext) {}

  click(at: Point): void {
    const junction = junctionNear(this.context.scene(), at);
    if (junction) this.context.inspect({ subject: "node", id: junction.id });
  }

  marks(scene: Scene): Mark[] {
    const at = this.context.pointer.value;
    const near = at && junctionNear(scene, at);
    const handles = (scene.mPerPx < HANDLES_M_PER_PX ? scene.replica.junction.rows : [])
      .filter((each) => isNear(scene.view.box, spotOf(each), 0))
      .map((each): Mark => ({ form: "handle", at: spotOf(each), tone: "hover" }));
    return near ? [{ form: "spot", at: spotOf(near), tone: "hover" }, ...handles] : handles;
  }
}
