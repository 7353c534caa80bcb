import type { Point } from "../generated/protocol";
import type { Scene } from "../map/layer";
import { pick, shapeOf } from "../map/layers";
import type { Mark } from "../map/marks";
import { NOTHING } from "../net/session";
import type { Tool, ToolContext } from "./tool";

export class InspectTool implements Tool {
  constructor(private readonly context: ToolContext) {}

  click(at: Point, again: boolean): void {
    if (!again) this.context.select(pick(this.context.scene(), at) ?? NOTHING);
  }

  marks(scene: Scene): Mark[] {
    const at = this.context.pointer.value;
    const thing = at && pick(scene, at);
    const { subject, id } = this.context.session.inspected.value;
    const open = thing?.subject === subject && thing.id === id;
    const shape = thing && !open && shapeOf(scene, thing);
    return shape ? [{ ...shape, tone: "hover" }] : [];
  }
}
