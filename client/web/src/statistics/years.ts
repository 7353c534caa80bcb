// What the tiles of yearly figures share.
import type { Table } from "../ui/csv";

interface Yearly {
  id: number;
  year: number;
}

/** A column of the years in which there are rows, and then one for each line. */
export function columnsByYear<Row extends Yearly>(
  rows: readonly Row[],
  lines: readonly ((rowsOfYear: readonly Row[]) => number | null)[],
): (number | null)[][] {
  const years = new Map<number, Row[]>();
  for (const row of rows) years.set(row.year, [...(years.get(row.year) ?? []), row]);
  return [[...years.keys()], ...lines.map((line) => [...years.values()].map(line))];
}

export function ofLastYear<Row extends Yearly>(rows: readonly Row[]): Row[] {
  return rows.filter(({ year }) => year === rows.at(-1)?.year);
}

/** Every field but the id, with `nameOf` in place of the one that says what a row is about. */
export function tableOf<Row extends Yearly>(
  rows: readonly Row[],
  subject: keyof Row,
  nameOf: (row: Row) => string,
): Table {
  const fields = Object.keys(rows[0] ?? {}).slice(1) as (keyof Row & string)[];
  return [
    fields,
    ...rows.map((row) =>
      fields.map((field) => (field === subject ? nameOf(row) : Number(row[field]))),
    ),
  ];
}

const [cents, whole] = [2, 0].map(
  (digits) =>
    new Intl.NumberFormat("en", {
      style: "currency",
      currency: "USD",
      maximumFractionDigits: digits,
    }),
) as [Intl.NumberFormat, Intl.NumberFormat];

export const dollars = (sum: number): string =>
  (Math.abs(sum) < 10_000 ? cents : whole).format(sum / 100);
