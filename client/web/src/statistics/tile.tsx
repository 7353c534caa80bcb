import type { ComponentChildren, VNode } from "preact";
import { downloadCsv, type Table } from "../ui/csv";
import { Icon } from "../ui/icon";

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
          onClick={() => downloadCsv(title, table())}
        >
          <Icon name="download" /> CSV
        </button>
      </header>
      {children}
    </section>
  );
}
