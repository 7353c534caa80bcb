// What the town knows how to do: the ladder of tiers, and its trades and skills over the years.
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { SkillYearRow, TradeRow, TradeYearRow } from "../generated/protocol";
import type { Replica } from "../net/replica";
import type { Table } from "../ui/csv";
import { Plot } from "../ui/plot";
import { useRows } from "../ui/watch";
import { count, counted, sentence } from "../ui/words";
import { Tile } from "./tile";
import { columnsByYear, dollars, ofLastYear, tableOf } from "./years";

interface Props {
  replica: Replica;
}

const rounded = (n: number): string => count(Math.round(n));
const sum = (rows: readonly TradeYearRow[], field: keyof TradeYearRow): number =>
  rows.reduce((total, row) => total + row[field], 0);

function Step({ trade, now }: { trade: TradeRow; now?: TradeYearRow }): VNode {
  const { name, product, least_level, skills, hindrance } = trade;
  return (
    <li>
      <bdi>{sentence(name)}</bdi>{" "}
      <small>
        Needs level {least_level} in {skills}: {count(now?.skilled ?? 0)} qualify.
        {now &&
          now.sites > 0 &&
          ` ${counted(now.firms, "firm")}, making ${rounded(now.output)} ${product} a day.`}
      </small>
      {hindrance && <small class="hindrance">{hindrance}.</small>}
    </li>
  );
}

export function Ladder({ replica }: Props): VNode | null {
  const trades = useRows(replica.trade);
  const years = useRows(replica.trade_year);
  const tiers = [...new Set(trades.map(({ tier }) => tier))].sort((a, b) => b - a);
  const inTier = (rows: readonly TradeYearRow[], tier: number): TradeYearRow[] =>
    rows.filter(({ trade }) => replica.trade.find(trade)?.tier === tier);
  const upper = tiers.filter((tier) => tier > 0).reverse();
  const columns = useMemo(
    () =>
      columnsByYear(
        years,
        upper.map((tier) => (year) => sum(inTier(year, tier), "staff")),
      ),
    [years, trades],
  );
  const present = ofLastYear(years);
  const nowOf = (id: number): TradeYearRow | undefined => present.find(({ trade }) => trade === id);
  const table = (): Table => [
    ["tier", "trade", "skills", "least_level", "skilled", "firms", "staff", "output", "hindrance"],
    ...trades.map(({ id, tier, name, skills, least_level, hindrance }) => [
      ...[tier, name, skills, least_level],
      ...(["skilled", "firms", "staff", "output"] as const).map((field) => nowOf(id)?.[field] ?? 0),
      hindrance,
    ]),
  ];
  if (upper.length === 0 || years.length === 0) return null;
  return (
    <Tile title="Tiers" table={table} tall>
      {tiers.map((tier) => {
        const own = inTier(present, tier);
        const running = own.filter(({ sites }) => sites > 0).length;
        return (
          <div key={tier} class={running ? "tier reached" : "tier"}>
            <h3>
              Tier {tier}{" "}
              <small>
                {running
                  ? `${counted(running, "trade")}, ${counted(sum(own, "sites"), "site")}, ${counted(sum(own, "staff"), "job")}`
                  : "Not yet begun"}
              </small>
            </h3>
            <ul>
              {trades
                .filter((trade) => tier > 0 && trade.tier === tier)
                .map((trade) => (
                  <Step key={trade.id} trade={trade} now={nowOf(trade.id)} />
                ))}
            </ul>
          </div>
        );
      })}
      <Plot
        key={upper.join()}
        labels={["Year", ...upper.map((tier) => `Jobs in tier ${tier}`)]}
        columns={columns}
      />
    </Tile>
  );
}

interface Figure<Row> {
  title: string;
  of: (row: Row) => number;
  /** Where `of` has no meaning, such as the pay of a trade with no staff. */
  lacks?: (row: Row) => boolean;
  write?: (value: number) => string;
}

interface BreakdownProps<Row> {
  title: string;
  subjects: readonly { id: number; name: string }[];
  years: readonly Row[];
  /** The field of a row that has its subject's id. */
  subject: keyof Row;
  figures: readonly Figure<Row>[];
}

/** A table of the present, in which any cell can be chosen to see its years. */
function Breakdown<Row extends { id: number; year: number }>(
  props: BreakdownProps<Row>,
): VNode | null {
  const { title, subjects, years, subject } = props;
  const [choice, choose] = useState({ id: 1, title: "" });
  const figures = props.figures.filter(({ of }) => years.some((row) => of(row) !== 0));
  const chosen = figures.find((figure) => figure.title === choice.title) ?? figures[0];
  const nameOf = (id: unknown): string => subjects.find((each) => each.id === id)?.name ?? "";
  const valueOf = ({ of, lacks }: Figure<Row>, row?: Row): number | null =>
    !row || lacks?.(row) ? null : of(row);
  const columns = useMemo(
    () =>
      columnsByYear(
        years.filter((row) => row[subject] === choice.id),
        [([row]) => (chosen ? valueOf(chosen, row) : null)],
      ),
    [years, choice, chosen],
  );
  if (!chosen) return null;
  const label = `${sentence(nameOf(choice.id))}: ${chosen.title.toLowerCase()}`;
  return (
    <Tile title={title} table={() => tableOf(years, subject, (row) => nameOf(row[subject]))} tall>
      <div class="breakdown">
        <table>
          <thead>
            <tr>
              <td />
              {figures.map((figure) => (
                <th key={figure.title}>{figure.title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {ofLastYear(years).map((row) => (
              <tr key={row[subject]}>
                <th scope="row">{sentence(nameOf(row[subject]))}</th>
                {figures.map((figure) => {
                  const value = valueOf(figure, row);
                  return (
                    <td key={figure.title}>
                      <button
                        type="button"
                        aria-pressed={row[subject] === choice.id && figure === chosen}
                        onClick={() => choose({ id: Number(row[subject]), title: figure.title })}
                      >
                        {value === null ? "–" : (figure.write ?? rounded)(value)}
                      </button>
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <small>Choose a figure to see its years.</small>
      <Plot key={label} labels={["Year", label]} columns={columns} />
    </Tile>
  );
}

const pay = {
  title: "Day's pay",
  of: ({ pay_cents }: { pay_cents: number }) => pay_cents / 100,
  lacks: ({ pay_cents }: { pay_cents: number }) => pay_cents === 0,
  write: (value: number) => dollars(100 * Math.round(value)).replace(/\.00$/, ""),
};

const tradeFigures: Figure<TradeYearRow>[] = [
  { title: "Staff", of: ({ staff }) => staff },
  { title: "Short", of: ({ vacancies }) => vacancies },
  { title: "Firms", of: ({ firms }) => firms },
  { title: "Level", of: ({ level }) => level, lacks: ({ staff }) => staff === 0 },
  pay,
  {
    title: "Scarcity",
    of: ({ premium }) => 100 * premium,
    write: (percent) => `${Math.round(percent) > 0 ? "+" : ""}${Math.round(percent) || 0}%`,
  },
];

const skillFigures: Figure<SkillYearRow>[] = [
  { title: "Workers' level", of: (row) => row.worker_level, lacks: ({ workers }) => workers === 0 },
  { title: "Everyone's", of: ({ level }) => level },
  { title: "Workers", of: ({ workers }) => workers },
  pay,
];

export function Trades({ replica }: Props): VNode {
  const [subjects, years] = [useRows(replica.trade), useRows(replica.trade_year)];
  return (
    <Breakdown title="Trades" subject="trade" figures={tradeFigures} {...{ subjects, years }} />
  );
}

export function Skills({ replica }: Props): VNode {
  const [subjects, years] = [useRows(replica.skill), useRows(replica.skill_year)];
  return (
    <Breakdown title="Skills" subject="skill" figures={skillFigures} {...{ subjects, years }} />
  );
}
