// Ways of colouring the town by data: the server's measures, and the few listed here.
import { spotOf } from "../base/geometry";
import { memoLast } from "../base/memo";
import { BuildingKindNames, type MeasureFocus, type MeasureRow } from "../generated/protocol";
import type { Colour } from "../gl/mesh";
import type { Answer } from "../net/outcome";
import type { Replica } from "../net/replica";
import { looks } from "./building_looks";
import type { Lens } from "./layer";
import { networkLens } from "./network_map";
import { ALARM, along, BLANK, districtColour } from "./palette";
import { badge } from "./signs";

const LEVEL_MAX = 255;
/** Few enough that a small change of value seldom has a chunk built again. */
const SHADES = 13;
const RAMP = Array.from({ length: SHADES }, (_, i) => along(ALARM, i / (SHADES - 1)));
const WORST_NEAR_MISSES = 12;

const landUse: Lens = {
  name: "Land use",
  legend: () => ({ keys: BuildingKindNames.map((kind) => [kind, looks[kind].key]) }),
  building: ({ kind }) => looks[kind].key,
};

export const districtLens: Lens = {
  name: "Districts",
  legend: ({ district }) => ({
    keys: district.rows.map(({ id, name }) => [name, districtColour(id)]),
  }),
  building: ({ district }) => districtColour(district),
};

const junctionRisk: Lens = {
  name: "Junction risk",
  legend: () => ({
    ramp: RAMP.slice(SHADES / 2),
    low: "1",
    high: `${WORST_NEAR_MISSES}+`,
    unit: "recent near misses",
  }),
  inputs: ({ junction_risk }) => [junction_risk.value],
  building: () => BLANK,
  write({ replica, view }, pen) {
    const worstLast = [...replica.junction_risk.rows].sort((a, b) => a.near_misses - b.near_misses);
    for (const risk of worstLast) {
      const share = Math.min(1, risk.near_misses / WORST_NEAR_MISSES);
      const text = String(Math.max(1, Math.round(risk.near_misses)));
      const at = view.toScreen(spotOf(risk));
      badge(pen, at, 10 + 8 * share, along(ALARM, 0.5 + 0.42 * share), { text });
    }
  },
};

const FOCUS_HINTS: Record<MeasureFocus, string | undefined> = {
  none: undefined,
  place: "From the place that you last clicked on.",
  road: "Of the road that you last clicked on.",
};

function lensOf(measure: MeasureRow): Lens {
  const { id, title, unit, low, high, high_is_good, of_roads, focus } = measure;
  const ramp = high_is_good ? [...RAMP].reverse() : RAMP;
  const painted = (row: { id: number }, { paint }: Replica): Colour | undefined => {
    const level = paint.find(row.id)?.level;
    return level === undefined ? undefined : ramp[Math.round((level / LEVEL_MAX) * (SHADES - 1))];
  };
  return {
    name: title,
    measure: id,
    legend: () => ({ ramp, low: String(low), high: String(high), unit, hint: FOCUS_HINTS[focus] }),
    inputs: ({ paint }) => [paint.value],
    building: (row, replica) => (of_roads ? BLANK : (painted(row, replica) ?? BLANK)),
    road: of_roads ? painted : undefined,
  };
}

export const QUERY_LENS_NAME = "Your query";

/** For a query that gives the ids of buildings or links, and then a number. */
export function queryLens({ columns, rows, paints }: Answer): Lens {
  const values = new Map(
    rows.flatMap(([id, value]) => (typeof value === "number" ? [[id, value]] : [])),
  );
  const sorted = [...values.values()].sort((a, b) => a - b);
  const [low = 0, high = 0] = [sorted[0], sorted.at(-1)];
  const painted = ({ id }: { id: number }): Colour | undefined => {
    const value = values.get(id);
    return value === undefined
      ? undefined
      : RAMP[Math.round((high === low ? 1 : (value - low) / (high - low)) * (SHADES - 1))];
  };
  const written = (value: number): string => String(Number(value.toPrecision(4)));
  return {
    name: QUERY_LENS_NAME,
    legend: () => ({ ramp: RAMP, low: written(low), high: written(high), unit: columns[1] ?? "" }),
    building: (row) => (paints === "building" ? (painted(row) ?? BLANK) : BLANK),
    road: paints === "link" ? painted : undefined,
  };
}

export const TRIAL_LENS_NAME = "What if";

/** For a trial's changes in traffic, of which the greatest comes first. */
export function volumesLens({ volumes }: Answer): Lens {
  const changes = new Map(volumes);
  const greatest = Math.abs(volumes[0]?.[1] ?? 1);
  const label = Math.round(greatest).toLocaleString("en");
  return {
    name: TRIAL_LENS_NAME,
    legend: () => ({ ramp: RAMP, low: `−${label}`, high: `+${label}`, unit: "vehicles a day" }),
    building: () => BLANK,
    road({ id }) {
      const change = changes.get(id);
      return change === undefined
        ? undefined
        : RAMP[Math.round(((1 + change / greatest) / 2) * (SHADES - 1))];
    },
  };
}

export const lensesOf = memoLast((measures: readonly MeasureRow[]): Lens[] => [
  landUse,
  districtLens,
  networkLens,
  ...measures.filter(({ name }) => name !== "districts").map(lensOf),
  junctionRisk,
]);

export const lensOfMeasure = ({ measure }: Replica, id: number | undefined): Lens | undefined =>
  lensesOf(measure.rows).find((lens) => lens.measure === id);
