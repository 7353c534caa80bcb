import { Observable } from "../base/observable";
import type { Point } from "../generated/protocol";
import type { Mark } from "../map/marks";
import { pointsArgument } from "../net/codec";
import type { Order } from "../net/session";
import type { Tool, ToolContext } from "./tool";

/** A tool that puts one of several kinds of thing where it is clicked. */
export class SpotTool<Kind> implements Tool {
  readonly kind: Observable<Kind>;

  constructor(
    private readonly context: ToolContext,
    kind: Kind,
    private readonly orderWith: (args: { at: string; kind: Kind }) => Order,
  ) {
    this.kind = new Observable(kind);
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
    return this.orderWith({ at: pointsArgument([at]), kind: this.kind.value });
  }
}
