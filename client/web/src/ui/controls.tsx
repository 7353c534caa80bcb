// Small controls that several panels share.
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Observable } from "../base/observable";
import type { Game } from "../game";
import type { Order } from "../net/session";
import { Preview } from "../tools/preview";
import { useRows, useWatch } from "./watch";
import { sentence } from "./words";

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

/** What the server thinks of an order that is still being written. */
export function Verdict({ game, order }: { game: Game; order: Order | undefined }): VNode {
  const preview = useMemo(() => new Preview(game.session), [game]);
  const verdict = useWatch(preview);
  useEffect(() => preview.ask(order), [preview, order]);
  return (
    <p class={verdict?.ok === false ? "verdict refusal" : "verdict"} aria-live="polite">
      {verdict && sentence(verdict.error || verdict.summary)}
    </p>
  );
}
