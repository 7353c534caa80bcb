import type { FunctionComponent, VNode } from "preact";
import type { Game } from "../game";
import { Icon } from "./icon";
import {
  BuildingToolOptions,
  BulldozeToolOptions,
  BusLineToolOptions,
  JunctionToolOptions,
  RestyleToolOptions,
  RoadToolOptions,
} from "./tool_options";
import { useWatch } from "./watch";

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
  { name: "restyle", label: "Lanes", key: "l", Options: RestyleToolOptions },
  { name: "junction", label: "Junction", key: "j", Options: JunctionToolOptions },
  { name: "building", label: "Building", key: "b", Options: BuildingToolOptions },
  { name: "bus", label: "Bus line", key: "u", Options: BusLineToolOptions },
  { name: "bulldoze", label: "Bulldoze", key: "x", Options: BulldozeToolOptions },
];

export function Toolbar({ game }: { game: Game }): VNode {
  const tool = useWatch(game.tool);
  const Options = toolEntries.find(({ name }) => game.tools[name] === tool)?.Options;
  return (
    <>
      {Options && (
        <section class="panel tool-options" aria-label="Tool options">
          <Options game={game} />
        </section>
      )}
      <nav class="panel toolbar" aria-label="Tools">
        {toolEntries.map(({ name, label, key }) => (
          <button
            key={name}
            type="button"
            title={`${label} (${key.toUpperCase()})`}
            aria-pressed={game.tools[name] === tool}
            onClick={() => game.choose(game.tools[name])}
          >
            <Icon name={name} />
            {label}
          </button>
        ))}
      </nav>
    </>
  );
}
