// The graphs: a point for each finished day, and the traffic since the page was opened.
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { DayRow } from "../generated/protocol";
import type { Replica } from "../net/replica";
import type { Table } from "../ui/csv";
import { EpidemicCurve } from "../ui/epidemic_curve";
import { Plot } from "../ui/plot";
import { useRows } from "../ui/watch";
import { sentence, timeOfDay } from "../ui/words";
import { Tile } from "./tile";

const DAY_MINUTES = 1440;

type Lines = Partial<Record<keyof DayRow, string>>;

const graphs: Record<string, Lines> = {
  Population: { population: "Residents" },
  "Comings and goings": {
    births: "Births",
    deaths: "Deaths",
    arrivals: "Arrivals",
    departures: "Departures",
  },
  Happiness: { happiness: "Mean, of 255" },
  "Work and school": { employed: "Employed", unemployed: "Jobless", pupils: "Pupils" },
  Hardship: { hungry: "Hungry", short_of_goods: "Short of goods", ill: "Ailing" },
  Companies: { companies: "Trading", opened: "Opened", closed: "Closed" },
  Prices: { price_index: "Index, from 1" },
  Wages: { wage_cents: "A day's, in dollars" },
  Output: { output_cents: "A day's, in dollars" },
  Skill: { skill: "Mean level" },
  Journeys: { trips: "By road", walks: "On foot", rides: "By transit", lorries: "By lorry" },
  "Travel time": { mean_travel_s: "Mean, in seconds" },
};

function Graph({
  title,
  lines,
  days,
}: {
  title: string;
  lines: Lines;
  days: readonly DayRow[];
}): VNode {
  const fields = Object.keys(lines) as (keyof DayRow)[];
  const columns = useMemo(
    () => [
      days.map(({ id }) => id - 1),
      ...fields.map((field) =>
        days.map((day) => day[field] / (field.endsWith("_cents") ? 100 : 1)),
      ),
    ],
    [days],
  );
  const table = (): Table => [
    ["day", ...fields],
    ...days.map((day) => [day.id - 1, ...fields.map((field) => day[field])]),
  ];
  return (
    <Tile title={title} table={table}>
      <Plot labels={["Day", ...Object.values(lines)]} columns={columns} />
    </Tile>
  );
}

export function History({ replica }: { replica: Replica }): VNode {
  const days = useRows(replica.day);
  if (days.length === 0) return <p class="hint">The graphs begin when the first day ends.</p>;
  return (
    <>
      {Object.entries(graphs).map(([title, lines]) => (
        <Graph key={title} {...{ title, lines, days }} />
      ))}
    </>
  );
}

export function Epidemics({ replica }: { replica: Replica }): VNode {
  const hours = useRows(replica.epidemic);
  const diseases = useRows(replica.disease).filter(({ id }) =>
    hours.some(({ disease }) => disease === id),
  );
  const fields = ["minute", "incubating", "ill", "in_clinic", "immune", "cases", "deaths"] as const;
  const table = (id: number): Table => [
    [...fields],
    ...hours
      .filter(({ disease }) => disease === id)
      .map((hour) => fields.map((field) => hour[field])),
  ];
  return (
    <>
      {diseases.map(({ id, name }) => (
        <Tile key={id} title={sentence(name)} table={() => table(id)}>
          <EpidemicCurve hours={hours} disease={id} />
        </Tile>
      ))}
    </>
  );
}

export function TrafficNow({ replica }: { replica: Replica }): VNode {
  const [town] = useRows(replica.town);
  const [samples, setSamples] = useState<[minute: number, vehicles: number][]>([]);
  const now = town && town.day * DAY_MINUTES + town.minute;
  useEffect(() => {
    if (!town || now === undefined) return;
    setSamples((kept) => [
      ...kept.filter(([then]) => then < now && then > now - DAY_MINUTES),
      [now, town.vehicles],
    ]);
  }, [now]);
  const columns = useMemo(
    () => [samples.map(([minute]) => minute), samples.map(([, n]) => n)],
    [samples],
  );
  const writeX = (minute: number): string => timeOfDay(minute % DAY_MINUTES);
  const table = (): Table => [
    ["day", "time", "vehicles"],
    ...samples.map(([minute, n]) => [Math.floor(minute / DAY_MINUTES), writeX(minute), n]),
  ];
  return (
    <Tile title="Traffic now" table={table}>
      <Plot labels={["Time", "Vehicles"]} columns={columns} writeX={writeX} />
    </Tile>
  );
}
