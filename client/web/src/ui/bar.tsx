import type { VNode } from "preact";

interface BarProps {
  value: number;
  /** The ends of its scale, which holds 0. */
  least: number;
  most: number;
}

/** A bar to the right of a line at 0 or, for a negative value, to its left. */
export function Bar({ value, least, most }: BarProps): VNode {
  const percent = (length: number): string => `${(100 * length) / (most - least || 1)}%`;
  return (
    <span class="scales" style={{ backgroundPositionX: percent(-least) }}>
      <span
        class={value < 0 ? "loss" : "gain"}
        style={{ left: percent(Math.min(value, 0) - least), width: percent(Math.abs(value)) }}
      />
    </span>
  );
}
