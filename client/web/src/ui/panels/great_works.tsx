import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { IconName } from "../../base/icons";
import type { Game } from "../../game";
import type {
  DistrictRow,
  GreatWorkKind,
  GreatWorkRow,
  WorkShareRow,
} from "../../generated/protocol";
import type { Colour } from "../../gl/mesh";
import { css, districtColour } from "../../map/palette";
import { order } from "../../net/session";
import { Action, Slider, Swatch } from "../controls";
import type { PanelProps } from "../frame";
import { useOwnDistrict, useRows } from "../watch";
import { Deal, keeping, Portions, Proposal } from "./deal_parts";

export const GREAT_WORKS_ADDRESS = "/great-works";

const icons: Record<GreatWorkKind, IconName> = {
  university: "dome",
  hospital: "clinic",
  harbour: "anchor",
  depot: "crane",
  station: "train",
};

interface WorkProps {
  game: Game;
  work: GreatWorkRow;
  shares: WorkShareRow[];
}

const heldBy = (shares: WorkShareRow[], id: number): number =>
  shares.find(({ district }) => district === id)?.percent ?? 0;

/** The share that would give each of a district's residents a place. */
const neededBy = (district: DistrictRow, work: GreatWorkRow): number =>
  Math.min(work.largest_percent, Math.ceil((100 * district.population) / (work.serves || 1)));

function Holders({ game, work, shares }: WorkProps): VNode {
  const colourOf = ({ district }: WorkShareRow): Colour => districtColour(district);
  return (
    <>
      <Portions
        whole={100}
        parts={shares.map((share) => ({ size: share.percent, colour: css(colourOf(share)) }))}
      />
      <ul class="tallies">
        {shares.map((share) => (
          <li key={share.id}>
            <Swatch colour={colourOf(share)} />
            <bdi>{game.session.replica.district.find(share.district)?.name}</bdi>
            {work.state === "open" && <small>{share.cover_percent}% are served</small>}
            <b>{share.percent}%</b>
          </li>
        ))}
      </ul>
    </>
  );
}

function TakeShare({ game, work, shares, own }: WorkProps & { own: DistrictRow }): VNode | null {
  const held = heldBy(shares, own.id);
  const most = Math.min(work.largest_percent - held, 100 - work.percent);
  const [chosen, choose] = useState<number>();
  const percent = Math.min(chosen ?? Math.max(neededBy(own, work) - held, 1), most);
  if (most < 1) return null;
  const served = Math.min(100, ((held + percent) * work.serves) / (own.population || 1));
  return (
    <>
      <Slider
        label="Your share"
        value={percent}
        least={1}
        most={most}
        unit="%"
        onSet={keeping(choose)}
      />
      <small>It would serve {Math.round(served)}% of your residents.</small>
      {work.state === "unplanned" ? (
        <Proposal
          game={game}
          order={order("propose_work", { work: work.kind, percent })}
          verb="Propose it"
        />
      ) : (
        <Proposal
          game={game}
          order={order("accept_offer", { offer: work.offer, percent })}
          verb="Take a share"
        />
      )}
    </>
  );
}

function AskOther({ game, work, shares, own }: WorkProps & { own: DistrictRow }): VNode {
  const others = useRows(game.session.replica.district).filter(({ id }) => id !== own.id);
  const [to, setTo] = useState(others[0]?.id ?? 0);
  const [percent, setPercent] = useState(10);
  const funding = work.state === "funding";
  const side = funding || heldBy(shares, own.id) > heldBy(shares, to) ? "sell" : "buy";
  return (
    <>
      <select
        aria-label="District"
        value={to}
        onChange={(event) => setTo(Number(event.currentTarget.value))}
      >
        {others.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      <Slider
        label={funding ? "Their share" : side === "sell" ? "Sell" : "Buy"}
        value={percent}
        least={1}
        most={work.largest_percent}
        unit="%"
        onSet={keeping(setPercent)}
      />
      <Proposal
        game={game}
        order={order("offer_share", { work: work.kind, to, percent, side })}
        verb="Ask them"
      />
    </>
  );
}

function Work({ game, work, shares }: WorkProps): VNode {
  const own = useOwnDistrict(game.session);
  const offer = useRows(game.session.replica.offer).find(({ id }) => id === work.offer);
  const [asking, setAsking] = useState(false);
  const { id, kind, title, status, state, lacking } = work;
  const begun = state !== "unplanned";
  const props = { game, work, shares };
  return (
    <Deal
      {...{ game, title, status }}
      icon={icons[kind]}
      to={{ subject: "great_work", id }}
      urgent={state === "funding"}
    >
      <p>{work.effect}.</p>
      <p>
        <b>{work.price}</b>
      </p>
      {lacking.split("\n").map(
        (line) =>
          line && (
            <p key={line} class="refusal">
              {line}.
            </p>
          ),
      )}
      {begun && <Holders {...props} />}
      {state === "building" && <progress aria-label="Built" max={100} value={work.percent} />}
      {own && !lacking && (!begun || state === "funding") && <TakeShare {...props} own={own} />}
      {begun && (
        <div class="actions">
          <button type="button" class="plain" onClick={() => game.camera.show(work.at)}>
            Show it
          </button>
          {own && (
            <button
              type="button"
              class="plain"
              aria-expanded={asking}
              onClick={() => setAsking(!asking)}
            >
              {state === "funding" ? "Ask a district" : "Trade shares"}
            </button>
          )}
          {offer?.makers.split("\n").includes(game.session.me.value?.name ?? "") && (
            <Action grave game={game} order={order("withdraw_offer", { offer: offer.id })}>
              Give it up
            </Action>
          )}
        </div>
      )}
      {own && begun && asking && <AskOther {...props} own={own} />}
    </Deal>
  );
}

export function GreatWorksPanel({ game }: PanelProps): VNode {
  const { replica } = game.session;
  const shares = useRows(replica.work_share);
  const rank = ({ state, lacking }: GreatWorkRow): number =>
    state === "funding" ? 0 : lacking ? 2 : 1;
  return (
    <div class="stack">
      {!useOwnDistrict(game.session) && (
        <p class="hint">Districts pay for these together. Take a district to hold a share.</p>
      )}
      <ul>
        {[...useRows(replica.great_work)]
          .sort((a, b) => rank(a) - rank(b))
          .map((work) => (
            <Work
              key={work.id}
              {...{ game, work }}
              shares={shares.filter((share) => share.work === work.id)}
            />
          ))}
      </ul>
    </div>
  );
}
