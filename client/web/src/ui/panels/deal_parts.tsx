// What the panels for offers, great works and the council share.
import type { ComponentChildren, VNode } from "preact";
import type { IconName } from "../../base/icons";
import type { Game } from "../../game";
import type { Order, Thing } from "../../net/session";
import { Action, CardLink, useVerdict, VerdictLine } from "../controls";
import { Icon } from "../icon";
import { useMayRun } from "../watch";

interface DealProps {
  game: Game;
  icon: IconName;
  title: string;
  status: string;
  /** The card that its title leads to. */
  to?: Thing;
  urgent?: boolean;
  children?: ComponentChildren;
}

export function Deal({ game, icon, title, status, to, urgent, children }: DealProps): VNode {
  const head = (
    <>
      <span class={urgent ? "emblem urgent" : "emblem"}>
        <Icon name={icon} />
      </span>
      <span>
        <b>
          <bdi>{title}</bdi>
        </b>
        <small>
          <bdi>{status}</bdi>
        </small>
      </span>
    </>
  );
  return (
    <li class="deal" aria-label={title}>
      {to ? (
        <CardLink game={game} to={to} class="row">
          {head}
          <Icon name="next" />
        </CardLink>
      ) : (
        <div class="row">{head}</div>
      )}
      {children}
    </li>
  );
}

interface ProposalProps {
  game: Game;
  order: Order;
  verb: string;
  /** Only a refusal is worth showing, as the terms are in view. */
  terse?: boolean;
  /** Further buttons. */
  children?: ComponentChildren;
}

/** What the server thinks of an order, and the button that gives it. */
export function Proposal({ game, order, verb, terse, children }: ProposalProps): VNode | null {
  const allowed = useMayRun(game.session)(order.name);
  const verdict = useVerdict(game, allowed ? order : undefined);
  if (!allowed) return null;
  return (
    <>
      {(!terse || verdict?.ok === false) && <VerdictLine verdict={verdict} />}
      <div class="actions">
        <Action primary game={game} order={order} disabled={verdict?.ok === false}>
          {verb}
        </Action>
        {children}
      </div>
    </>
  );
}

export interface Portion {
  size: number;
  colour: string;
}

/** A bar of parts, out of a whole. */
export function Portions({ parts, whole }: { parts: Portion[]; whole: number }): VNode {
  return (
    <div class="portions" aria-hidden="true">
      {parts.map(({ size, colour }, i) => (
        <span key={i} style={{ width: `${(100 * size) / (whole || 1)}%`, background: colour }} />
      ))}
    </div>
  );
}

/** For a slider whose value is only the panel's own. */
export const keeping =
  (set: (value: number) => void) =>
  (value: number): Promise<boolean> => {
    set(value);
    return Promise.resolve(true);
  };
