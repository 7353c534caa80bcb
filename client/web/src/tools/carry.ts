import { isNear, middleOf } from "../base/geometry";
import type { HeldRow, Point } from "../generated/protocol";
import type { Scene } from "../map/layer";
import { pick, shapeOf } from "../map/layers";
import type { Mark } from "../map/marks";
import { order, type Order, type Thing } from "../net/session";
import { districtOf } from "../net/standing";
import { TargetTool } from "./target_tool";
import type { ToolContext } from "./tool";

/** One click picks a person up, and the next sets them down. */
export class CarryTool extends TargetTool {
  constructor(context: ToolContext) {
    super(context, ["person", "building"]);
    context.session.replica.held.subscribe(() => {
      // They may also have been picked up from their card.
      if (this.held) context.choose(this);
      context.refreshPreview();
    });
  }

  private get held(): HeldRow | undefined {
    const { replica, me } = this.context.session;
    return replica.held.rows.find(({ player }) => player === me.value?.name);
  }

  cancel(): boolean {
    if (this.held) void this.context.run(order("put_back", {}));
    return this.held !== undefined;
  }

  override marks(scene: Scene): Mark[] {
    const { held } = this;
    const refuges = (held ? scene.replica.building.rows : [])
      .filter(({ id, kind }) => id === held?.home || (kind === "clinic" && held?.ill))
      .filter(({ footprint }) => isNear(scene.view.box, middleOf(footprint), 0))
      .flatMap(({ id }) => shapeOf(scene, { subject: "building", id }) ?? []);
    return [...refuges.map((shape): Mark => ({ ...shape, tone: "hover" })), ...super.marks(scene)];
  }

  protected override targetAt(at: Point | undefined): Thing | undefined {
    if (this.held) return at && pick(this.context.scene(), at, ["building"]);
    const target = super.targetAt(at);
    return target && (target.subject === "person" || this.patientIn(target)) ? target : undefined;
  }

  protected orderFor(target: Thing): Order {
    if (this.held) return order("carry", { building: target.id });
    return order("pick_up", {
      person: target.subject === "person" ? target.id : this.patientIn(target),
    });
  }

  /** The worst off among those whom the player may carry or, for the server to refuse, any; or 0. */
  private patientIn({ id }: Thing): number {
    const { replica, me } = this.context.session;
    const own = districtOf(replica.district.rows, me.value?.name);
    const inside = replica.patient.rows.filter(({ building }) => building === id);
    const ours = inside.filter(({ district }) =>
      own
        ? district === own.id
        : me.value?.role === "host" || !replica.district.find(district)?.stewards,
    );
    const among = ours.length > 0 ? ours : inside;
    return (among.find(({ stage }) => stage === "dying") ?? among[0])?.person ?? 0;
  }
}
