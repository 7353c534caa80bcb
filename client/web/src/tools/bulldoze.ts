import type { Game } from "../game";
import type { Point } from "../generated/protocol";
import { pick, shapeOf } from "../map/layers";
import type { Scene } from "../map/layers/layer";
import type { Mark } from "../map/marks";
import { order, type Order, type Thing } from "../net/session";
import type { Tool } from "./tool";

function demolition({ subject, id }: Thing): Order {
  return subject === "link"
    ? order("demolish_road", { link: id })
    : order("demolish_building", { building: id });
}

export class BulldozeTool implements Tool {
  constructor(private readonly game: Game) {}

  click(at: Point, again: boolean): void {
    const target = this.targetAt(at);
    if (target && !again) void this.game.run(demolition(target));
  }

  proposal(): Order | undefined {
    const target = this.targetAt(this.game.pointer.value);
    return target && demolition(target);
  }

  marks(scene: Scene): Mark[] {
    const target = this.targetAt(this.game.pointer.value);
    const shape = target && shapeOf(scene, target);
    return shape ? [{ ...shape, tone: "danger" }] : [];
  }

  private targetAt(at: Point | undefined): Thing | undefined {
    return at && pick(this.game.scene(), at, ["link", "building"]);
  }
}
