import type { VNode } from "preact";
import type { Game } from "../../game";
import { lenses } from "../../map/lenses";
import { css } from "../../map/palette";
import { Choice } from "../controls";
import { useWatch } from "../watch";
import { choiceName } from "../words";
import type { PanelProps } from "./frame";

export function LayersPanel({ game }: PanelProps): VNode {
  return (
    <div class="stack">
      <h3>Colour the town by</h3>
      <Choice
        label="Layer"
        choices={[undefined, ...lenses]}
        chosen={useWatch(game.lens)}
        nameOf={(lens) => lens?.name ?? "Nothing"}
        onChoose={(lens) => game.lens.set(lens)}
      />
      <p class="hint">From afar, moving traffic is pale yellow and standing traffic dark red.</p>
    </div>
  );
}

export function Legend({ game }: { game: Game }): VNode | null {
  const lens = useWatch(game.lens);
  if (!lens) return null;
  return (
    <section class="panel legend" aria-label="Legend">
      <h3>{lens.name}</h3>
      <ul>
        {lens.legend.map(([label, colour]) => (
          <li key={label}>
            <span class="swatch" style={{ background: css(colour) }} />
            {choiceName(label)}
          </li>
        ))}
      </ul>
    </section>
  );
}
