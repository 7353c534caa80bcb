// Changes that are only noted, to be tried on a copy of the town before they are built.
import { Observable } from "./base/observable";
import { commandLine } from "./net/command_line";
import { failure } from "./net/outbox";
import { order, type Order, type Outcome, type Session } from "./net/session";

const SKETCHABLE =
  /^(build_|demolish_|close_|zone$|restyle_road|remove_bus_line|move_node|quarantine|vaccinate|borrow|repay|give|set_(tax|budget|school|junction|limit|oneway|curve|right_of_way)$)/;

export interface Change {
  order: Order;
  /** What it would do, if that can be said without the changes before it. */
  summary: string;
}

/** The changes so far or, while the player builds for real, nothing. */
export class Sketch extends Observable<readonly Change[] | undefined> {
  /** The trial of the changes as they are. */
  readonly trial = new Observable<Outcome | "running" | undefined>(undefined);

  constructor(private readonly session: Session) {
    super(undefined);
    this.subscribe(() => this.trial.set(undefined));
  }

  takes({ name }: Order): boolean {
    return this.value !== undefined && SKETCHABLE.test(name);
  }

  async add(wanted: Order): Promise<Outcome> {
    const preview = await this.session.command(wanted, { preview: true });
    if (!this.value) return failure("The sketch has been put away.");
    // A later change may rest on an earlier one, such as zoning along a new street.
    if (!preview.ok && this.value.length === 0) return preview;
    this.set([...this.value, { order: wanted, summary: preview.summary }]);
    return { ok: true, error: "", summary: "" };
  }

  remove(index: number): void {
    this.set(this.value?.filter((_, i) => i !== index));
  }

  async tryFor(days: number): Promise<void> {
    const changes = this.value ?? [];
    const sketch = changes.map((change) => commandLine(change.order)).join("\n");
    this.trial.set("running");
    const outcome = await this.session.command(order("what_if", { sketch, days }));
    if (this.value === changes) this.trial.set(outcome);
  }

  /** Stops at the first refusal, and keeps what has not been built. */
  async build(): Promise<Outcome> {
    const changes = this.value ?? [];
    this.set(undefined);
    for (const [i, change] of changes.entries()) {
      const outcome = await this.session.command(change.order);
      if (outcome.ok) continue;
      this.set(changes.slice(i));
      return outcome;
    }
    return { ok: true, error: "", summary: "The sketch is built" };
  }
}
