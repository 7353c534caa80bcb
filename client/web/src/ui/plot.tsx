import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";

const HEIGHT_PX = 170;
const LEAST_SPAN = 5;
const COLOURS = ["#6cb8ff", "#ffb060", "#f4efe4", "#c79bff"];
export const MOST_LINES = COLOURS.length;
const DASHES = [[], [], [6, 4], [2, 3]];
const ROUND_STEPS = [1, 10, 100, 1000, 10_000, 100_000].flatMap((n) => [n, 2 * n, 5 * n]);

const figure = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

interface PlotProps {
  /** The name of the x axis, and then of each line. They must not change. */
  labels: readonly string[];
  columns: number[][];
  writeX?: (x: number) => string;
}

/** Lines, with a legend that gives the values under the pointer. */
export function Plot({ labels, columns, writeX = String }: PlotProps): VNode {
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
            range: (_, first, last) => [first, Math.max(last, first + LEAST_SPAN)],
          },
        },
        cursor: { y: false, drag: { x: false } },
        axes: [
          { ...axis, size: 26, incrs: ROUND_STEPS, values: (_, xs) => xs.map((x) => writeX(x)) },
          {
            ...axis,
            size: 48,
            values: (_, ys) => ys.map((y) => (y < 10_000 ? figure : brief).format(y)),
          },
        ],
        series: [
          {
            label: xLabel,
            value: (self, x: number | null) => writeX(x ?? self.data[0].at(-1) ?? 0),
          },
          ...lines.map((label, i): uPlot.Series => ({
            label,
            stroke: COLOURS[i],
            dash: DASHES[i],
            fill: lines.length === 1 ? "#6cb8ff22" : undefined,
            width: 2,
            points: { size: 4, fill: COLOURS[i] },
            value: (self, y: number | null, series) =>
              figure.format(y ?? self.data[series]?.at(-1) ?? 0),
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
