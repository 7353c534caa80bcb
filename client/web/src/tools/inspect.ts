import type { Game } from "../game";
import type { Point } from "../generated/protocol";
import { pick, shapeOf } from "../map/layers";
import type { Scene } from "../map/layers/layer";
import type { Mark } from "../map/marks";
import { NOTHING } from "../net/session";
import type { Tool } from "./tool";

export class InspectTool implements Tool {
  constructor(private readonly game: Game) {}

  click(at: Point, again: boolean): void {
    if (!again) this.game.inspect(pick(this.game.scene(), at) ?? NOTHING);
  }

  marks(scene: Scene): Mark[] {
    const at = this.game.pointer.value;
    const thing = at && pick(scene, at);
    const { subject, id } = this.game.session.inspected.value;
    const open = thing?.subject === subject && thing.id === id;
    const shape = thing && !open && shapeOf(scene, thing);
    return shape ? [{ ...shape, tone: "hover" }] : [];
  }
}
