import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { networkLens } from "../../map/network_map";
import { hex } from "../../map/palette";
import { Swatch } from "../controls";
import type { PanelProps } from "../frame";
import { useRows } from "../watch";

/** Lists the lines, and shows them on the map until another layer is chosen. */
export function NetworkPanel({ game }: PanelProps): VNode {
  const lines = useRows(game.session.replica.bus_line);
  const any = lines.length > 0;
  useEffect(() => {
    if (any) game.lens.set(networkLens);
  }, [game, any]);
  if (!any) return <p class="hint">The town has no lines yet. The Line tool draws one.</p>;
  return (
    <div>
      {lines.map(({ id, name, colour, summary, stops }) => (
        <button
          key={id}
          type="button"
          class="row"
          onClick={() => {
            game.inspect({ subject: "bus_line", id });
            game.camera.show(stops);
          }}
        >
          <Swatch colour={hex(colour)} />
          <span>
            <bdi>{name}</bdi>
            <small>{summary}</small>
          </span>
        </button>
      ))}
    </div>
  );
}
