import type { Game } from "../game";
import type { Point, Subject } from "../generated/protocol";
import { pick, shapeOf } from "../map/layers";
import type { Scene } from "../map/layers/layer";
import type { Mark } from "../map/marks";
import type { Order, Thing } from "../net/session";
import type { Tool } from "./tool";

/** A tool that makes one command of one clicked thing. */
export abstract class TargetTool implements Tool {
  constructor(
    protected readonly game: Game,
    private readonly among: readonly Subject[],
  ) {}

  protected abstract orderFor(target: Thing): Order;

  protected tone(): Mark["tone"] {
    return this.game.preview.tone;
  }

  click(at: Point, again: boolean): void {
    const target = this.targetAt(at);
    if (target && !again) void this.game.run(this.orderFor(target));
  }

  proposal(): Order | undefined {
    const target = this.targetAt(this.game.pointer.value);
    return target && this.orderFor(target);
  }

  marks(scene: Scene): Mark[] {
    const target = this.targetAt(this.game.pointer.value);
    const shape = target && shapeOf(scene, target);
    return shape ? [{ ...shape, tone: this.tone() }] : [];
  }

  protected targetAt(at: Point | undefined): Thing | undefined {
    return at && pick(this.game.scene(), at, this.among);
  }
}
