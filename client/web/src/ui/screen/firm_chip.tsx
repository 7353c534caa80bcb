// The player's firm, with their cash and wealth, or the offer to found one.
import type { VNode } from "preact";
import { pageAddress } from "../../address";
import type { Game } from "../../game";
import { MARKET_ADDRESS } from "../business/page";
import { Icon } from "../icon";
import { useMayRun, useOwnDistrict, useRows } from "../watch";

export function FirmChip({ game }: { game: Game }): VNode | null {
  const [own] = useRows(game.session.replica.own_firm);
  const governs = useOwnDistrict(game.session) !== undefined;
  if (!useMayRun(game.session)("found_company")) return null;
  if (!own)
    return governs ? null : (
      <button
        type="button"
        class="panel chip primary"
        onClick={() => game.address.open(MARKET_ADDRESS)}
      >
        <Icon name="work" />
        <b>Found a company</b>
      </button>
    );
  const address = own.company
    ? pageAddress({ page: "company", id: own.troubled || own.company })
    : MARKET_ADDRESS;
  return (
    <button
      type="button"
      class={own.troubled ? "panel chip firm troubled" : "panel chip firm"}
      title={own.company ? "Your company (I)" : "The market ($)"}
      onClick={() => game.address.open(address)}
    >
      <span class={own.troubled ? "emblem urgent" : "emblem"}>
        <Icon name={own.troubled ? "warning" : "work"} />
      </span>
      <span>
        <small>
          <bdi>{own.name || "Found a company"}</bdi>
        </small>
        <b>{own.cash}</b> {own.trend && <small class="trend">{own.trend} a day</small>}
      </span>
      <span>
        <small>Wealth</small>
        <b>{own.wealth}</b>
      </span>
    </button>
  );
}
