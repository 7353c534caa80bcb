import { Observable } from "../base/observable";
import type { Game } from "../game";
import { order, type Order, type Thing } from "../net/session";
import { TargetTool } from "./target_tool";

export class RestyleTool extends TargetTool {
  readonly style = new Observable("street");
  readonly whole = new Observable(true);

  constructor(game: Game) {
    super(game, ["link"]);
    for (const cause of [this.style, this.whole]) cause.subscribe(() => game.refreshPreview());
  }

  protected orderFor({ id }: Thing): Order {
    return order("restyle_road", { link: id, style: this.style.value, whole: this.whole.value });
  }
}
