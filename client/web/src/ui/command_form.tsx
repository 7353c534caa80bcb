import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Game } from "../game";
import { commandParameters } from "../generated/protocol";
import type { Order } from "../net/session";
import { Preview } from "../tools/preview";
import { useRows, useWatch } from "./watch";
import { choiceName, sentence } from "./words";

interface CommandFormProps {
  game: Game;
  /** Its first argument is the subject, which stays as it is. */
  start: Order;
  onDone: () => void;
}

/** Asks for a command's arguments, and shows what the server thinks of them. */
export function CommandForm({ game, start, onDone }: CommandFormProps): VNode {
  const [order, setOrder] = useState(start);
  const preview = useMemo(() => new Preview(game.session), [game]);
  const verdict = useWatch(preview);
  const styles = useRows(game.session.replica.style).map(({ name }) => name);
  useEffect(() => preview.ask(order), [preview, order]);

  const submit = (event: Event): void => {
    event.preventDefault();
    void game.run(order).then((done) => done && onDone());
  };
  const parameters = commandParameters[order.name]?.slice(1) ?? [];
  return (
    <form class="command-form" onSubmit={submit}>
      {parameters.map(
        ({ name, fallback, help, choices = name === "style" ? styles : undefined }) => {
          const field = {
            value: String(order.args[name] ?? fallback),
            onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
              setOrder({ ...order, args: { ...order.args, [name]: currentTarget.value } }),
          };
          return (
            <label key={name}>
              {choiceName(name)}
              {choices ? (
                <select {...field}>
                  {choices.map((choice) => (
                    <option key={choice}>{choice}</option>
                  ))}
                </select>
              ) : (
                <input {...field} autocomplete="off" />
              )}
              <small>{help}</small>
            </label>
          );
        },
      )}
      <p class={verdict?.ok === false ? "verdict refusal" : "verdict"}>
        {verdict && sentence(verdict.error || verdict.summary)}
      </p>
      <button class="primary">Apply</button>
    </form>
  );
}
