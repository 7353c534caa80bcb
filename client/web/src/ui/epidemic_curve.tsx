import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { EpidemicRow } from "../generated/protocol";
import { Plot } from "./plot";

const LABELS = ["Day", "Incubating", "Ill", "In a clinic", "Dead"];
const FIELDS = ["incubating", "ill", "in_clinic", "deaths"] as const;

export function EpidemicCurve({
  hours,
  disease,
}: {
  hours: readonly EpidemicRow[];
  disease: number;
}): VNode {
  const columns = useMemo(() => {
    const own = hours.filter((hour) => hour.disease === disease);
    return [
      own.map(({ minute }) => minute / 1440),
      ...FIELDS.map((field) => own.map((hour) => hour[field])),
    ];
  }, [hours, disease]);
  return <Plot labels={LABELS} columns={columns} writeX={(day) => String(Math.floor(day))} />;
}
