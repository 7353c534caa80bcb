// What the top bar keeps in view: the player's funds, the season's time, and any outbreak.
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { distance, nearest, ORIGIN } from "../base/geometry";
import type { Game } from "../game";
import { districtColour } from "../map/palette";
import { order } from "../net/session";
import { Swatch } from "./controls";
import { Icon } from "./icon";
import { useMayRun, useOwnDistrict, useRows, useWatch } from "./watch";
import { count, sentence, timeSpan } from "./words";

/** Offers the free district that is nearest to the middle of the screen. */
function Offer({ game }: { game: Game }): VNode | null {
  const { centre } = useWatch(game.camera);
  const districts = useRows(game.session.replica.district);
  const free = districts.filter(({ stewards }) => !stewards || districts.length === 1);
  const offered = nearest(free, Infinity, ({ at }) => distance(at[0] ?? ORIGIN, centre));
  if (districts.length === 0) return null;
  const take = async (): Promise<void> => {
    if (!offered) game.address.open("/players");
    else if (await game.run(order("take_district", { district: offered.id }))) {
      game.camera.fly({ centre: offered.at[0] ?? centre });
      game.address.open("/petitions");
    }
  };
  return (
    <button type="button" class="panel purse primary" onClick={() => void take()}>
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
      class="panel purse"
      title="Budget (G)"
      onClick={() => game.inspect({ subject: "district", id: own.id })}
    >
      <Swatch colour={districtColour(own.id)} />
      <span>
        <small>
          <bdi>{own.name}</bdi>
        </small>
        <b>{own.funds}</b> {own.trend && <small class="trend">{own.trend} a day</small>}
      </span>
    </button>
  );
}

/** It also brings up the final table when the season ends. */
export function SeasonTimer({ game }: { game: Game }): VNode | null {
  const [season] = useRows(game.session.replica.season);
  const running = useRef(0);
  useEffect(() => {
    if (!season) return;
    if (season.state !== "running" && running.current === season.id) game.address.open("/season");
    running.current = season.state === "running" ? season.id : 0;
  }, [game, season]);
  if (season?.state !== "running") return null;
  return (
    <button
      type="button"
      class="panel purse"
      title={season.crisis}
      onClick={() => game.address.open("/season")}
    >
      <Icon name={season.crisis ? "warning" : "season"} />
      <span>
        <small>Season ends in</small>
        <b>{timeSpan(season.minutes_left)}</b>
      </span>
    </button>
  );
}

export function OutbreakAlarm({ game }: { game: Game }): VNode | null {
  const disease = useRows(game.session.replica.disease).find(({ raging }) => raging);
  if (!disease) return null;
  return (
    <button type="button" class="panel purse" onClick={() => game.address.open("/outbreak")}>
      <Icon name="virus" />
      <span>
        <small>
          <bdi>{sentence(disease.name)}</bdi>
        </small>
        <b>{count(disease.ill)} ill</b>
      </span>
    </button>
  );
}
