import type { ComponentChildren, VNode } from "preact";
import { downloadCsv, type Table } from "../ui/csv";
import { Icon } from "../ui/icon";

interface TileProps {
  title: string;
  table: () => Table;
  /** It takes the height of two others. */
  tall?: boolean;
  children: ComponentChildren;
}

/** One subject of the page, which can be downloaded. */
export function Tile({ title, table, tall, children }: TileProps): VNode {
  return (
    <section class={tall ? "panel tall" : "panel"} aria-label={title}>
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
