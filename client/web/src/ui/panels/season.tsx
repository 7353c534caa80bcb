// The districts side by side: in a season, with the time left, the goals and the scores.
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { DistrictRow, SeasonRow } from "../../generated/protocol";
import { districtColour } from "../../map/palette";
import { NOTHING, order } from "../../net/session";
import { stewardsOf } from "../../net/standing";
import { sectionsOf } from "../cards/card";
import { Goals } from "../cards/district";
import { Action, CardLink, Swatch } from "../controls";
import { Icon } from "../icon";
import { useMayRun, useOwnDistrict, useRows } from "../watch";
import { count, counted, timeSpan } from "../words";
import type { PanelProps } from "./frame";

function Banner({ season, leader }: { season: SeasonRow; leader: DistrictRow | undefined }): VNode {
  const [headline, detail] = {
    running: [
      `${timeSpan(season.minutes_left)} left`,
      `The season ends with day ${season.last_day}.`,
    ],
    finished: [`${leader?.name} wins`, "The season is over, and the town lives on."],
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

export function SeasonPanel({ game }: PanelProps): VNode {
  const { session } = game;
  const [season] = useRows(session.replica.season);
  const [own, mayRun] = [useOwnDistrict(session), useMayRun(session)];
  const table = [...useRows(session.replica.district)].sort(
    (a, b) => b.score - a.score || b.population - a.population,
  );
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
        <Banner season={season} leader={table[0]} />
      ) : (
        <p class="hint">A sandbox: there is no timer and no score.</p>
      )}
      <h3>{!season ? "Districts" : season.state === "running" ? "Scores" : "Final table"}</h3>
      <ol class="rows">
        {table.map((district, i) => (
          <li key={district.id} class={district === own ? "row own" : "row"}>
            {season && <b class="place">{i + 1}</b>}
            <Swatch colour={districtColour(district.id)} />
            <span>
              <CardLink game={game} to={{ subject: "district", id: district.id }}>
                <bdi>{district.name}</bdi>
              </CardLink>
              <small>
                <bdi>{stewardsOf(district).join(", ") || "Free"}</bdi> ·{" "}
                {counted(district.population, "resident")}
              </small>
            </span>
            {!own && !district.stewards && (
              <Action game={game} order={order("take_district", { district: district.id })}>
                Take
              </Action>
            )}
            <span class="score">
              <b>{count(season ? district.score : district.happiness)}</b>
              <small>{season ? counted(district.goals, "goal") : "happiness"}</small>
            </span>
          </li>
        ))}
      </ol>
      {goals && <h3>Your goals</h3>}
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
