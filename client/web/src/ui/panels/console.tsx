// SQL on the last snapshot. The result is a table, a chart, a file, or colours on the map.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Observable } from "../../base/observable";
import { setting } from "../../base/setting";
import type { Game } from "../../game";
import { QUERY_LENS_NAME, queryLens } from "../../map/lenses";
import { limitsOf } from "../../net/limits";
import type { Answer, Outcome } from "../../net/outcome";
import { order } from "../../net/session";
import { Chart } from "../chart";
import { CardLink, Choice } from "../controls";
import { downloadCsv } from "../csv";
import type { PanelProps } from "../frame";
import { Paged } from "../paged";
import { useAnswer, useWatch } from "../watch";
import { counted, precisely, sentence } from "../words";

const QUERIES_KEPT = 20;

const history = setting<string[]>(
  "queries",
  [],
  (kept) => Array.isArray(kept) && kept.every((each) => typeof each === "string"),
);
/** These outlast the panel, so that a look at a card loses nothing. */
const draft = new Observable(history.value[0] ?? "SELECT day, population FROM daily");
const result = new Observable<Outcome | "running" | undefined>(undefined);

async function run(game: Game): Promise<void> {
  const query = draft.value.trim();
  if (!query || result.value === "running") return;
  history.set([query, ...history.value.filter((each) => each !== query)].slice(0, QUERIES_KEPT));
  result.set("running");
  const outcome = await game.session.command(order("sql", { query }));
  result.set(outcome);
  if (outcome.table && outcome.table.paints !== "none") game.lens.set(queryLens(outcome.table));
  else if (game.lens.value?.name === QUERY_LENS_NAME) game.lens.set(undefined);
}

function Rows({ game, table: { columns, rows, paints } }: { game: Game; table: Answer }): VNode {
  return (
    <div class="scroller" tabIndex={0}>
      <table class="results" aria-label="Result">
        <thead>
          <tr>
            {columns.map((name, i) => (
              <th key={i} class={typeof rows[0]?.[i] === "number" ? "number" : undefined}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, i) => (
            <tr key={i}>
              {row.map((cell, column) => (
                <td key={column} class={typeof cell === "number" ? "number" : undefined}>
                  {cell === null ? (
                    <small>null</small>
                  ) : column === 0 && paints !== "none" ? (
                    <CardLink game={game} to={{ subject: paints, id: Number(cell) }}>
                      {cell}
                    </CardLink>
                  ) : (
                    <bdi>{typeof cell === "number" ? precisely(cell) : cell}</bdi>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Result({ game, table }: { game: Game; table: Answer }): VNode {
  const [form, setForm] = useState("Table");
  const { rows, columns, more, tick } = table;
  return (
    <>
      <div class="split">
        <Choice
          label="Show as"
          choices={["Table", "Chart"]}
          chosen={form}
          nameOf={String}
          onChoose={setForm}
        />
        <button
          type="button"
          class="plain"
          onClick={() => downloadCsv("query", [columns, ...rows])}
        >
          CSV
        </button>
      </div>
      {form === "Table" ? (
        <Paged rows={rows}>{(some) => <Rows game={game} table={{ ...table, rows: some }} />}</Paged>
      ) : (
        <Chart table={table} />
      )}
      <small>
        {counted(rows.length, "row")}
        {more && ", and more that were cut off"}, as of tick {tick}.
      </small>
    </>
  );
}

export function ConsolePanel({ game }: PanelProps): VNode {
  const examples = useAnswer(game.session, order("sql_examples", {}))?.table?.rows ?? [];
  const outcome = useWatch(result);
  const earlier = useWatch(history);
  return (
    <div class="stack console">
      <select
        aria-label="Examples and history"
        value=""
        onChange={({ currentTarget }) => {
          draft.set(currentTarget.value);
          currentTarget.value = "";
        }}
      >
        <option value="" hidden>
          Examples and history
        </option>
        <optgroup label="Examples">
          {examples.map(([title, query]) => (
            <option key={title} value={String(query)}>
              {title}
            </option>
          ))}
        </optgroup>
        <optgroup label="History">
          {earlier.map((query) => (
            <option key={query} value={query}>
              {query.slice(0, 70)}
            </option>
          ))}
        </optgroup>
      </select>
      <textarea
        aria-label="Query"
        rows={5}
        spellcheck={false}
        {...limitsOf("sql", "query")}
        value={useWatch(draft)}
        onInput={(event) => draft.set(event.currentTarget.value)}
        onKeyDown={({ key, ctrlKey, metaKey }) =>
          key === "Enter" && (ctrlKey || metaKey) && void run(game)
        }
      />
      <div class="split">
        <small>Building or link ids, and then a number, colour the map.</small>
        <button
          type="button"
          class="primary"
          title="Ctrl+Enter"
          disabled={outcome === "running"}
          onClick={() => void run(game)}
        >
          Run
        </button>
      </div>
      {outcome &&
        outcome !== "running" &&
        (outcome.table ? (
          <Result game={game} table={outcome.table} />
        ) : (
          <p class="refusal" role="alert">
            {sentence(outcome.error)}
          </p>
        ))}
    </div>
  );
}
