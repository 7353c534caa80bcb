import { unparse } from "papaparse";

/** A header, and then the rows. */
export type Table = (string | number | null)[][];

const KEEP_URL_MS = 10_000;
/** A spreadsheet would run text that starts so. Papa Parse's own pattern misses several lines. */
const FORMULA = /^ *[-=+@\t\r\n]/;

export function downloadCsv(title: string, table: Table): void {
  // The byte order mark tells a spreadsheet that it is UTF-8.
  const text = `\ufeff${unparse(table, { escapeFormulae: FORMULA })}\r\n`;
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  const name = `${title.toLowerCase().replaceAll(" ", "-")}.csv`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}
