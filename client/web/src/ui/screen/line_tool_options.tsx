import type { VNode } from "preact";
import type { Game } from "../../game";
import { type TransitMode, TransitModeNames } from "../../generated/protocol";
import { limitsOf } from "../../net/limits";
import { type LineOptions, STOP_EDITS, type StopEdit } from "../../tools/line";
import { Choice } from "../controls";
import { useRows, useWatch } from "../watch";
import { sentence } from "../words";
import { Fields, KindSelect, PayerSwitch, PointsFields } from "./tool_options";

const PLACES: Record<TransitMode, string> = {
  bus: "each stop",
  tram: "each stop along the rails",
  train: "each station",
  metro: "each station",
  ferry: "each pier on the shore",
};

const EDIT_HINTS: Record<StopEdit, string> = {
  add: "Click where it is to call as well.",
  move: "Click one of its stops, and then the new place.",
  remove: "Click the stop that it is to leave out.",
};

function StopEditOptions({
  game,
  line,
  edit,
}: {
  game: Game;
  line: number;
  edit: StopEdit;
}): VNode {
  const tool = game.tools.bus;
  const name = useRows(game.session.replica.bus_line).find(({ id }) => id === line)?.name;
  return (
    <Fields game={game} hint={EDIT_HINTS[edit]}>
      <bdi>{name}</bdi>
      <Choice
        label="Change to its stops"
        choices={STOP_EDITS}
        chosen={edit}
        nameOf={sentence}
        onChoose={(chosen) => tool.editing.set({ line, edit: chosen })}
      />
      <button type="button" class="primary" onClick={() => tool.finish()}>
        Done
      </button>
    </Fields>
  );
}

export function LineToolOptions({ game }: { game: Game }): VNode {
  const tool = game.tools.bus;
  const [options, editing] = [useWatch(tool.options), useWatch(tool.editing)];
  if (editing) return <StopEditOptions game={game} {...editing} />;
  const change = (some: Partial<LineOptions>): void => tool.options.set({ ...options, ...some });
  const hint = `Click ${PLACES[options.mode]} in turn. Double-click or Enter opens the line.`;
  return (
    <Fields game={game} hint={hint}>
      <KindSelect
        label="Mode"
        kinds={TransitModeNames}
        chosen={options.mode}
        onChoose={(mode) => change({ mode })}
      />
      <label>
        Every&nbsp;
        <input
          type="number"
          aria-label="Minutes between runs"
          {...limitsOf("build_line", "every_min")}
          value={options.every_min}
          onChange={(event) => change({ every_min: Number(event.currentTarget.value) })}
        />
        &nbsp;min
      </label>
      <label>
        <input
          type="checkbox"
          checked={options.ring}
          onChange={() => change({ ring: !options.ring })}
        />
        Ring
      </label>
      <PayerSwitch payer={options.payer} onChoose={(payer) => change({ payer })} />
      <PointsFields tool={tool} command="build_line" nameLabel="Line name" />
    </Fields>
  );
}
