import { Observable } from "../base/observable";
import type { BuildingKind, Point } from "../generated/protocol";
import type { Mark } from "../map/marks";
import { pointsArgument } from "../net/codec";
import { order, type Order } from "../net/session";
import type { Tool, ToolContext } from "./tool";

export class BuildingTool implements Tool {
  readonly kind = new Observable<BuildingKind>("park");

  constructor(private readonly context: ToolContext) {
    this.kind.subscribe(() => context.refreshPreview());
  }

  click(at: Point, again: boolean): void {
    if (!again) void this.context.run(this.orderFor(at));
  }

  proposal(): Order | undefined {
    const at = this.context.pointer.value;
    return at && this.orderFor(at);
  }

  marks(): Mark[] {
    const at = this.context.pointer.value;
    return at ? [{ form: "spot", at, tone: this.context.preview.tone }] : [];
  }

  private orderFor(at: Point): Order {
    return order("build_building", { at: pointsArgument([at]), kind: this.kind.value });
  }
}
