// Changes that are only noted, to be tried on a copy of the town before they are built.
import { Observable } from "./base/observable";
import { setting } from "./base/setting";
import {
  commandParameters,
  deedCommands,
  type ParameterUse,
  settingCommands,
} from "./generated/protocol";
import { commandLine } from "./net/command_line";
import { SELECTING_USES } from "./net/limits";
import { failure, type Outcome } from "./net/outcome";
import { order, type Order, type Session } from "./net/session";

/** The arguments that say which setting a command changes. */
const SETTING_USES: readonly (ParameterUse | undefined)[] = [
  ...SELECTING_USES,
  "place",
  "whole_run",
  "setting",
  "users",
];

export interface Verdict {
  allowed: boolean;
  /** What the change would do and cost, or why it would be refused. */
  words: string;
}

type Changes = readonly Order[];

const textOf = (changes: Changes): string => changes.map(commandLine).join("\n");

const setsTheSame = (a: Order, b: Order): boolean =>
  a.name === b.name &&
  settingCommands.includes(a.name) &&
  (commandParameters[a.name] ?? []).every(
    ({ name, use }) => !SETTING_USES.includes(use) || String(a.args[name]) === String(b.args[name]),
  );

const isChanges = (kept: unknown): boolean =>
  Array.isArray(kept) &&
  kept.every((each: Partial<Order> | null) => typeof each?.name === "string" && each.args);

/** The changes so far or, while the player builds for real, nothing. It outlasts the page. */
export class Sketch extends Observable<Changes | undefined> {
  /** Of each change, given those before it. */
  readonly verdicts = new Observable<ReadonlyMap<Order, Verdict>>(new Map());
  readonly days = setting("what_if_days", 3, Number.isInteger);
  /** The trial of the changes as they are, for those days. */
  readonly trial = new Observable<Outcome | "running" | undefined>(undefined);
  /** How many checks, or buildings of it, are under way or waiting their turn. */
  readonly pending = new Observable(0);
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly session: Session,
    townId: string,
  ) {
    super(undefined);
    const slot = `sketch.${townId}.${session.me.value?.name ?? ""}`;
    const kept = setting<Changes | undefined>(slot, undefined, isChanges);
    this.set(kept.value);
    this.subscribe(() => kept.set(this.value));
    for (const cause of [this, this.days]) cause.subscribe(() => this.trial.set(undefined));
  }

  takes({ name }: Order): boolean {
    return this.value !== undefined && deedCommands.includes(name);
  }

  /** The change that stands in the sketch for the same setting as an order. */
  settingLike(wanted: Order): Order | undefined {
    return this.value?.find((change) => setsTheSame(change, wanted));
  }

  /** A change that would be refused is not kept. A setting takes the place of its earlier value. */
  add(given: Order): Promise<Outcome> {
    // Verdicts go by identity, and a panel may give the same object twice.
    const wanted = { ...given };
    return this.inTurn(async () => {
      const outcome = await this.judge(this.including(wanted));
      const verdict = this.verdicts.value.get(wanted);
      if (!this.value) return failure("The sketch has been put away.");
      if (!verdict?.allowed) return failure(verdict?.words ?? outcome.error);
      this.set(this.including(wanted));
      return outcome;
    });
  }

  remove(index: number): void {
    this.set(this.value?.filter((_, i) => i !== index));
    this.check();
  }

  /** Asks again for the verdicts, as the town may have changed. */
  check(): void {
    void this.inTurn(async () => this.value?.length && this.judge(this.value));
  }

  async tryOut(): Promise<void> {
    const [changes, days] = [this.value ?? [], this.days.value];
    this.trial.set("running");
    const outcome = await this.session.command(order("what_if", { sketch: textOf(changes), days }));
    if (this.value === changes && this.days.value === days) this.trial.set(outcome);
    if (!outcome.ok) this.check();
  }

  /** Builds all of it or, keeping the sketch, none. */
  async build(): Promise<Outcome> {
    const outcome = await this.inTurn(async () => {
      const sketch = textOf(this.value ?? []);
      const built = await this.session.command(order("build_sketch", { sketch }));
      if (built.ok) this.set(undefined);
      return built;
    });
    this.check();
    return outcome;
  }

  private including(wanted: Order): Changes {
    const [changes, earlier] = [this.value ?? [], this.settingLike(wanted)];
    return earlier
      ? changes.map((each) => (each === earlier ? wanted : each))
      : [...changes, wanted];
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    this.pending.set(this.pending.value + 1);
    const done = this.lastTurn.then(work).finally(() => this.pending.set(this.pending.value - 1));
    this.lastTurn = done;
    return done;
  }

  private async judge(changes: Changes): Promise<Outcome> {
    const outcome = await this.session.command(order("check_sketch", { sketch: textOf(changes) }));
    if (!outcome.table) return outcome;
    const verdicts = new Map<Order, Verdict>();
    outcome.table.rows.forEach(([, verdict, words], i) => {
      const change = changes[i];
      if (change) verdicts.set(change, { allowed: verdict === "allowed", words: String(words) });
    });
    this.verdicts.set(verdicts);
    return outcome;
  }
}
