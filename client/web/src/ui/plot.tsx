import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";

const HEIGHT_PX = 170;
const LEAST_SPAN = 5;
const COLOURS = ["#6cb8ff", "#ffb060", "#f4efe4", "#c79bff"];
const DASHES = [[], [], [6, 4], [2, 3]];
const ROUND_STEPS = [1, 10, 100, 1000, 10_000, 100_000].flatMap((n) => [n, 2 * n, 5 * n]);
const GOLDEN_ANGLE_DEG = 137.5;

const colourOf = (line: number): string =>
  COLOURS[line] ?? `hsl(${Math.round(line * GOLDEN_ANGLE_DEG) % 360}, 70%, 68%)`;

const figure = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

const small = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

const written = (y: number): string => (Math.abs(y) < 1 ? small : figure).format(y);

/** Where there are too many points to mark, those between two gaps still are, having no line. */
function lonePoints({ data }: uPlot, series: number, allShown: boolean): number[] | null {
  const ys = Array.from<number | null | undefined>(data[series] ?? []);
  const has = (i: number): boolean => typeof ys[i] === "number";
  return allShown ? null : [...ys.keys()].filter((i) => has(i) && !has(i - 1) && !has(i + 1));
}

interface PlotProps {
  /** The name of the x axis, and then of each line. They must not change. */
  labels: readonly string[];
  /** A null is a gap. */
  columns: (number | null)[][];
  /** The x axis spans just the values, which need not be whole. Otherwise it leaves room for more. */
  fitted?: boolean;
  writeX?: (x: number) => string;
}

/** Lines, with a legend that gives the values under the pointer. */
export function Plot({ labels, columns, fitted, writeX = String }: PlotProps): VNode {
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  useLayoutEffect(() => {
    const { current: element } = box;
    if (!element) return;
    const axis = {
      stroke: "#a9b7c1",
      grid: { stroke: "#ffffff14", width: 1 },
      ticks: { show: false },
      font: "11px system-ui",
    };
    const [xLabel, ...lines] = labels;
    const made = new uPlot(
      {
        width: element.clientWidth,
        height: HEIGHT_PX,
        scales: {
          x: {
            time: false,
            range: (_, first, last) => [first, fitted ? last : Math.max(last, first + LEAST_SPAN)],
          },
        },
        cursor: { y: false, drag: { x: false } },
        axes: [
          {
            ...axis,
            size: 26,
            ...(!fitted && { incrs: ROUND_STEPS }),
            values: (_, xs) => xs.map((x) => writeX(x)),
          },
          {
            ...axis,
            size: 48,
            values: (_, ys) => ys.map((y) => (Math.abs(y) < 10_000 ? written(y) : brief.format(y))),
          },
        ],
        series: [
          {
            label: xLabel,
            value: (self, x: number | null) => writeX(x ?? self.data[0].at(-1) ?? 0),
          },
          ...lines.map((label, i): uPlot.Series => ({
            label,
            stroke: colourOf(i),
            dash: DASHES[i % DASHES.length],
            fill: lines.length === 1 ? "#6cb8ff22" : undefined,
            width: 2,
            points: { size: 4, fill: colourOf(i), filter: lonePoints },
            value: (self, _, series, index: number | null) => {
              const y = self.data[series]?.at(index ?? -1);
              return typeof y === "number" ? written(y) : "–";
            },
          })),
        ],
      },
      columns as uPlot.AlignedData,
      element,
    );
    plot.current = made;
    const observer = new ResizeObserver(() =>
      made.setSize({ width: element.clientWidth, height: HEIGHT_PX }),
    );
    observer.observe(element);
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, []);
  useLayoutEffect(() => plot.current?.setData(columns as uPlot.AlignedData), [columns]);
  return <div ref={box} class="plot" />;
}
