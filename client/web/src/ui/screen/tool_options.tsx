import type { ComponentChildren, VNode } from "preact";
import type { Game } from "../../game";
import {
  BuildingKindNames,
  CrossingKindNames,
  type Payer,
  RoadKindNames,
  ZoneNames,
} from "../../generated/protocol";
import { css, zoneColours } from "../../map/palette";
import { isGreatWork } from "../../map/models/great_works";
import { limitsOf } from "../../net/limits";
import { order } from "../../net/session";
import type { PointsTool } from "../../tools/points_tool";
import type { RoadOptions } from "../../tools/road";
import { Action, StyleSelect, Switch } from "../controls";
import { Icon } from "../icon";
import { useRows, useWatch } from "../watch";
import { choiceName, sentence } from "../words";

interface KindProps<Kind> {
  label?: string;
  kinds: readonly Kind[];
  chosen: Kind;
  onChoose: (kind: Kind) => void;
}

export function KindSelect<Kind extends string>({
  label = "Kind",
  kinds,
  chosen,
  onChoose,
}: KindProps<Kind>): VNode {
  return (
    <select
      aria-label={label}
      value={chosen}
      onChange={(event) => onChoose(event.currentTarget.value as Kind)}
    >
      {kinds.map((kind) => (
        <option key={kind} value={kind}>
          {choiceName(kind)}
        </option>
      ))}
    </select>
  );
}

interface FieldsProps {
  game: Game;
  hint: string;
  children?: ComponentChildren;
}

/** A tool's fields, under the server's preview or, while there is nothing to preview, a hint. */
export function Fields({ game, hint, children }: FieldsProps): VNode {
  const outcome = useWatch(game.preview);
  return (
    <>
      {!outcome ? (
        <p class="verdict hint">{hint}</p>
      ) : outcome.ok ? (
        <p class={outcome.summary.includes("; cuts ") ? "verdict refusal" : "verdict"}>
          {sentence(outcome.summary)}
        </p>
      ) : (
        <p class="verdict refusal">{sentence(outcome.error)}</p>
      )}
      {children && <div class="fields">{children}</div>}
    </>
  );
}

export function PayerSwitch(props: { payer: Payer; onChoose: (payer: Payer) => void }): VNode {
  return (
    <label>
      <input
        type="checkbox"
        checked={props.payer === "firm"}
        onChange={(event) => props.onChoose(event.currentTarget.checked ? "firm" : "auto")}
      />
      My firm pays
    </label>
  );
}

interface PointsFieldsProps<Options> {
  tool: PointsTool<Options>;
  command: "build_road" | "build_line" | "lay_track" | "build_station";
  nameLabel: string;
}

export function NameField<Options extends { name?: string }>({
  tool,
  command,
  nameLabel,
}: PointsFieldsProps<Options>): VNode {
  const options = useWatch(tool.options);
  return (
    <input
      aria-label={nameLabel}
      placeholder="Name"
      dir="auto"
      {...limitsOf(command, "name")}
      value={options.name}
      onInput={(event) => tool.options.set({ ...options, name: event.currentTarget.value })}
    />
  );
}

/** What the tools that take several points share. */
export function PointsFields<Options extends { name?: string }>(
  props: PointsFieldsProps<Options>,
): VNode {
  const { tool } = props;
  const points = useWatch(tool.points);
  return (
    <>
      <NameField {...props} />
      <button type="button" data-repeats disabled={points.length === 0} onClick={() => tool.undo()}>
        Step back
      </button>
      <button
        type="button"
        class="primary"
        disabled={points.length < 2}
        onClick={() => tool.finish()}
      >
        Build
      </button>
    </>
  );
}

export function RoadToolOptions({ game }: { game: Game }): VNode {
  const tool = game.tools.road;
  const options = useWatch(tool.options);
  const change = (some: Partial<RoadOptions>): void => tool.options.set({ ...options, ...some });
  return (
    <Fields game={game} hint="Click along the way. Double-click or Enter builds.">
      <KindSelect
        kinds={RoadKindNames.filter((kind) => kind !== "ferry")}
        chosen={options.kind}
        onChoose={(kind) => change({ kind })}
      />
      <StyleSelect
        game={game}
        chosen={options.style}
        none="Usual lanes"
        onChoose={(style) => change({ style })}
      />
      <Switch label="Curve" value={tool.curved} />
      <Switch label="Snap" value={tool.snapping} />
      <label>
        <input
          type="checkbox"
          checked={options.oneway}
          onChange={() => change({ oneway: !options.oneway })}
        />
        One-way
      </label>
      <KindSelect
        label="Level"
        kinds={["ground", "bridge", "tunnel"]}
        chosen={options.bridge ? "bridge" : options.tunnel ? "tunnel" : "ground"}
        onChoose={(level) => change({ bridge: level === "bridge", tunnel: level === "tunnel" })}
      />
      <PointsFields tool={tool} command="build_road" nameLabel="Street name" />
    </Fields>
  );
}

export function JunctionToolOptions({ game }: { game: Game }): VNode {
  return <Fields game={game} hint="Click a junction to choose who goes first." />;
}

export function CrossingToolOptions({ game }: { game: Game }): VNode {
  const { kind } = game.tools.crossing;
  return (
    <Fields game={game} hint="Click a road where people are to cross it. None removes a crossing.">
      <KindSelect
        kinds={CrossingKindNames}
        chosen={useWatch(kind)}
        onChoose={(next) => kind.set(next)}
      />
    </Fields>
  );
}

export function ZoneToolOptions({ game }: { game: Game }): VNode {
  const { use, radiusM } = game.tools.zone;
  const chosen = useWatch(use);
  const demands = useRows(game.session.replica.demand);
  return (
    <Fields game={game} hint="Paint along streets. The bars show what the town wants.">
      {[...ZoneNames.slice(1), ZoneNames[0]].map((zone) => {
        const demand = demands.find((each) => each.zone === zone);
        return (
          <button
            key={zone}
            type="button"
            class="tile"
            title={
              demand && `Wanted: ${demand.wanted} ${zone === "homes" ? "places" : "buildings"}`
            }
            aria-pressed={zone === chosen}
            onClick={() => use.set(zone)}
          >
            {demand ? (
              <span class="demand" style={{ color: css(zoneColours[zone]) }}>
                <span style={{ height: `${demand.level / 2.55}%` }} />
              </span>
            ) : (
              <Icon name="close" />
            )}
            {demand ? choiceName(zone) : "Clear"}
          </button>
        );
      })}
      <label class="brush">
        Brush
        <input
          type="range"
          min={12}
          max={120}
          step={12}
          value={useWatch(radiusM)}
          onInput={(event) => radiusM.set(event.currentTarget.valueAsNumber)}
        />
      </label>
    </Fields>
  );
}

/** What only a steward builds; the rest can also come by zoning. */
const SERVICES = ["park", "school", "clinic", "car_park"] as const;

export function BuildingToolOptions({ game }: { game: Game }): VNode {
  const { kind } = game.tools.building;
  const chosen = useWatch(kind);
  return (
    <Fields game={game} hint="Click free land beside a road.">
      {SERVICES.map((service) => (
        <button
          key={service}
          type="button"
          class="tile"
          aria-pressed={service === chosen}
          onClick={() => kind.set(service)}
        >
          <Icon name={service} />
          {choiceName(service)}
        </button>
      ))}
      <KindSelect
        kinds={[
          ...BuildingKindNames.filter((each) => !isGreatWork(each) && each !== "gateway"),
          "car_park" as const,
        ]}
        chosen={chosen}
        onChoose={(next) => kind.set(next)}
      />
    </Fields>
  );
}

export function CarryToolOptions({ game }: { game: Game }): VNode {
  const { replica, me } = game.session;
  const held = useRows(replica.held).find(({ player }) => player === me.value?.name);
  if (!held)
    return <Fields game={game} hint="Click a traveller, or a building where someone is ill." />;
  return (
    <Fields game={game} hint={`Set ${held.name} down at a clinic or at home. Esc lets go.`}>
      {held.ill && (
        <Action game={game} order={order("carry", { to: "clinic" })}>
          Nearest clinic
        </Action>
      )}
      <Action game={game} order={order("carry", { to: "home" })}>
        Home
      </Action>
      <Action game={game} order={order("put_back", {})}>
        Let go
      </Action>
    </Fields>
  );
}
