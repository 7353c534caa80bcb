import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { IconName } from "../../base/icons";
import type { Game } from "../../game";
import type { OfferKind, OfferRow } from "../../generated/protocol";
import { order } from "../../net/session";
import { CommandForm } from "../command_form";
import { Action } from "../controls";
import type { PanelProps } from "../frame";
import { useMayRun, useRows, useWatch } from "../watch";
import { Deal, Proposal } from "./deal_parts";
import { GREAT_WORKS_ADDRESS } from "./great_works";

export const OFFERS_ADDRESS = "/offers";

const icons: Record<OfferKind, IconName> = {
  supply: "basket",
  firm: "work",
  building: "building",
  share: "dome",
};

const names = (lines: string, player: string): boolean =>
  player !== "" && lines.split("\n").includes(player);

export const awaits = (offer: OfferRow, player: string): boolean =>
  offer.state === "open" && names(offer.answerers, player);

interface OfferProps {
  game: Game;
  offer: OfferRow;
  me: string;
}

function Answers({ game, offer, me }: OfferProps): VNode | null {
  const [made, asked] = [names(offer.makers, me), names(offer.answerers, me)];
  const args = { offer: offer.id };
  const publicShare = offer.kind === "share" && offer.to_anyone;
  if (offer.state === "open" && publicShare) {
    return (
      <div class="actions">
        <button type="button" class="plain" onClick={() => game.address.open(GREAT_WORKS_ADDRESS)}>
          See the work
        </button>
      </div>
    );
  }
  if (offer.state === "running" ? made || asked : offer.state === "open" && made) {
    return (
      <details>
        <summary>{offer.state === "open" ? "Withdraw…" : "Break it off…"}</summary>
        <Proposal game={game} order={order("withdraw_offer", args)} verb="Do it" />
      </details>
    );
  }
  if (asked && offer.state === "open") {
    return (
      <Proposal terse game={game} order={order("accept_offer", args)} verb="Accept">
        <Action game={game} order={order("decline_offer", args)}>
          Decline
        </Action>
      </Proposal>
    );
  }
  return offer.state === "open" && offer.to_anyone ? (
    <div class="actions">
      <Action grave game={game} order={order("accept_offer", args)}>
        Accept
      </Action>
    </div>
  ) : null;
}

function Offer({ game, offer, me }: OfferProps): VNode {
  const { id, kind, title, status, troubled } = offer;
  return (
    <Deal
      {...{ game, title, status }}
      icon={icons[kind]}
      to={{ subject: "offer", id }}
      urgent={troubled}
    >
      <p>
        <bdi>{offer.seller_gives}</bdi>
      </p>
      <p>
        <bdi>{offer.buyer_gives}</bdi>
      </p>
      {troubled && <p class="refusal">The last load fell short. Open it to see why.</p>}
      <Answers {...{ game, offer, me }} />
    </Deal>
  );
}

function NewContract({ game }: { game: Game }): VNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="plain" aria-expanded={open} onClick={() => setOpen(!open)}>
        Offer a contract to anyone
      </button>
      {open && (
        <CommandForm
          bound
          game={game}
          start={order("offer_supply", { good: "" })}
          verb="Offer it"
          onDone={() => setOpen(false)}
        />
      )}
      <p class="hint">
        To deal with one company, or to bid for a firm or a building, open its card.
      </p>
    </>
  );
}

function heading(offer: OfferRow, me: string): string {
  if (awaits(offer, me)) return "For you to answer";
  if (offer.state !== "open" && offer.state !== "running") return "Lately closed";
  if (names(offer.makers, me) || names(offer.answerers, me)) return "Yours";
  return offer.to_anyone ? "Open to anyone" : "Between others";
}

const HEADINGS = [
  "For you to answer",
  "Yours",
  "Open to anyone",
  "Between others",
  "Lately closed",
];

export function OffersPanel({ game }: PanelProps): VNode {
  const me = useWatch(game.session.me)?.name ?? "";
  const offers = [...useRows(game.session.replica.offer)].reverse();
  return (
    <div class="stack">
      {offers.length === 0 && (
        <p class="hint">No offer or contract stands. Every one is public, and is listed here.</p>
      )}
      {HEADINGS.map((title) => {
        const listed = offers.filter((offer) => heading(offer, me) === title);
        return (
          listed.length > 0 && (
            <section key={title} class="stack" aria-label={title}>
              <h3>{title}</h3>
              <ul>
                {listed.map((offer) => (
                  <Offer key={offer.id} {...{ game, offer, me }} />
                ))}
              </ul>
            </section>
          )
        );
      })}
      {useMayRun(game.session)("offer_supply") && <NewContract game={game} />}
    </div>
  );
}
