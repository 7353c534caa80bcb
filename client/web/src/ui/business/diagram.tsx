// A chain of goods, from the fields at the top to the residents at the foot.
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { PageLineRow } from "../../generated/protocol";
import { css, goodColour } from "../../map/palette";
import { Detail, Lead, numbersOf, type RunProps, showPlaces } from "./line";

const ROW_PX = 88;
const BOX_PX = 64;
const WIDEST_PERCENT = 62;

/** Each stage stands a row below the lowest of its inputs, which come before it. */
function rowsOf(stages: PageLineRow[]): PageLineRow[][] {
  const rows: PageLineRow[][] = [];
  const depths = new Map<number, number>();
  for (const stage of stages) {
    const depth = 1 + Math.max(-1, ...numbersOf(stage).map((good) => depths.get(good) ?? -1));
    depths.set(stage.page_id, depth);
    (rows[depth] ??= []).push(stage);
  }
  return rows;
}

export function Diagram({ game, lines }: RunProps): VNode {
  const rows = rowsOf(lines);
  const boxes = rows.flatMap((row, depth) =>
    row.map((line, i) => ({
      line,
      x: (100 * (i + 0.5)) / row.length,
      y: depth * ROW_PX,
      width: Math.min(WIDEST_PERCENT, 100 / row.length - 2),
    })),
  );
  const height = (rows.length - 1) * ROW_PX + BOX_PX;
  useEffect(() => {
    const flows = game.session.replica.page_line.rows.filter(({ kind }) => kind === "flow");
    showPlaces(
      game,
      flows.flatMap(({ at }) => at),
    );
  }, [game]);
  return (
    <div class="chain-diagram" role="group" aria-label="Chain" style={{ height: `${height}px` }}>
      <svg viewBox={`0 0 100 ${height}`} preserveAspectRatio="none" aria-hidden="true">
        {boxes.flatMap((to) =>
          boxes
            .filter(({ line }) => numbersOf(to.line).includes(line.page_id))
            .map(({ line, x, y }) => (
              <path
                key={`${line.id} ${to.line.id}`}
                stroke={css(goodColour(line.page_id))}
                d={`M${x} ${y + BOX_PX}C${x} ${to.y} ${to.x} ${y + BOX_PX} ${to.x} ${to.y}`}
              />
            )),
        )}
      </svg>
      {boxes.map(({ line, x, y, width }) => (
        <Lead
          key={line.label}
          game={game}
          line={line}
          class={`stage ${line.tone}`}
          style={{
            left: `${x - width / 2}%`,
            top: `${y}px`,
            width: `${width}%`,
            height: `${BOX_PX}px`,
            borderBottomColor: line.page_id ? css(goodColour(line.page_id)) : "transparent",
          }}
        >
          <b>{line.label}</b>
          <span>{line.value}</span>
          <Detail line={line} />
        </Lead>
      ))}
    </div>
  );
}
