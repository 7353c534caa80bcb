// The options of the tools that change and remove roads.
import type { VNode } from "preact";
import type { Game } from "../../game";
import { commandParameters, type Parameter } from "../../generated/protocol";
import { limitsOfParameter } from "../../net/limits";
import { ROAD_CHANGES, type RoadChange } from "../../tools/change_road";
import { type Extent, EXTENTS, type LinksTool } from "../../tools/links_tool";
import { Choice, StyleSelect } from "../controls";
import { useWatch } from "../watch";
import { choiceName } from "../words";
import { Fields } from "./tool_options";

const EXTENT_WORDS: Record<Extent, [name: string, hint: string]> = {
  link: ["Link", "Click a road."],
  run: ["Block", "Click a road, to take it from junction to junction."],
  stretch: ["Stretch", "Click where the stretch starts, and then where it ends."],
  street: ["Street", "Click a street, to take all of it."],
  area: ["Area", "Click two opposite corners, or each in turn. Double-click or Enter ends it."],
};

const LABELS: Record<string, string> = {
  fee: "Dollars an hour",
  kmh: "km/h",
  raise: "Raise lower limits",
  width_m: "Metres",
};

const USERS = ["car", "lorry", "car,lorry", "motor", "bus", "bicycle", "vehicles", "foot", "none"];

function ExtentFields({ tool }: { tool: LinksTool }): VNode {
  const [extent, points] = [useWatch(tool.extent), useWatch(tool.points)];
  return (
    <>
      <Choice
        label="Extent"
        choices={EXTENTS}
        chosen={extent}
        nameOf={(each) => EXTENT_WORDS[each][0]}
        onChoose={(next) => tool.extent.set(next)}
      />
      {extent === "area" && (
        <button
          type="button"
          class="primary"
          disabled={points.length < 2}
          onClick={() => tool.finish()}
        >
          Apply
        </button>
      )}
    </>
  );
}

type Value = string | number | boolean;

interface ArgumentProps {
  game: Game;
  parameter: Parameter;
  value: Value;
  onSet: (value: Value) => void;
}

function ArgumentField({ game, parameter, value, onSet }: ArgumentProps): VNode {
  const { name, use, help } = parameter;
  if (use === "style")
    return (
      <>
        <StyleSelect game={game} chosen={String(value)} onChoose={onSet} />
        <a href="#/styles">Design lanes</a>
      </>
    );
  const choices = use === "users" || name === "stops" ? USERS : parameter.choices;
  const field = {
    value: String(value),
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      onSet(currentTarget.value),
  };
  return (
    <label title={help}>
      {LABELS[name] ?? choiceName(name)}{" "}
      {typeof value === "boolean" ? (
        <input type="checkbox" checked={value} onChange={() => onSet(!value)} />
      ) : choices ? (
        <select {...field}>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : parameter.form === "int" || parameter.form === "real" ? (
        <input
          type="number"
          step={parameter.form === "real" ? "any" : 1}
          {...field}
          {...limitsOfParameter(parameter)}
        />
      ) : (
        <input type="time" {...field} />
      )}
    </label>
  );
}

export function ChangeRoadToolOptions({ game }: { game: Game }): VNode {
  const tool = game.tools.restyle;
  const { name, args } = useWatch(tool.change);
  const choose = (next: RoadChange): void =>
    tool.change.set({ name: next, args: ROAD_CHANGES[next].args });
  return (
    <Fields game={game} hint={EXTENT_WORDS[useWatch(tool.extent)][1]}>
      <select
        aria-label="Change"
        value={name}
        onChange={(event) => choose(event.currentTarget.value as RoadChange)}
      >
        {Object.entries(ROAD_CHANGES).map(([each, { title }]) => (
          <option key={each} value={each}>
            {title}
          </option>
        ))}
      </select>
      {commandParameters[name]
        ?.filter((parameter) => parameter.name in args)
        .map((parameter) => (
          <ArgumentField
            key={`${name} ${parameter.name}`}
            {...{ game, parameter }}
            value={args[parameter.name] ?? ""}
            onSet={(value) => tool.change.set({ name, args: { ...args, [parameter.name]: value } })}
          />
        ))}
      <ExtentFields tool={tool} />
    </Fields>
  );
}

export function BulldozeToolOptions({ game }: { game: Game }): VNode {
  const tool = game.tools.bulldoze;
  const extent = useWatch(tool.extent);
  const hint =
    extent === "link"
      ? "Click a road, a building, a car park or a stop to remove it."
      : EXTENT_WORDS[extent][1];
  return (
    <Fields game={game} hint={hint}>
      <ExtentFields tool={tool} />
    </Fields>
  );
}
