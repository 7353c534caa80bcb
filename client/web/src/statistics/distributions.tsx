// Incomes, wealth and rents: how each is spread now, and how that has changed.
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { DistributionRow } from "../generated/protocol";
import type { Replica } from "../net/replica";
import { Plot } from "../ui/plot";
import { useRows } from "../ui/watch";
import { Tile } from "./tile";
import { columnsByYear, dollars, tableOf } from "./years";

const kinds = [
  ["income", "Incomes", "Of adults, in a year"],
  ["wealth", "Wealth", "Of households, less their debts"],
  ["rent", "Rents", "Of a place in a home, for a day"],
] as const;

const percentiles = [
  ["p10_cents", "10th"],
  ["p25_cents", "25th"],
  ["median_cents", "Median"],
  ["p75_cents", "75th"],
  ["p90_cents", "90th"],
  ["p99_cents", "99th"],
] as const;

interface SpreadProps {
  all: readonly DistributionRow[];
  about: (typeof kinds)[number];
}

function Spread({ all, about: [kind, title, unit] }: SpreadProps): VNode | null {
  const rows = useMemo(() => all.filter((row) => row.kind === kind), [all]);
  const columns = useMemo(
    () =>
      columnsByYear(
        rows,
        (["median_cents", "p90_cents", "p10_cents"] as const).map(
          (field) => (year) => (year[0]?.[field] ?? 0) / 100,
        ),
      ),
    [rows],
  );
  const now = rows.at(-1);
  if (!now) return null;
  return (
    <Tile title={title} table={() => tableOf(rows, "kind", () => kind)}>
      <small>
        {unit}. Gini {now.gini.toFixed(2)}; the top tenth {kind === "rent" ? "accounts for" : "has"}{" "}
        {Math.round(100 * now.top_tenth_share)}%.
      </small>
      <div class="percentiles" role="group" aria-label={`${title} by percentile`}>
        {percentiles.map(([field, label]) => (
          <div key={field}>
            <small>{label}</small>
            <progress max={Math.max(now.p99_cents, 1)} value={now[field]} aria-label={label} />
            <span>{dollars(now[field])}</span>
          </div>
        ))}
      </div>
      <Plot labels={["Year", "Median, $", "90th", "10th"]} columns={columns} />
    </Tile>
  );
}

export function Distributions({ replica }: { replica: Replica }): VNode | null {
  const all = useRows(replica.distribution);
  const ginis = useMemo(
    () =>
      columnsByYear(
        all,
        kinds.map(
          ([kind]) =>
            (year) =>
              year.find((row) => row.kind === kind)?.gini ?? null,
        ),
      ),
    [all],
  );
  if (all.length === 0) return null;
  return (
    <>
      {kinds.map((about) => (
        <Spread key={about[0]} all={all} about={about} />
      ))}
      <Tile title="Inequality" table={() => tableOf(all, "kind", ({ kind }) => kind)}>
        <small>
          The Gini coefficient is 0 where all have the same, and 1 where one has everything.
        </small>
        <Plot labels={["Year", ...kinds.map(([, title]) => title)]} columns={ginis} />
      </Tile>
    </>
  );
}
