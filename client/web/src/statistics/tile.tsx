import { unparse } from "papaparse";
import type { ComponentChildren, VNode } from "preact";
import { Icon } from "../ui/icon";

/** A header, and then the rows. */
export type Table = (string | number)[][];

const KEEP_URL_MS = 10_000;

function download(title: string, table: Table): void {
  // The byte order mark tells a spreadsheet that it is UTF-8.
  const text = `\ufeff${unparse(table, { escapeFormulae: true })}\r\n`;
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  const name = `${title.toLowerCase().replaceAll(" ", "-")}.csv`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

interface TileProps {
  title: string;
  table: () => Table;
  children: ComponentChildren;
}

/** One subject of the page, which can be downloaded. */
export function Tile({ title, table, children }: TileProps): VNode {
  return (
    <section class="panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <button
          type="button"
          aria-label={`${title} as CSV`}
          onClick={() => download(title, table())}
        >
          <Icon name="download" /> CSV
        </button>
      </header>
      {children}
    </section>
  );
}
