// The town in figures, for a second screen or a phone. It needs no WebGL.
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { iconOf } from "../base/icons";
import { css, districtColour, zoneColours } from "../map/palette";
import type { Replica } from "../net/replica";
import { ranked, stewardsOf } from "../net/standing";
import type { PageProps } from "../ui/app";
import { Swatch } from "../ui/controls";
import { Icon } from "../ui/icon";
import type { Table } from "../ui/csv";
import { useRows, useWatch } from "../ui/watch";
import { choiceName, count, counted, sentence, timeOfDay, timeSpan } from "../ui/words";
import { Distributions } from "./distributions";
import { Epidemics, History, TrafficNow } from "./history";
import { Tile } from "./tile";
import { Ladder, Skills, Trades } from "./trades";

const ISSUES_SHOWN = 5;

interface Props {
  replica: Replica;
}

function Headline({ replica }: Props): VNode | null {
  const [town] = useRows(replica.town);
  const [season] = useRows(replica.season);
  const last = useRows(replica.day).at(-1);
  if (!town) return null;
  const figures = [
    [`Day ${town.day}${town.ticks_per_s ? "" : ", paused"}`, timeOfDay(town.minute)],
    ["Population", count(town.population)],
    ["Happiness", last && count(Math.round(last.happiness))],
    [
      "Jobless",
      last && `${((100 * last.unemployed) / (last.employed + last.unemployed || 1)).toFixed(1)}%`,
    ],
    ["Hungry last night", last && count(last.hungry)],
    ["Found shelves empty", last && count(last.short_of_goods)],
    ["Season ends in", season?.state === "running" && timeSpan(season.minutes_left)],
  ];
  return (
    <dl class="figures">
      {figures.map(
        ([label, value], i) =>
          value && (
            <div key={i} class="panel">
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

function Issues({ replica }: Props): VNode {
  const issues = ranked(useRows(replica.petition)).filter(({ people }) => people > 0);
  const nameOf = (id: number): string => replica.district.find(id)?.name ?? "";
  const table = (): Table => [
    ["issue", "district", "people"],
    ...issues.map(({ text, district, people }) => [text, nameOf(district), people]),
  ];
  return (
    <Tile title="Urgent issues" table={table}>
      {issues.length === 0 && <p class="hint">Nobody has a complaint just now.</p>}
      {issues.slice(0, ISSUES_SHOWN).map(({ id, kind, text, district, people }) => (
        <a key={id} class="row" href={`./#/petition/${id}`}>
          <span class="emblem urgent">
            <Icon name={iconOf(kind)} />
          </span>
          <span>
            {text}{" "}
            <small>
              <bdi>{nameOf(district)}</bdi>
            </small>
          </span>
          <b>{count(people)}</b>
        </a>
      ))}
      {issues.length > ISSUES_SHOWN && <small>and {issues.length - ISSUES_SHOWN} more</small>}
    </Tile>
  );
}

function Demand({ replica }: Props): VNode {
  const demands = useRows(replica.demand);
  return (
    <Tile
      title="Demand"
      table={() => [["zone", "wanted"], ...demands.map(({ zone, wanted }) => [zone, wanted])]}
    >
      {demands.map(({ zone, wanted, level }) => (
        <div key={zone} class="want">
          {choiceName(zone)}{" "}
          <small>{counted(wanted, zone === "homes" ? "place" : "building")} wanted</small>
          <span class="track">
            <span style={{ width: `${level / 2.55}%`, background: css(zoneColours[zone]) }} />
          </span>
        </div>
      ))}
    </Tile>
  );
}

function Districts({ replica }: Props): VNode {
  const districts = useRows(replica.district);
  const moneyless = districts[0]?.moneyless;
  const table = (): Table => [
    [
      "district",
      "stewards",
      "population",
      "happiness",
      "funds",
      "score",
      ...(moneyless ? ["materials", "shifts"] : []),
    ],
    ...districts.map((row) => [
      row.name,
      stewardsOf(row).join(", "),
      row.population,
      row.happiness,
      moneyless ? null : row.treasury_cents / 100,
      row.score,
      ...(moneyless ? [row.materials, row.shifts] : []),
    ]),
  ];
  return (
    <Tile title="Districts" table={table}>
      {districts.map((row) => (
        <div key={row.id} class="row">
          <Swatch colour={districtColour(row.id)} />
          <span>
            <bdi>{row.name}</bdi>{" "}
            <small>
              <bdi>{stewardsOf(row).join(", ") || "Free"}</bdi> · {row.funds}
            </small>
          </span>
          <span class="score">
            <b>{count(row.population)}</b> <small>happiness {row.happiness}</small>
          </span>
        </div>
      ))}
    </Tile>
  );
}

function Pyramid({ replica }: Props): VNode {
  const bands = useRows(replica.age_band);
  const most = Math.max(1, ...bands.flatMap(({ female, male }) => [female, male]));
  const table = (): Table => [
    ["from_years", "female", "male"],
    ...bands.map(({ from_years, female, male }) => [from_years, female, male]),
  ];
  return (
    <Tile title="Age pyramid" table={table}>
      <div class="pyramid" role="img" aria-label="Residents by age and sex">
        {bands.map(({ id, from_years, female, male }) => (
          <div key={id} title={`From ${from_years}: ${female} female, ${male} male`}>
            <span style={{ width: `${(100 * female) / most}%` }} />
            <small>{from_years % 10 === 0 && from_years}</small>
            <span style={{ width: `${(100 * male) / most}%` }} />
          </div>
        ))}
      </div>
      <p class="ends">
        <small>{count(bands.reduce((sum, { female }) => sum + female, 0))} female</small>
        <small>{count(bands.reduce((sum, { male }) => sum + male, 0))} male</small>
      </p>
    </Tile>
  );
}

const parts = [
  Issues,
  Demand,
  Districts,
  Pyramid,
  Distributions,
  Ladder,
  Trades,
  Skills,
  Epidemics,
  TrafficNow,
  History,
];

export function Statistics({ session, welcome }: PageProps): VNode {
  const status = useWatch(session.status);
  const { replica } = session;
  useLayoutEffect(() => {
    session.ask({ statistics: true });
    document.title = `${welcome.town_name} in figures · Borough`;
  }, [session]);
  return (
    <main class="statistics">
      <header>
        <h1>
          <bdi>{sentence(welcome.town_name)}</bdi> in figures
        </h1>
        <p class="refusal" role="status">
          {status.phase === "lost" && status.retrying && `${status.message} Reconnecting…`}
        </p>
        <a href="./">Map</a>
      </header>
      <Headline replica={replica} />
      <div class="tiles">
        {parts.map((Part, i) => (
          <Part key={i} replica={replica} />
        ))}
      </div>
    </main>
  );
}
