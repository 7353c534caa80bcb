// What is under way, kept in view beneath the top bar.
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Game } from "../../game";
import { Icon } from "../icon";
import { useRows, useWatch } from "../watch";
import { count, counted, sentence, timeSpan } from "../words";
import { Awaited } from "./awaited";

/** It also brings up the final table when the season ends. */
function SeasonTimer({ game }: { game: Game }): VNode | null {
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
      class="panel chip"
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

function OutbreakAlarm({ game }: { game: Game }): VNode | null {
  const disease = useRows(game.session.replica.disease).find(({ raging }) => raging);
  if (!disease) return null;
  return (
    <button type="button" class="panel chip" onClick={() => game.address.open("/outbreak")}>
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

function SketchReminder({ game }: { game: Game }): VNode | null {
  const changes = useWatch(game.sketch);
  const busy = useWatch(game.sketch.pending) > 0;
  if (!changes) return null;
  return (
    <button type="button" class="panel chip primary" onClick={() => game.address.open("/what-if")}>
      <Icon name="fork" />
      <b>
        Sketching: {counted(changes.length, "change")}
        {busy && "…"}
      </b>
    </button>
  );
}

export function Alarms({ game }: { game: Game }): VNode {
  return (
    <div class="alarms">
      <SketchReminder game={game} />
      <SeasonTimer game={game} />
      <OutbreakAlarm game={game} />
      <Awaited game={game} />
    </div>
  );
}
