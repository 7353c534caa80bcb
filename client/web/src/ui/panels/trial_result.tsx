// What a what-if found: its figures by section, and its changes in traffic on the map.
import type { VNode } from "preact";
import { TRIAL_LENS_NAME, volumesLens } from "../../map/lenses";
import type { Answer } from "../../net/outcome";
import type { PanelProps } from "../frame";
import { useWatch } from "../watch";
import { counted, sentence } from "../words";

type Rows = Answer["rows"];

const SIGNS: Record<string, string> = {
  better: "✓",
  worse: "✕",
  higher: "↑",
  lower: "↓",
  unclear: "?",
};
const FOLDED_SECTIONS = {
  travel: "Travel",
  district: "By district",
  age: "By age",
  income: "By income",
};

const figure = (value: unknown): string =>
  Number(value).toLocaleString("en", {
    maximumFractionDigits: Math.abs(Number(value)) < 1000 ? 2 : 0,
  });

function Differences({ rows, label }: { rows: Rows; label: string }): VNode {
  return (
    <table class="results differences" aria-label={label}>
      <thead>
        <tr>
          <td />
          <th>Without</th>
          <th>With</th>
          <th>Change</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(([measure, unit, without, changed, difference, verdict, margin], i) => (
          <tr key={i} class={String(verdict)}>
            <th>
              <bdi>{sentence(String(measure))}</bdi> {unit !== "people" && <small>{unit}</small>}
            </th>
            <td class="number">{figure(without)}</td>
            <td class="number">{figure(changed)}</td>
            <td class="number" title={String(verdict)}>
              {verdict === "same" ? (
                "–"
              ) : (
                <>
                  {Number(difference) > 0 && "+"}
                  {figure(difference)} {SIGNS[String(verdict)]}{" "}
                  {margin !== null && <small>± {figure(margin)}</small>}
                </>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Section({ rows, title }: { rows: Rows; title: string }): VNode | null {
  if (rows.length === 0) return null;
  const tally = ["better", "worse"]
    .map((verdict) => [rows.filter((row) => row[5] === verdict).length, verdict])
    .filter(([count]) => count)
    .map((each) => each.join(" "));
  return (
    <details class="effects">
      <summary>
        {title} <small>{tally.join(", ")}</small>
      </summary>
      <Differences rows={rows} label={title} />
    </details>
  );
}

export function TrialResult({ game, table }: Pick<PanelProps, "game"> & { table: Answer }): VNode {
  const mapped = useWatch(game.lens)?.name === TRIAL_LENS_NAME;
  const unmap = (): void => {
    if (game.lens.value?.name === TRIAL_LENS_NAME) game.lens.set(undefined);
  };
  // The map outlasts the panel, which may cover it, but not the trial.
  const map = (): void => {
    game.lens.set(volumesLens(table));
    const stop = game.sketch.trial.subscribe(() => {
      unmap();
      stop();
    });
  };
  const rowsOf = (section: string): Rows => table.rows.filter((row) => row[7] === section);
  return (
    <>
      <p>
        <b>After {counted(table.days, "day")}</b>, in {counted(table.runs, "pair")} of runs.{" "}
        <small>A change with a ? lies within its 95% interval, and may be luck.</small>
      </p>
      <Differences rows={rowsOf("town")} label="Differences" />
      {Object.entries(FOLDED_SECTIONS).map(([section, title]) => (
        <Section key={section} rows={rowsOf(section)} title={title} />
      ))}
      {table.volumes.length > 0 && (
        <button type="button" class="plain" aria-pressed={mapped} onClick={mapped ? unmap : map}>
          Map where traffic changes
        </button>
      )}
      {table.more && <small>Time ran out, so it ran fewer days or pairs than it would have.</small>}
    </>
  );
}
