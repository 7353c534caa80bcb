import { Observable } from "../base/observable";
import { order, type Order, type Thing } from "../net/session";
import { TargetTool } from "./target_tool";
import type { ToolContext } from "./tool";

export class RestyleTool extends TargetTool {
  readonly style = new Observable("street");
  readonly whole = new Observable(true);

  constructor(context: ToolContext) {
    super(context, ["link"]);
    for (const cause of [this.style, this.whole]) cause.subscribe(() => context.refreshPreview());
  }

  protected orderFor({ id }: Thing): Order {
    return order("restyle_road", { link: id, style: this.style.value, whole: this.whole.value });
  }
}
