// The districts side by side: in a season, with the time left, the goals and the scores.
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Game } from "../../game";
import type { DistrictRow, SeasonRow, StandingRow } from "../../generated/protocol";
import { districtColour } from "../../map/palette";
import { NOTHING, order } from "../../net/session";
import { stewardsOf } from "../../net/standing";
import { sectionsOf } from "../cards/card";
import { Goals } from "../cards/district";
import { Action, CardLink, Swatch } from "../controls";
import type { PanelProps } from "../frame";
import { Icon } from "../icon";
import { useMayRun, useOwnDistrict, useRows, useWatch } from "../watch";
import { count, counted, timeSpan } from "../words";

function Banner({ season, leader }: { season: SeasonRow; leader: DistrictRow | undefined }): VNode {
  const [headline, detail] = {
    running: [
      `${timeSpan(season.minutes_left)} left`,
      `The season ends with day ${season.last_day}.`,
    ],
    finished: [leader ? `${leader.name} wins` : "", "The season is over, and the town lives on."],
    lost: ["Game over", "The season is lost, but the town lives on."],
  }[season.state];
  return (
    <div class="banner">
      <Icon
        name={season.state === "running" ? "clock" : season.state === "lost" ? "warning" : "season"}
      />
      <b>
        <bdi>{headline}</bdi>
      </b>
      <p>{detail}</p>
      {season.crisis && <p class="refusal">{season.crisis}</p>}
    </div>
  );
}

interface EntryProps {
  game: Game;
  district: DistrictRow;
  standing: StandingRow | undefined;
  /** The season is over, so today's stewards and residents are beside the point. */
  final: boolean;
}

function Entry({ game, district, standing, final }: EntryProps): VNode {
  const own = useOwnDistrict(game.session);
  const stewards = standing?.stewards ?? stewardsOf(district).join(", ");
  return (
    <li class={district.id === own?.id ? "row own" : "row"}>
      {standing && <b class="place">{standing.id}</b>}
      <Swatch colour={districtColour(district.id)} />
      <span>
        <CardLink game={game} to={{ subject: "district", id: district.id }}>
          <bdi>{district.name}</bdi>
        </CardLink>
        <small>
          <bdi>{stewards || (final ? "The caretaker" : "Free")}</bdi>
          {!final && ` · ${counted(district.population, "resident")}`}
        </small>
      </span>
      {!own && !district.stewards && (
        <Action game={game} order={order("take_district", { district: district.id })}>
          Take
        </Action>
      )}
      <span class="score">
        <b>{count(standing?.score ?? district.happiness)}</b>
        <small>{standing ? counted(standing.goals, "goal") : "happiness"}</small>
      </span>
    </li>
  );
}

function Entrepreneurs({ game }: { game: Game }): VNode | null {
  const table = useRows(game.session.replica.entrepreneur_standing);
  const name = useWatch(game.session.me)?.name;
  if (!table.length) return null;
  return (
    <>
      <h3>Entrepreneurs</h3>
      <ol class="rows">
        {table.map(({ id, player, firm, gain, wealth }) => (
          <li key={id} class={player === name ? "row own" : "row"}>
            <b class="place">{id}</b>
            <span>
              <bdi>{player}</bdi>
              <small>
                <bdi>{firm || "No firm"}</bdi>
              </small>
            </span>
            <span class="score">
              <b>{gain}</b>
              <small>worth {wealth}</small>
            </span>
          </li>
        ))}
      </ol>
    </>
  );
}

export function SeasonPanel({ game }: PanelProps): VNode {
  const { session } = game;
  const [season] = useRows(session.replica.season);
  const [own, mayRun] = [useOwnDistrict(session), useMayRun(session)];
  const districts = useRows(session.replica.district);
  const standings = useRows(session.replica.standing);
  const table = season
    ? standings.flatMap((standing) => {
        const district = session.replica.district.find(standing.district);
        return district ? [{ district, standing }] : [];
      })
    : [...districts]
        .sort((a, b) => b.population - a.population)
        .map((district) => ({ district, standing: undefined }));
  // The goals are on the district's card.
  useEffect(
    () => session.inspect(own ? { subject: "district", id: own.id } : NOTHING),
    [session, own?.id],
  );
  const goals = sectionsOf(useRows(session.replica.card)).find(
    ({ heading }) => heading === "Season",
  );
  return (
    <div class="stack">
      {season ? (
        <Banner season={season} leader={table[0]?.district} />
      ) : (
        <p class="hint">A sandbox: there is no timer and no score.</p>
      )}
      <h3>{!season ? "Districts" : season.state === "running" ? "Scores" : "Final table"}</h3>
      <ol class="rows">
        {table.map((entry) => (
          <Entry
            key={entry.district.id}
            game={game}
            {...entry}
            final={!!season && season.state !== "running"}
          />
        ))}
      </ol>
      <Entrepreneurs game={game} />
      {goals && <h3>{season?.state === "running" ? "Your goals" : "Your result"}</h3>}
      {goals && <Goals game={game} lines={goals.lines} />}
      <CardLink game={game} to={{ subject: "town", id: 1 }}>
        The whole town, and its goods
      </CardLink>
      {season?.state !== "running" && mayRun("start_season") && (
        <a href="#/host/season">Start a season</a>
      )}
    </div>
  );
}
