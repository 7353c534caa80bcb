import type { VNode } from "preact";
import type { Game } from "../../game";
import { TICK_S } from "../../generated/protocol";
import { order } from "../../net/session";
import { Figure } from "../controls";
import { IconButton } from "../icon";
import { useRows, useWatch } from "../watch";
import { count, sentence, timeOfDay } from "../words";
import { FirmChip } from "./firm_chip";
import { Menu } from "./menu";
import { Purse } from "./purse";

const SPEEDS_TICKS_PER_S = [2, 10, 40, 200];

const speedName = (ticksPerS: number): string => `${ticksPerS * TICK_S}×`;

export function togglePause(game: Game): void {
  const paused = game.session.replica.town.rows[0]?.ticks_per_s === 0;
  void game.run(order(paused ? "resume" : "pause", {}));
}

function SpeedButtons({ game, ticksPerS }: { game: Game; ticksPerS: number }): VNode {
  return (
    <div class="speeds" role="group" aria-label="Speed">
      <IconButton
        icon={ticksPerS ? "pause" : "play"}
        label={ticksPerS ? "Pause" : "Resume"}
        onClick={() => togglePause(game)}
      />
      {SPEEDS_TICKS_PER_S.map((speed) => (
        <button
          key={speed}
          type="button"
          title={`${speed} ticks a second`}
          aria-pressed={speed === ticksPerS}
          onClick={() => void game.run(order("set_speed", { ticks_per_s: speed }))}
        >
          {speedName(speed)}
        </button>
      ))}
    </div>
  );
}

export function TopBar({ game }: { game: Game }): VNode {
  const [town] = useRows(game.session.replica.town);
  const role = useWatch(game.session.me)?.role;
  return (
    <header class="top-bar">
      <div class="panel headline">
        <h1>
          <bdi>{sentence(game.welcome.town_name)}</bdi>
        </h1>
        {town && (
          <dl>
            <Figure label={`Day ${town.day}`} value={timeOfDay(town.minute)} />
            <Figure label="People" value={count(town.population)} />
            <Figure label="Vehicles" value={count(town.vehicles)} />
            {town.slowed_ticks_per_s ? (
              <Figure
                label="Server slow"
                value={`${speedName(town.slowed_ticks_per_s)} of ${speedName(town.ticks_per_s)}`}
              />
            ) : (
              <Figure
                label="Speed"
                value={town.ticks_per_s ? speedName(town.ticks_per_s) : "Paused"}
              />
            )}
          </dl>
        )}
      </div>
      <Purse game={game} />
      <FirmChip game={game} />
      <div class="panel controls">
        {town && role === "host" && <SpeedButtons game={game} ticksPerS={town.ticks_per_s} />}
        <Menu game={game} />
      </div>
    </header>
  );
}
