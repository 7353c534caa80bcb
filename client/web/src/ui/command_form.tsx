import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../game";
import { commandParameters } from "../generated/protocol";
import { limitsOfParameter, SELECTING_USES } from "../net/limits";
import type { Order } from "../net/session";
import { Verdict } from "./controls";
import { useRows } from "./watch";
import { choiceName } from "./words";

interface CommandFormProps {
  game: Game;
  start: Order;
  /** Whether its first argument is a subject that stays as it is. Such a form asks for no optional id. */
  bound?: boolean;
  /** What its button says. */
  verb?: string;
  onDone?: () => void;
}

/** Asks for a command's arguments, and shows what the server thinks of them. */
export function CommandForm({
  game,
  start,
  bound,
  verb = "Apply",
  onDone,
}: CommandFormProps): VNode {
  const [order, setOrder] = useState(start);
  const styles = useRows(game.session.replica.style).map(({ name }) => name);

  const submit = (): void => {
    void game.run(order, bound ? "" : "Done").then((done) => done && onDone?.());
  };
  const parameters = (commandParameters[order.name]?.slice(bound ? 1 : 0) ?? []).filter(
    ({ name, use, fallback }) =>
      !bound || name in start.args || !((use === "id" && fallback) || SELECTING_USES.includes(use)),
  );
  const lacking = parameters.find(
    ({ name, form, min, fallback }) =>
      form === "text" && min > 0 && !(order.args[name] ?? fallback),
  );
  return (
    <form class="command-form" onSubmit={submit}>
      {parameters.map((parameter) => {
        const { name, fallback, help, form } = parameter;
        const choices = parameter.choices ?? (parameter.use === "style" ? styles : undefined);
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
                {!choices.includes(field.value) && <option value="" />}
                {choices.map((choice) => (
                  <option key={choice}>{choice}</option>
                ))}
              </select>
            ) : form === "int" || form === "real" ? (
              <input
                type="number"
                step={form === "int" ? 1 : "any"}
                {...field}
                {...limitsOfParameter(parameter)}
              />
            ) : (
              <input {...field} {...limitsOfParameter(parameter)} autocomplete="off" />
            )}
            <small>{help}</small>
          </label>
        );
      })}
      {lacking ? (
        <p class="hint">Fill in “{choiceName(lacking.name)}” to see what would happen.</p>
      ) : (
        <Verdict game={game} order={order} />
      )}
      <button class="primary" disabled={!!lacking}>
        {verb}
      </button>
    </form>
  );
}
