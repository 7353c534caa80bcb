import type { VNode } from "preact";
import type { Observable } from "../../base/observable";
import { GRAPHICS, graphics } from "../../map/quality";
import { audible, volumes } from "../../sound";
import { Choice, Switch } from "../controls";
import type { PanelProps } from "../frame";
import { useWatch } from "../watch";
import { sentence } from "../words";

function Volume({ name, level }: { name: string; level: Observable<number> }): VNode {
  return (
    <label class="line">
      {sentence(name)}
      <input
        type="range"
        min={0}
        max={1}
        step={0.05}
        value={useWatch(level)}
        onInput={(event) => level.set(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}

export function SettingsPanel({ game }: PanelProps): VNode {
  return (
    <div class="stack">
      <Switch label="Play sound" value={audible} />
      {Object.entries(volumes).map(([name, level]) => (
        <Volume key={name} name={name} level={level} />
      ))}
      <h3>Light</h3>
      <Choice
        label="Light"
        choices={["clock", "day"] as const}
        chosen={useWatch(game.light)}
        nameOf={(light) => (light === "day" ? "Always day" : "By the clock")}
        onChoose={(light) => game.light.set(light)}
      />
      <h3>Graphics</h3>
      <Choice
        label="Graphics"
        choices={GRAPHICS}
        chosen={useWatch(graphics)}
        nameOf={sentence}
        onChoose={(choice) => graphics.set(choice)}
      />
      <small>The smoothing of edges changes when the page is next loaded.</small>
    </div>
  );
}
