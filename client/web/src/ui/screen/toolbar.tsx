import type { FunctionComponent, VNode } from "preact";
import type { Game } from "../../game";
import { Icon, IconButton } from "../icon";
import { useMayRun, useRows, useWatch } from "../watch";
import { LineToolOptions } from "./line_tool_options";
import { BulldozeToolOptions, ChangeRoadToolOptions } from "./road_tool_options";
import {
  BuildingToolOptions,
  CarryToolOptions,
  CrossingToolOptions,
  JunctionToolOptions,
  RoadToolOptions,
  ZoneToolOptions,
} from "./tool_options";
import { TrackToolOptions } from "./track_tool_options";

interface ToolEntry {
  /** Names both the tool and its icon. */
  name: keyof Game["tools"];
  label: string;
  key: string;
  Options?: FunctionComponent<{ game: Game }>;
}

export const toolEntries: readonly ToolEntry[] = [
  { name: "inspect", label: "Inspect", key: "i" },
  { name: "road", label: "Road", key: "r", Options: RoadToolOptions },
  { name: "zone", label: "Zone", key: "z", Options: ZoneToolOptions },
  { name: "restyle", label: "Alter", key: "l", Options: ChangeRoadToolOptions },
  { name: "junction", label: "Junction", key: "j", Options: JunctionToolOptions },
  { name: "crossing", label: "Crossing", key: "#", Options: CrossingToolOptions },
  { name: "building", label: "Building", key: "b", Options: BuildingToolOptions },
  { name: "bus", label: "Line", key: "u", Options: LineToolOptions },
  { name: "track", label: "Track", key: "%", Options: TrackToolOptions },
  { name: "bulldoze", label: "Bulldoze", key: "x", Options: BulldozeToolOptions },
  { name: "carry", label: "Carry", key: ",", Options: CarryToolOptions },
];

export function Toolbar({ game }: { game: Game }): VNode | null {
  const tool = useWatch(game.tool);
  const Options = toolEntries.find(({ name }) => game.tools[name] === tool)?.Options;
  const raging = useRows(game.session.replica.disease).some((disease) => disease.raging);
  const entries = toolEntries.filter(
    ({ name }) => name !== "carry" || raging || tool === game.tools.carry,
  );
  if (!useMayRun(game.session)("build_road")) return null;
  return (
    <>
      {Options && (
        <section class="panel tool-options" aria-label="Tool options">
          <Options game={game} />
        </section>
      )}
      <nav class="panel toolbar" aria-label="Tools">
        {entries.map(({ name, label, key }) => (
          <button
            key={name}
            type="button"
            title={`${label} (${key.toUpperCase()})`}
            aria-label={label}
            aria-pressed={game.tools[name] === tool}
            onClick={() => game.choose(game.tools[name])}
          >
            <Icon name={name} />
            <span>{label}</span>
          </button>
        ))}
        <IconButton icon="undo" label="Undo" onClick={() => game.undo()} />
        <IconButton icon="redo" label="Redo" onClick={() => game.redo()} />
      </nav>
    </>
  );
}
