// The parts of a district's card, which is also its budget.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../../game";
import type { CardRow } from "../../generated/protocol";
import { districtColour } from "../../map/palette";
import { parseCommandLine } from "../../net/command_line";
import { limitsOf, mostOf } from "../../net/limits";
import { order, type Order } from "../../net/session";
import { Action, Slider, Swatch, Verdict } from "../controls";
import { Icon } from "../icon";
import { useMayRun, useOwnDistrict, useRows, useWatch } from "../watch";
import { Lines } from "./line";
import type { CardPartProps } from "./part";

const verbs = { borrow: "Borrow", repay: "Repay", give: "Give" };

export function DistrictHead({ game, id }: CardPartProps): VNode | null {
  const district = useRows(game.session.replica.district).find((each) => each.id === id);
  const own = useOwnDistrict(game.session);
  if (!district) return null;
  return (
    <div class="treasury">
      <Swatch colour={districtColour(id)} />
      <div>
        <b>{district.funds}</b>
        <small>{district.trend && `${district.trend} yesterday`}</small>
        {district.debt && <small>{district.debt}</small>}
        {district.warning && <small class="refusal">{district.warning}</small>}
      </div>
      {!district.stewards && (
        <Action
          primary={!own}
          grave={!!own}
          game={game}
          order={order("take_district", { district: id })}
        >
          {own ? "Move here" : "Take it"}
        </Action>
      )}
    </div>
  );
}

function Transfer({ game, line, start }: { game: Game; line: CardRow; start: Order }): VNode {
  const [args, setArgs] = useState(start.args);
  const others = useRows(game.session.replica.district).filter(
    ({ id }) => id !== Number(args.district),
  );
  const command = start.name as keyof typeof verbs;
  const verb = verbs[command];
  const [inUse, setInUse] = useState(false);
  return (
    <form
      class="transfer"
      onSubmit={() => void game.run({ ...start, args })}
      onFocusIn={() => setInUse(true)}
    >
      {"to" in args ? (
        <select
          aria-label="Give to"
          value={String(args.to)}
          onChange={(event) => setArgs({ ...args, to: event.currentTarget.value })}
        >
          {others.map(({ id, name }) => (
            <option key={id} value={id}>
              To {name}
            </option>
          ))}
        </select>
      ) : (
        <span>
          <small>{line.label}</small> {line.value}
        </span>
      )}
      <input
        type="number"
        {...limitsOf(command, "amount")}
        required
        aria-label={`Amount to ${verb.toLowerCase()}`}
        value={String(args.amount)}
        onInput={(event) => setArgs({ ...args, amount: event.currentTarget.value })}
      />
      <button class="plain">{verb}</button>
      {inUse && <Verdict game={game} order={{ ...start, args }} />}
    </form>
  );
}

function Percentage({
  game,
  label,
  now,
  disabled,
}: {
  game: Game;
  label: string;
  now: Order;
  disabled: boolean;
}): VNode {
  const { args } = game.sketch.settingLike(now) ?? now;
  // Care and upkeep are shares of a price, so more than all of it means nothing.
  const most =
    args.service === "care" || args.service === "upkeep"
      ? 100
      : mostOf(now.name as "set_tax" | "set_budget", "percent");
  const at = (percent: number): Order => ({ ...now, args: { ...now.args, percent } });
  const [held, setHeld] = useState<number>();
  return (
    <>
      <Slider
        {...{ label, most, disabled }}
        value={Number(args.percent)}
        unit="%"
        onHold={setHeld}
        onSet={(percent) => game.run(at(percent)).finally(() => setHeld(undefined))}
      />
      {held !== undefined && held !== Number(args.percent) && (
        <Verdict game={game} order={at(held)} />
      )}
    </>
  );
}

export function Budget({ game, lines }: CardPartProps): VNode {
  const [own, mayRun] = [useOwnDistrict(game.session), useMayRun(game.session)];
  useWatch(game.sketch);
  return (
    <div class="stack">
      {lines.map((line) => {
        const start = parseCommandLine(line.command);
        // By the line's own district: until the next frame, it may be the last card's.
        const isOwn = own?.id === Number(start?.args.district);
        const governs = (isOwn && mayRun("set_tax")) || mayRun("revert");
        if (start && start.name in verbs)
          return governs && <Transfer key={line.label} {...{ game, line, start }} />;
        if (!start || !("percent" in start.args))
          return <Lines key={line.label} game={game} lines={[line]} />;
        return (
          <Percentage
            key={line.label}
            game={game}
            label={line.label}
            now={start}
            disabled={!governs}
          />
        );
      })}
    </div>
  );
}

export function Goals({ game, lines }: Pick<CardPartProps, "game" | "lines">): VNode {
  const isGoal = ({ label }: CardRow): boolean => label === "Met" || label === "Not met";
  return (
    <>
      <Lines game={game} lines={lines.filter((line) => !isGoal(line))} />
      <ul class="goals" aria-label="Goals">
        {lines.filter(isGoal).map(({ label, value }) => (
          <li key={value} class={label === "Met" ? "met" : undefined}>
            <span role="img" aria-label={label}>
              {label === "Met" && <Icon name="check" />}
            </span>
            {value}
          </li>
        ))}
      </ul>
    </>
  );
}
