import type { Point, Subject } from "../generated/protocol";
import type { Scene } from "../map/layer";
import { pick, shapeOf } from "../map/layers";
import type { Mark } from "../map/marks";
import type { Order, Thing } from "../net/session";
import type { Tool, ToolContext } from "./tool";

/** A tool that makes one command of one clicked thing. */
export abstract class TargetTool implements Tool {
  constructor(
    protected readonly context: ToolContext,
    private readonly among: readonly Subject[],
  ) {}

  protected abstract orderFor(target: Thing): Order;

  protected tone(): Mark["tone"] {
    return this.context.preview.tone;
  }

  click(at: Point, again: boolean): void {
    const target = this.targetAt(at);
    if (target && !again) void this.context.run(this.orderFor(target));
  }

  proposal(): Order | undefined {
    const target = this.targetAt(this.context.pointer.value);
    return target && this.orderFor(target);
  }

  marks(scene: Scene): Mark[] {
    const target = this.targetAt(this.context.pointer.value);
    const shape = target && shapeOf(scene, target);
    return shape ? [{ ...shape, tone: this.tone() }] : [];
  }

  protected targetAt(at: Point | undefined): Thing | undefined {
    return at && pick(this.context.scene(), at, this.among);
  }
}
