// A query's result as a picture: every column of numbers, against the first column.
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Answer } from "../net/outcome";
import { Bar } from "./bar";
import { Paged } from "./paged";
import { Plot } from "./plot";
import { precisely } from "./words";

type Row = Answer["rows"][number];

const numberIn = (row: Row, column: number): number | null => {
  const cell = row[column];
  return typeof cell === "number" ? cell : null;
};

interface Props {
  table: Answer;
  /** The columns to draw. */
  drawn: number[];
}

function Lines({ table: { columns, rows }, drawn }: Props): VNode {
  const shown = [0, ...drawn];
  const values = useMemo(() => shown.map((i) => rows.map((row) => numberIn(row, i))), [rows]);
  return (
    <Plot fitted labels={shown.map((i) => columns[i] ?? "")} columns={values} writeX={precisely} />
  );
}

/** Each column has its own scale, the same on every page. */
function Bars({ table: { columns, rows }, drawn }: Props): VNode {
  const scales = drawn.map((column) => {
    const values = rows.map((row) => numberIn(row, column) ?? 0);
    const [least, most] = [Math.min, Math.max].map((pick) =>
      values.reduce((a, b) => pick(a, b), 0),
    );
    return { column, least: least ?? 0, most: most ?? 0 };
  });
  const draw = (some: Row[]): VNode => (
    <div class="scroller" tabIndex={0}>
      <table class="results bars" aria-label="Bars">
        <thead>
          <tr>
            {[0, ...drawn].map((column) => (
              <th key={column}>{columns[column]}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {some.map((row, i) => (
            <tr key={i}>
              <td>{row[0] === null ? <small>null</small> : <bdi>{row[0]}</bdi>}</td>
              {scales.map(({ column, least, most }) => {
                const value = numberIn(row, column);
                return (
                  <td key={column}>
                    {value === null ? <small>null</small> : precisely(value)}
                    {value !== null && <Bar {...{ value, least, most }} />}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
  return <Paged rows={rows}>{draw}</Paged>;
}

/** Lines if the first column rises, and otherwise bars. A NULL is a gap. */
export function Chart({ table }: { table: Answer }): VNode {
  const { columns, rows } = table;
  const others = [...columns.keys()].slice(1);
  const drawn = others.filter((i) => rows.every((row) => typeof row[i] !== "string"));
  if (drawn.length === 0 || rows.length === 0)
    return <p class="hint">A chart needs a column of numbers after the first.</p>;
  const xs = rows.map((row) => numberIn(row, 0));
  const rises = xs.length > 1 && xs.every((x, i) => x !== null && x > (xs[i - 1] ?? -Infinity));
  const leftOut = others.filter((i) => !drawn.includes(i)).map((i) => columns[i]);
  return (
    <>
      {rises ? <Lines table={table} drawn={drawn} /> : <Bars table={table} drawn={drawn} />}
      {leftOut.length > 0 && (
        <small>
          Not drawn, for holding text: <bdi>{leftOut.join(", ")}</bdi>.
        </small>
      )}
    </>
  );
}
