import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { IconButton } from "./icon";
import { count } from "./words";

const PAGE_ROWS = 200;

interface PagedProps<Row> {
  rows: Row[];
  children: (some: Row[]) => VNode;
}

/** Shows many rows a page at a time. */
export function Paged<Row>({ rows, children }: PagedProps<Row>): VNode {
  const [first, setFirst] = useState(0);
  const end = Math.min(first + PAGE_ROWS, rows.length);
  return (
    <>
      {children(rows.slice(first, end))}
      {rows.length > PAGE_ROWS && (
        <div class="split">
          <small>
            Rows {count(first + 1)} to {count(end)} of {count(rows.length)}
          </small>
          <IconButton
            repeats
            icon="back"
            label="Earlier rows"
            onClick={() => setFirst(Math.max(0, first - PAGE_ROWS))}
          />
          <IconButton
            repeats
            icon="next"
            label="Later rows"
            onClick={() => setFirst(end < rows.length ? end : first)}
          />
        </div>
      )}
    </>
  );
}
