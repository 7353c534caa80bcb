// The player's district and its funds, or the offer of one.
import type { VNode } from "preact";
import { distance, nearest, spotOf } from "../../base/geometry";
import type { Game } from "../../game";
import { districtColour } from "../../map/palette";
import { order } from "../../net/session";
import { Swatch } from "../controls";
import { Icon } from "../icon";
import { useMayRun, useOwnDistrict, useRows, useWatch } from "../watch";

/** Offers the free district that is nearest to the middle of the screen. */
function Offer({ game }: { game: Game }): VNode | null {
  const { centre } = useWatch(game.camera);
  const districts = useRows(game.session.replica.district);
  const trades = useRows(game.session.replica.own_firm).length > 0;
  const free = districts.filter(({ stewards }) => !stewards || districts.length === 1);
  const offered = nearest(free, Infinity, (district) => distance(spotOf(district), centre));
  if (districts.length === 0) return null;
  const take = async (): Promise<void> => {
    if (!offered) game.address.open("/players");
    else if (await game.run(order("take_district", { district: offered.id }))) {
      if (districts.length > 1) game.camera.fly({ centre: offered.at[0] ?? centre });
      game.address.open("/petitions");
    }
  };
  return (
    <button
      type="button"
      class={trades ? "panel chip" : "panel chip primary"}
      onClick={() => void take()}
    >
      <Icon name="flag" />
      <b>
        {offered ? (
          <>
            Take <bdi>{offered.name}</bdi>
          </>
        ) : (
          "Join a district"
        )}
      </b>
    </button>
  );
}

export function Purse({ game }: { game: Game }): VNode | null {
  const own = useOwnDistrict(game.session);
  if (!useMayRun(game.session)("take_district")) return null;
  if (!own) return <Offer game={game} />;
  return (
    <button
      type="button"
      class="panel chip"
      title={own.debt ? `${own.debt}. Budget (G)` : "Budget (G)"}
      onClick={() => game.inspect({ subject: "district", id: own.id })}
    >
      <Swatch colour={districtColour(own.id)} />
      <span>
        <small>
          <bdi>{own.name}</bdi>
        </small>
        <b>{own.funds}</b>{" "}
        {own.warning ? (
          <small class="refusal">{own.warning}</small>
        ) : (
          own.trend && <small class="trend">{own.trend} a day</small>
        )}
      </span>
    </button>
  );
}
