// Small controls that several panels share.
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { addressOf } from "../address";
import type { Observable } from "../base/observable";
import type { Game } from "../game";
import type { Colour } from "../gl/mesh";
import { css } from "../map/palette";
import { failure, type Outcome } from "../net/outcome";
import type { Order, Thing } from "../net/session";
import { Preview } from "../tools/preview";
import { useMayRun, useRows, useWatch } from "./watch";
import { sentence } from "./words";

const KEYS_REST_MS = 600;
/** Prices, funds and the neighbours' work change under an order that does not. */
const VERDICT_GOOD_FOR_MS = 2000;

export function Switch({ label, value }: { label: string; value: Observable<boolean> }): VNode {
  const on = useWatch(value);
  return (
    <label class="switch">
      <input type="checkbox" checked={on} onChange={() => value.set(!on)} />
      {label}
    </label>
  );
}

interface ChoiceProps<T> {
  label: string;
  choices: readonly T[];
  chosen: T | undefined;
  nameOf: (choice: T) => string;
  onChoose: (choice: T) => void;
}

/** A row of buttons of which one is pressed. */
export function Choice<T>({ label, choices, chosen, nameOf, onChoose }: ChoiceProps<T>): VNode {
  return (
    <div class="choice" role="group" aria-label={label}>
      {choices.map((choice) => (
        <button
          key={nameOf(choice)}
          type="button"
          aria-pressed={choice === chosen}
          onClick={() => onChoose(choice)}
        >
          {nameOf(choice)}
        </button>
      ))}
    </div>
  );
}

interface StyleSelectProps {
  game: Game;
  chosen: string;
  /** What to call the empty choice, if there is one. */
  none?: string;
  label?: string;
  onChoose: (name: string) => void;
}

export function StyleSelect({
  game,
  chosen,
  none,
  label = "Style",
  onChoose,
}: StyleSelectProps): VNode {
  const styles = useRows(game.session.replica.style);
  return (
    <select
      aria-label={label}
      value={chosen}
      onChange={(event) => onChoose(event.currentTarget.value)}
    >
      {none && <option value="">{none}</option>}
      {styles.map(({ id, name, lanes }) => (
        <option key={id} value={name} title={lanes}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** What the server thinks of an order that has not been given, kept up to date. */
export function useVerdict(game: Game, order: Order | undefined): Outcome | undefined {
  const preview = useMemo(() => new Preview(game.session), [game]);
  useEffect(() => preview.ask(order), [preview, order]);
  useEffect(() => game.notice.subscribe(() => preview.renew()), [game, preview]);
  useEffect(() => {
    const timer = setInterval(() => preview.renew(), VERDICT_GOOD_FOR_MS);
    return () => clearInterval(timer);
  }, [preview]);
  return useWatch(preview);
}

export function VerdictLine({ verdict }: { verdict: Outcome | undefined }): VNode {
  return (
    <p class={verdict?.ok === false ? "verdict refusal" : "verdict"} aria-live="polite">
      {verdict && sentence(verdict.error || verdict.summary)}
    </p>
  );
}

export function Verdict({ game, order }: { game: Game; order: Order | undefined }): VNode {
  return <VerdictLine verdict={useVerdict(game, order)} />;
}

export function Swatch({ colour }: { colour: Colour }): VNode {
  return <span class="swatch" style={{ background: css(colour) }} />;
}

/** An item of a `dl`. */
export function Figure({ label, value }: { label: string; value: string }): VNode {
  return (
    <div class="figure">
      <dt>{label}</dt>
      <dd>{value}</dd>
    </div>
  );
}

interface CardLinkProps {
  game: Game;
  to: Thing;
  class?: string;
  style?: Record<string, string>;
  children: ComponentChildren;
}

/** Opens a card, leaving a trail for Back. */
export function CardLink({ game, to, ...rest }: CardLinkProps): VNode {
  const open = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    game.inspect(to);
  };
  return <a href={`#${addressOf(to)}`} onClick={open} {...rest} />;
}

interface ActionProps {
  game: Game;
  order: Order;
  children: string;
  primary?: boolean;
  disabled?: boolean;
  /** It cannot be undone, so it takes a second click. */
  grave?: boolean;
  onDone?: () => void;
}

/** A button that sends a command, and is shown only to those whose role allows that. */
export function Action({
  game,
  order,
  children,
  primary,
  disabled,
  grave,
  onDone,
}: ActionProps): VNode | null {
  const [armed, setArmed] = useState(false);
  if (!useMayRun(game.session)(order.name)) return null;
  const press = (): void => {
    setArmed(!!grave && !armed);
    if (!grave || armed) void game.run(order, "Done").then((done) => done && onDone?.());
  };
  return (
    <button
      type="button"
      class={primary || armed ? "primary" : "plain"}
      disabled={disabled}
      onClick={press}
      onPointerLeave={({ pointerType }) => pointerType === "mouse" && setArmed(false)}
    >
      {armed ? `Really ${children.toLowerCase()}?` : children}
    </button>
  );
}

interface SliderProps {
  label: string;
  value: number;
  least?: number;
  most: number;
  step?: number;
  unit?: string;
  disabled?: boolean;
  /** Called when the thumb is let go, or the keys have come to rest. Says whether the value was taken. */
  onSet: (value: number) => Promise<boolean>;
  /** Called with each value that the thumb passes. */
  onHold?: (value: number) => void;
}

/** Shows the server's value, or the player's until the server has caught up. */
export function Slider({
  label,
  value,
  least = 0,
  most,
  step = 1,
  unit = "",
  disabled,
  onSet,
  onHold,
}: SliderProps): VNode {
  const [held, setHeld] = useState<number>();
  const byKey = useRef(false);
  const waiting = useRef<{ timer: ReturnType<typeof setTimeout>; send: () => void }>(undefined);
  useEffect(() => {
    if (!waiting.current) setHeld(undefined);
  }, [value]);
  useEffect(() => () => waiting.current?.send(), []);
  const change = (next: number): void => {
    const send = (): void => {
      clearTimeout(waiting.current?.timer);
      waiting.current = undefined;
      void onSet(next).then((set) => set || setHeld(undefined));
    };
    clearTimeout(waiting.current?.timer);
    if (byKey.current) waiting.current = { timer: setTimeout(send, KEYS_REST_MS), send };
    else send();
  };
  return (
    <label class="slider">
      <span>{label}</span>
      <input
        type="range"
        aria-label={label}
        {...{ min: least, max: most, step, disabled }}
        value={held ?? value}
        onInput={({ currentTarget: { valueAsNumber } }) => {
          setHeld(valueAsNumber);
          onHold?.(valueAsNumber);
        }}
        onKeyDown={() => (byKey.current = true)}
        onPointerDown={() => (byKey.current = false)}
        onChange={(event) => change(event.currentTarget.valueAsNumber)}
        onBlur={() => waiting.current?.send()}
      />
      <b>
        {held ?? value}
        {unit}
      </b>
    </label>
  );
}

export async function copy(game: Game, link: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(link);
    game.notice.set({ selected: [], ok: true, error: "", summary: "Link copied" });
  } catch {
    // There is no clipboard over plain HTTP from another machine.
    game.notice.set(failure("This browser cannot copy it: select the link and copy it yourself."));
  }
}
