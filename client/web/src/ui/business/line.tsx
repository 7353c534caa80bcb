// What the lines of an entrepreneur's page share: their links, details and commands.
import type { ComponentChildren, VNode } from "preact";
import { addressOf, pageAddress } from "../../address";
import type { Game } from "../../game";
import type { PageLineRow, Point } from "../../generated/protocol";
import { parseCommandLine } from "../../net/command_line";
import type { Order } from "../../net/session";
import { mayRun } from "../../net/standing";
import { sentence } from "../words";

export interface LineProps {
  game: Game;
  line: PageLineRow;
}

/** For lines of one kind that follow one another. */
export interface RunProps {
  game: Game;
  lines: PageLineRow[];
}

/** It stays the same while lines come and go around it. */
export const keyOf = ({ label, page_id, subject_id }: PageLineRow): string =>
  `${label} ${page_id} ${subject_id}`;

export const numbersOf = ({ numbers }: PageLineRow): number[] =>
  numbers ? numbers.split(" ").map(Number) : [];

/** Its command, or another of its own, if that is for this player to give. */
export function orderOf({ game, line }: LineProps, typed = line.command): Order | undefined {
  const [order, me] = [parseCommandLine(typed), game.session.me.value];
  return order && mayRun(me, order.name) && [me?.name, ""].includes(line.player)
    ? order
    : undefined;
}

export const lastArgument = ({ args }: Order): [name: string, value: string] => {
  const [name = "", value = ""] = Object.entries(args).at(-1) ?? [];
  return [name, String(value)];
};

export const withLast = (order: Order, value: string): Order => ({
  ...order,
  args: { ...order.args, [lastArgument(order)[0]]: value },
});

export function targetOf({ page, page_id, subject, subject_id }: PageLineRow): string | undefined {
  if (page !== "none") return pageAddress({ page, id: page_id });
  return subject === "none" ? undefined : addressOf({ subject, id: subject_id });
}

/** On a phone, a page lies over about this much of the map, from its foot. */
const COVERED_SHARE = 0.45;

export function showPlaces({ camera }: Game, places: readonly Point[]): void {
  const stacked = matchMedia("(max-width: 899px) and (min-height: 500px)").matches;
  camera.show(places, stacked ? COVERED_SHARE : 0);
}

interface LeadProps extends LineProps {
  class?: string;
  "aria-current"?: boolean;
  style?: Record<string, string>;
  children: ComponentChildren;
}

/** A link to wherever the line leads, or else a plain box. */
export function Lead({ game, line, ...rest }: LeadProps): VNode {
  const target = targetOf(line);
  if (!target) return <div {...rest} />;
  const open = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    game.address.open(target);
  };
  return <a href={`#${target}`} onClick={open} {...rest} />;
}

export function Detail({ line }: { line: PageLineRow }): VNode | null {
  if (!line.detail) return null;
  return (
    <small class="detail">
      {sentence(line.detail)
        .split("\n")
        .map((part, i, parts) => (
          <span key={i}>
            <bdi>{part}</bdi>
            {i < parts.length - 1 && "\u00a0·\u00a0"}
          </span>
        ))}
    </small>
  );
}
