import { Observable } from "../base/observable";
import { throttle } from "../base/throttle";
import type { Point } from "../generated/protocol";
import type { Mark } from "../map/marks";
import type { Outcome } from "../net/outcome";
import type { Order, Session } from "../net/session";

const INTERVAL_MS = 100;
const SELECTED_M = 9;

/** The server's verdict on what a tool proposes. It trails the pointer by a moment. */
export class Preview extends Observable<Outcome | undefined> {
  private wanted: Order | undefined;
  private readonly sendSoon = throttle(INTERVAL_MS, () => void this.send());

  constructor(private readonly session: Session) {
    super(undefined);
  }

  ask(order: Order | undefined): void {
    if (JSON.stringify(order) === JSON.stringify(this.wanted)) return;
    if (order?.name !== this.wanted?.name) this.set(undefined);
    this.wanted = order;
    this.sendSoon();
  }

  /** Asks the same again, now that the town may have changed. */
  renew(): void {
    this.sendSoon();
  }

  get tone(): Mark["tone"] {
    return this.value?.ok === false ? "danger" : "chosen";
  }

  /** The verdict, beside the pointer. */
  marks(at: Point | undefined): Mark[] {
    // The tool's panel has room for all that an edit cuts off.
    const summary = this.value?.summary.replace(/; cuts .*/, "; cuts something off");
    const text = this.value?.ok === false ? `✕ ${this.value.error}` : summary;
    return at && text ? [{ form: "tag", at, text, tone: this.tone }] : [];
  }

  /** The links that a road command would act on. */
  selectionMarks(tone: Mark["tone"]): Mark[] {
    const points = this.value?.selected ?? [];
    return points.length > 0 ? [{ form: "bands", points, widthM: SELECTED_M, tone }] : [];
  }

  private async send(): Promise<void> {
    const order = this.wanted;
    if (!order) return;
    const outcome = await this.session.command(order, { preview: true });
    if (this.wanted?.name === order.name) this.set(outcome);
  }
}
