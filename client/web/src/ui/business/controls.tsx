// The lines that give commands. Each shows the server's preview before anything is done.
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { pageAddress } from "../../address";
import type { Game } from "../../game";
import { commandParameters } from "../../generated/protocol";
import { limitsOf } from "../../net/limits";
import type { Order } from "../../net/session";
import { Face } from "../cards/face";
import { LEVEL_MAX } from "../cards/line";
import { Action, Choice, useVerdict, VerdictLine } from "../controls";
import { Icon, IconButton } from "../icon";
import { useWatch } from "../watch";
import { choiceName, sentence } from "../words";
import {
  Detail,
  lastArgument,
  Lead,
  type LineProps,
  numbersOf,
  orderOf,
  type RunProps,
  showPlaces,
  targetOf,
  withLast,
} from "./line";

interface ConfirmProps {
  game: Game;
  order: Order;
  verb: string;
  /** One that has this is what the player came for, and scrolls into view. */
  onDone?: () => void;
  /** Further buttons. */
  children?: ComponentChildren;
}

function Confirm({ game, order, verb, onDone, children }: ConfirmProps): VNode {
  const verdict = useVerdict(game, order);
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (onDone) box.current?.scrollIntoView({ block: "nearest" });
  }, [!verdict]);
  return (
    <div ref={box} class="remedy" role="group" aria-label="Preview">
      <div>
        <VerdictLine verdict={verdict} />
      </div>
      <Action primary {...{ game, order, onDone }} disabled={!verdict?.ok}>
        {verb}
      </Action>
      {children}
    </div>
  );
}

/** The command or the page that would help with what limits a company. */
export function Help({ game, line }: LineProps): VNode | null {
  const order = orderOf({ game, line });
  if (order) return <Confirm game={game} order={order} verb={line.verb} />;
  if (!line.verb || line.player !== game.session.me.value?.name) return null;
  return (
    <Lead game={game} line={line} class="button primary">
      {line.verb}
    </Lead>
  );
}

function Amount({ game, line, order, onDone }: LineProps & Omit<ConfirmProps, "verb">): VNode {
  const [amount, setAmount] = useState(lastArgument(order)[1]);
  const [min, max] = numbersOf(line);
  return (
    <>
      <label class="split">
        <span class="hint">Dollars</span>
        <input
          type="number"
          {...{ min, max }}
          value={amount}
          onInput={(event) => setAmount(event.currentTarget.value)}
        />
        <button type="button" class="plain" onClick={() => setAmount(String(max))}>
          All
        </button>
      </label>
      <Confirm game={game} order={withLast(order, amount)} verb={line.verb} onDone={onDone} />
    </>
  );
}

/** A person, a company or something to do. Its button unfolds the preview. */
export function Item({ game, line }: LineProps): VNode {
  const [open, setOpen] = useState(false);
  const order = orderOf({ game, line });
  const { label, value, level, face, verb, tone } = line;
  const Unfolded = line.numbers ? Amount : Confirm;
  return (
    <li class={`item ${tone}`} aria-label={label}>
      <div class="split">
        <Lead game={game} line={line} class="row">
          {face && <Face face={face} />}
          <span>
            <span class="split">
              <b>
                <bdi>{label}</bdi>
              </b>
              {level > 0 && <progress max={LEVEL_MAX} value={level} aria-hidden="true" />}
              <bdi class="amount">{value}</bdi>
            </span>
            <Detail line={line} />
          </span>
          {!order && targetOf(line) && <Icon name="next" />}
        </Lead>
        {order && (
          <button type="button" class="plain" aria-expanded={open} onClick={() => setOpen(!open)}>
            {open ? "Cancel" : `${verb}…`}
          </button>
        )}
      </div>
      {order && open && <Unfolded {...{ game, line, order, verb }} onDone={() => setOpen(false)} />}
    </li>
  );
}

interface DialProps extends LineProps {
  order: Order;
  onChange: (value: string) => void;
}

/** A slider, or a button for each choice, for the last argument of a setting's command. */
function Dial({ line, order, onChange }: DialProps): VNode {
  const [name, value] = lastArgument(order);
  const choices = commandParameters[order.name]?.find((each) => each.name === name)?.choices;
  const [min, max] = numbersOf(line);
  if (choices)
    return (
      <Choice
        label={line.label}
        choices={choices}
        chosen={value}
        nameOf={choiceName}
        onChoose={onChange}
      />
    );
  return (
    <label class="split">
      <input
        type="range"
        aria-label={line.label}
        {...{ min, max, value }}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      <b class="dialled">
        {value}
        {name === "percent" && "%"}
      </b>
    </label>
  );
}

/** Something that the player may set by hand, or leave to the manager. */
export function Setting({ game, line }: LineProps): VNode {
  const [draft, setDraft] = useState<string>();
  const [now, reset] = [orderOf({ game, line }), orderOf({ game, line }, line.reset)];
  const order = now && withLast(now, draft ?? lastArgument(now)[1]);
  const drop = (): void => setDraft(undefined);
  return (
    <li class="setting" aria-label={line.label}>
      <div class="split">
        <span>
          <span class="label">{line.label}</span> <b>{<bdi>{sentence(line.value)}</bdi>}</b>
        </span>
        {line.player && (
          <span class={line.reset ? "badge" : "badge quiet"}>
            {line.reset ? "Set by hand" : "Manager decides"}
          </span>
        )}
      </div>
      <div class="split">
        <Detail line={line} />
        {reset && (
          <Action game={game} order={reset} onDone={drop}>
            Leave to the manager
          </Action>
        )}
      </div>
      {order && <Dial {...{ game, line, order }} onChange={setDraft} />}
      {order && draft !== undefined && (
        <Confirm game={game} order={order} verb="Set" onDone={drop}>
          <IconButton icon="close" label="Cancel" onClick={drop} />
        </Confirm>
      )}
    </li>
  );
}

/** Founding a company: in the best premises, or in those chosen here or on the map. */
export function Founding({ game, lines }: RunProps): VNode | null {
  const [name, setName] = useState("");
  const picked = useWatch(game.premises);
  const line = lines.find(({ subject_id }) => subject_id === picked) ?? lines[0];
  useEffect(() => () => game.premises.set(0), [game]);
  useEffect(() => line && showPlaces(game, line.at), [game, line?.subject_id]);
  if (!line) return null;
  const order = orderOf({ game, line });
  return (
    <div class="stack" role="group" aria-label="Found a company">
      <select
        aria-label="Premises"
        value={line.subject_id}
        onChange={(event) => game.premises.set(Number(event.currentTarget.value))}
      >
        {lines.map(({ subject_id, label, value, tone }, i) => (
          <option key={subject_id} value={subject_id}>
            {i + 1}. {label}, {value} {tone === "chosen" && "(best)"}
          </option>
        ))}
      </select>
      <Detail line={line} />
      {lines.length > 1 && <small>Or pick a numbered building on the map.</small>}
      {order && (
        <>
          <input
            aria-label="Company name"
            placeholder="Its name, if you like"
            {...limitsOf("found_company", "name")}
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
          <Confirm
            game={game}
            order={{ ...order, args: { ...order.args, name } }}
            verb={line.verb}
            onDone={() => game.address.open(pageAddress({ page: "company", id: 0 }))}
          />
        </>
      )}
    </div>
  );
}
