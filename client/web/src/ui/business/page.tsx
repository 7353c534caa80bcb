// An entrepreneur's page. The server words its lines; here each kind of line gets its look.
import type { FunctionComponent, VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { linkTo, pageAddress, pageAt } from "../../address";
import type { Game } from "../../game";
import type { LineKind, PageLineRow } from "../../generated/protocol";
import { NO_PAGE, NOTHING } from "../../net/session";
import { WhyChain } from "../cards/why";
import { copy } from "../controls";
import { Frame } from "../frame";
import { Icon, IconButton } from "../icon";
import { Plot } from "../plot";
import { useRows, useWatch } from "../watch";
import { sentence } from "../words";
import { Founding, Help, Item, Setting } from "./controls";
import { Diagram } from "./diagram";
import {
  keyOf,
  Lead,
  type LineProps,
  numbersOf,
  type RunProps,
  showPlaces,
  targetOf,
} from "./line";

export const MARKET_ADDRESS = pageAddress({ page: "market", id: 0 });
export const OWN_COMPANY_ADDRESS = pageAddress({ page: "company", id: 0 });
export const CHAINS_ADDRESS = pageAddress({ page: "chain", id: 0 });

function Tabs({ game, lines }: RunProps): VNode {
  return (
    <nav class="page-tabs" aria-label="Pages">
      {lines.map((line) => (
        <Lead key={line.label} game={game} line={line} aria-current={line.tone === "chosen"}>
          {line.label}
        </Lead>
      ))}
    </nav>
  );
}

function Options({ game, lines }: RunProps): VNode {
  const chosen = lines.find(({ tone }) => tone === "chosen");
  return (
    <select
      aria-label="Good"
      value={chosen && targetOf(chosen)}
      onChange={(event) => game.address.open(event.currentTarget.value)}
    >
      {lines.map((line) => (
        <option key={line.label} value={targetOf(line)}>
          {line.label}
        </option>
      ))}
    </select>
  );
}

/** What limits a company, what would help, and the causes behind it. */
function Limit({ game, lines }: RunProps): VNode | null {
  const [line] = lines;
  if (!line) return null;
  const steps = lines.map(({ value, subject, subject_id: id, at }) => ({
    text: value,
    thing: subject === "none" ? NOTHING : { subject, id },
    at: at[0],
  }));
  return (
    <section class={`limit ${line.tone}`} aria-label={line.label}>
      <h3>{line.label}</h3>
      <b>
        <bdi>{line.value}</bdi>
      </b>
      <Help game={game} line={line} />
      {steps.length > 1 && (
        <details>
          <summary>Why?</summary>
          <WhyChain game={game} chain={{ steps }} folded={false} />
        </details>
      )}
    </section>
  );
}

function Figures({ lines }: RunProps): VNode {
  return (
    <dl class="page-figures">
      {lines.map((line) => (
        <div key={line.label} class={line.tone}>
          <dt>{line.label}</dt>
          <dd>{sentence(line.value)}</dd>
          {line.detail && <dd class="hint">{line.detail}</dd>}
        </div>
      ))}
    </dl>
  );
}

function Chart({ lines }: RunProps): VNode {
  const columns = useMemo(() => lines.map(numbersOf), [lines.map(({ numbers }) => numbers).join()]);
  return <Plot labels={lines.map(({ label }) => label)} columns={columns} />;
}

function Fact({ game, line }: LineProps): VNode {
  return (
    <li class="line">
      <span class="label">{line.label}</span>
      <Lead game={game} line={line}>
        <bdi>{sentence(line.value)}</bdi>
      </Lead>
    </li>
  );
}

const listOf = (Line: FunctionComponent<LineProps>): FunctionComponent<RunProps> =>
  function List({ game, lines }) {
    return (
      <ul>
        {lines.map((line) => (
          <Line key={keyOf(line)} game={game} line={line} />
        ))}
      </ul>
    );
  };

const looks: Partial<Record<LineKind, FunctionComponent<RunProps>>> = {
  tab: Tabs,
  option: Options,
  heading: ({ lines }) => <h3>{lines.at(-1)?.label}</h3>,
  note: ({ lines }) => <p class="hint">{lines.map(({ value }) => value).join(" ")}</p>,
  limit: Limit,
  figure: Figures,
  series: Chart,
  fact: listOf(Fact),
  setting: listOf(Setting),
  item: listOf(Item),
  flow: listOf(Item),
  premises: Founding,
  stage: Diagram,
};

interface Run {
  /** It outlasts runs that come and go before it. */
  key: string;
  kind: LineKind;
  lines: PageLineRow[];
}

function runsOf(lines: readonly PageLineRow[], page: string): Run[] {
  const runs: Run[] = [];
  let heading = "";
  for (const line of lines) {
    const last = runs.at(-1);
    if (line.kind === "heading") heading = line.label;
    const key = ["tab", "option"].includes(line.kind)
      ? line.kind
      : `${page} ${heading} ${line.kind}`;
    if (last?.key === key || line.kind === "cause") last?.lines.push(line);
    else runs.push({ key, kind: line.kind, lines: [line] });
  }
  return runs;
}

function NoFirm({ game }: { game: Game }): VNode {
  return (
    <Frame game={game} name="Business" title="Your company">
      <div class="banner">
        <Icon name="work" />
        <p>You have no company. Anyone who may build can found one, with a starting stake.</p>
        <button type="button" class="primary" onClick={() => game.address.open(MARKET_ADDRESS)}>
          See what the town lacks
        </button>
      </div>
    </Frame>
  );
}

export function BusinessPanel({ game }: { game: Game }): VNode | null {
  const { session } = game;
  const asked = pageAt(useWatch(game.address));
  const [own] = useRows(session.replica.own_firm);
  const [title, ...lines] = useRows(session.replica.page_line);
  useWatch(session.me);
  const isOwn = asked.page === "company" && asked.id === 0;
  const id = isOwn ? (own?.company ?? 0) : asked.id;
  useEffect(() => session.openPage({ page: asked.page, id }), [session, asked.page, id]);
  useEffect(() => () => session.openPage(NO_PAGE), [session]);
  if (isOwn && !id) return <NoFirm game={game} />;
  if (!title) return null;

  const actions = (
    <>
      {title.at.length > 0 && (
        <IconButton icon="locate" label="Show on map" onClick={() => showPlaces(game, title.at)} />
      )}
      {title.subject !== "none" && (
        <IconButton
          icon="book"
          label="Its card and its story"
          onClick={() => game.inspect({ subject: title.subject, id: title.subject_id })}
        />
      )}
      <IconButton
        icon="link"
        label="Copy link"
        onClick={() => void copy(game, linkTo(targetOf(title) ?? MARKET_ADDRESS))}
      />
    </>
  );
  return (
    <Frame
      key={`${title.label} ${title.subject_id}`}
      game={game}
      name="Business"
      kicker={[title.label, title.detail].filter(Boolean).join(", ")}
      title={title.value}
      actions={actions}
    >
      <div class="business" data-page={title.page}>
        {runsOf(lines, `${title.page} ${title.page_id}`).map(({ key, kind, lines: run }) => {
          const Look = looks[kind];
          return Look && <Look key={key} game={game} lines={run} />;
        })}
      </div>
    </Frame>
  );
}
