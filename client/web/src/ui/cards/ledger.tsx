import type { VNode } from "preact";
import type { CardRow } from "../../generated/protocol";
import { Bar } from "../bar";

const amountOf = ({ value }: CardRow): number => Number(value.replace(/[^-\d.]/g, "")) || 0;

/** Gains and losses, such as "+$310" or "-12", as bars to either side of a line. */
export function Ledger({ lines }: { lines: readonly CardRow[] }): VNode {
  const most = Math.max(1, ...lines.map((line) => Math.abs(amountOf(line))));
  return (
    <div class="ledger">
      {[...lines]
        .sort((a, b) => amountOf(b) - amountOf(a))
        .map((line) => (
          <div key={line.label}>
            <span class="label">{line.label}</span>
            <Bar value={amountOf(line)} least={-most} most={most} />
            <span>{line.value}</span>
          </div>
        ))}
    </div>
  );
}
