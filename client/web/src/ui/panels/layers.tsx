import type { VNode } from "preact";
import type { Game } from "../../game";
import { lensesOf } from "../../map/lenses";
import { css } from "../../map/palette";
import { Choice, Swatch } from "../controls";
import type { PanelProps } from "../frame";
import { IconButton } from "../icon";
import { useRows, useWatch } from "../watch";
import { choiceName } from "../words";

export function LayersPanel({ game }: PanelProps): VNode {
  const lenses = lensesOf(useRows(game.session.replica.measure));
  const chosen = useWatch(game.lens);
  return (
    <div class="stack lenses">
      <h3>Colour the town by</h3>
      <Choice
        label="Layer"
        choices={[undefined, ...lenses]}
        chosen={lenses.find(({ name }) => name === chosen?.name)}
        nameOf={(lens) => lens?.name ?? "Nothing"}
        onChoose={(lens) => game.lens.set(lens)}
      />
      <p class="hint">From afar, moving traffic is pale yellow and standing traffic dark red.</p>
    </div>
  );
}

export function Legend({ game }: { game: Game }): VNode | null {
  const lens = useWatch(game.lens);
  useRows(game.session.replica.district);
  if (!lens) return null;
  const legend = lens.legend(game.session.replica);
  return (
    <section class="panel legend" aria-label="Legend">
      <header>
        <h3>{lens.name}</h3>
        <IconButton icon="close" label="Hide the layer" onClick={() => game.lens.set(undefined)} />
      </header>
      {"keys" in legend ? (
        <ul>
          {legend.keys.map(([label, colour]) => (
            <li key={label}>
              <Swatch colour={colour} />
              <bdi>{choiceName(label)}</bdi>
            </li>
          ))}
        </ul>
      ) : (
        <>
          <div
            class="ramp"
            style={{ background: `linear-gradient(90deg, ${legend.ramp.map(css).join()})` }}
          />
          <p class="ends">
            <span>{legend.low}</span> <small>{legend.unit}</small> <span>{legend.high}</span>
          </p>
          {legend.hint && <p class="hint">{legend.hint}</p>}
        </>
      )}
    </section>
  );
}
