// What awaits the player's answer: offers, votes and great works that lack shareholders.
import type { VNode } from "preact";
import type { IconName } from "../../base/icons";
import type { Game } from "../../game";
import { Icon } from "../icon";
import { COUNCIL_ADDRESS } from "../panels/council";
import { GREAT_WORKS_ADDRESS } from "../panels/great_works";
import { awaits, OFFERS_ADDRESS } from "../panels/offers";
import { useOwnDistrict, useRows, useWatch } from "../watch";
import { counted } from "../words";

export function Awaited({ game }: { game: Game }): VNode {
  const { replica, me } = game.session;
  const [name, own] = [useWatch(me)?.name ?? "", useOwnDistrict(game.session)];
  const [shares, open] = [useRows(replica.work_share), useWatch(game.address)];
  const offers = useRows(replica.offer).filter((offer) => awaits(offer, name));
  const motions = useRows(replica.motion).filter(({ state }) => state === "open");
  const votes = useRows(replica.ballot).filter(
    ({ motion, district, cast }) =>
      district === own?.id && !cast && motions.some(({ id }) => id === motion),
  );
  const work = useRows(replica.great_work).find(
    ({ id, state }) =>
      state === "funding" &&
      own &&
      !shares.some((each) => each.work === id && each.district === own.id),
  );
  const chip = (address: string, icon: IconName, small: string, text: string): VNode | false =>
    open !== address && (
      <button type="button" class="panel chip" onClick={() => game.address.open(address)}>
        <Icon name={icon} />
        <span>
          <small>{small}</small>
          <b>{text}</b>
        </span>
      </button>
    );
  return (
    <>
      {offers.length > 0 &&
        chip(OFFERS_ADDRESS, "deal", "To answer", counted(offers.length, "offer"))}
      {votes.length > 0 &&
        chip(COUNCIL_ADDRESS, "scales", "To vote on", counted(votes.length, "motion"))}
      {work && chip(GREAT_WORKS_ADDRESS, "dome", "Shares on offer", work.title)}
    </>
  );
}
