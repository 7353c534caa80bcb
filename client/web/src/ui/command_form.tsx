import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../game";
import { commandParameters } from "../generated/protocol";
import { limitsOfParameter } from "../net/limits";
import type { Order } from "../net/session";
import { Verdict } from "./controls";
import { useRows } from "./watch";
import { choiceName } from "./words";

interface CommandFormProps {
  game: Game;
  start: Order;
  /** Whether its first argument is a subject that stays as it is. */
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
  const parameters = commandParameters[order.name]?.slice(bound ? 1 : 0) ?? [];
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
      <Verdict game={game} order={order} />
      <button class="primary">{verb}</button>
    </form>
  );
}
