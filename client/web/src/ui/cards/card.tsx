// The server words a card's lines. Here they are put in sections, and some get a look of their own.
import { Fragment, type FunctionComponent, type VNode } from "preact";
import { linkTo } from "../../address";
import type { Game } from "../../game";
import type { CardRow, Subject } from "../../generated/protocol";
import { NOTHING } from "../../net/session";
import { chainsOf } from "../../why";
import { copy } from "../controls";
import { Frame } from "../frame";
import { IconButton } from "../icon";
import { useRows, useWatch } from "../watch";
import { ChainPageLink, CompanyPageLink } from "./business";
import { Budget, DistrictHead, Goals } from "./district";
import { FamilyTree } from "./family";
import { JunctionEditor } from "./junction";
import { Ledger } from "./ledger";
import { Lines } from "./line";
import type { CardPartProps } from "./part";
import { Biography, Feelings, Portrait, Skills } from "./person";
import { PetitionRemedy } from "./remedy";
import { StopEditor } from "./transit";
import { WhyChain } from "./why";

const FOLLOWING_M_PER_PX = 0.2;

/** Where the inspector has a subject, if not under its own name. */
const TABLES: Partial<Record<Subject, string>> = { town: "world", bus_line: "line" };

type Part = FunctionComponent<CardPartProps>;

interface Design {
  /** Above the chains of causes, and below them. */
  Top?: Part;
  Middle?: Part;
  /** The lines that those two stand for. */
  replaces?: (line: CardRow) => boolean;
  /** By their headings. */
  sections?: Record<string, Part>;
}

const designs: Partial<Record<Subject, Design>> = {
  node: { Top: JunctionEditor, replaces: ({ command }) => command.startsWith("set_junction ") },
  person: {
    Top: Portrait,
    replaces: ({ label }) => ["Age", "Looks", "Now"].includes(label),
    sections: {
      Feelings,
      "Diary, yesterday": Biography,
      "Diary, today": Biography,
      Family: FamilyTree,
      Skills,
      Life: Biography,
    },
  },
  company: { Middle: CompanyPageLink, sections: { Story: Biography } },
  bus_line: { Middle: StopEditor },
  good: { Middle: ChainPageLink },
  district: {
    Top: DistrictHead,
    replaces: ({ label }) => ["Treasury", "Stores", "Owing"].includes(label),
    sections: { Budget, Yesterday: Ledger, Season: Goals },
  },
  petition: {
    Middle: PetitionRemedy,
    replaces: ({ label }) => ["Remedy", "Advice"].includes(label),
  },
};

export interface Section {
  heading: string;
  lines: CardRow[];
}

/** The first has no heading. */
export function sectionsOf(card: readonly CardRow[]): Section[] {
  const sections: Section[] = [{ heading: "", lines: [] }];
  for (const line of card.slice(1)) {
    if (["trouble", "cause", "way"].includes(line.part) || line.label === "Id") continue;
    if (line.value) sections.at(-1)?.lines.push(line);
    else sections.push({ heading: line.label, lines: [] });
  }
  return sections;
}

export function toggleFollowing({ camera, session }: Game): void {
  const starting = !camera.following.value && session.inspected.value !== NOTHING;
  if (starting) camera.fly({ mPerPx: Math.min(camera.value.mPerPx, FOLLOWING_M_PER_PX) });
  camera.following.set(starting);
}

export function CardPanel({ game }: { game: Game }): VNode | null {
  const { session, camera } = game;
  const thing = useWatch(session.inspected);
  const following = useWatch(camera.following);
  const trail = useWatch(game.trail);
  const card = useRows(session.replica.card);
  const [title] = card;
  if (!title) return null;

  const { subject, id } = thing;
  const [at] = title.at;
  const { Top, Middle, replaces, sections: parts } = designs[subject] ?? {};
  const [first, ...sections] = sectionsOf(card);
  const props = { game, id, title, lines: first?.lines ?? [] };
  const moves = subject === "person" || subject === "vehicle" || subject === "train";
  const actions = (
    <>
      {at && moves && (
        <IconButton
          icon="follow"
          label="Follow"
          pressed={following}
          onClick={() => toggleFollowing(game)}
        />
      )}
      {at && !moves && (
        <IconButton icon="locate" label="Show on map" onClick={() => camera.fly({ centre: at })} />
      )}
      <IconButton
        icon="link"
        label="Copy link"
        onClick={() => void copy(game, linkTo(game.address.value))}
      />
    </>
  );
  return (
    <Frame game={game} name="Card" kicker={title.label} title={title.value} actions={actions}>
      {Top && <Top {...props} />}
      {chainsOf(card, thing).map((chain, i) => (
        <WhyChain key={i} game={game} chain={chain} folded={!!trail} />
      ))}
      {Middle && <Middle {...props} />}
      <Lines game={game} lines={props.lines.filter((line) => !replaces?.(line))} />
      {sections.map(({ heading, lines }) => {
        const Part = parts?.[heading] ?? Lines;
        return (
          <Fragment key={heading}>
            <h3>{heading}</h3>
            <Part {...props} lines={lines} />
          </Fragment>
        );
      })}
      {card.some(({ label }) => label === "Id") && (
        <a
          class="inspector"
          href={`entity?eid=${TABLES[subject] ?? subject}:${id}`}
          target="_blank"
        >
          Open in the inspector
        </a>
      )}
    </Frame>
  );
}
