// The server writes a page of the chronicle as text; server/view/chronicle_page.h gives its form.
import type { ComponentChild, VNode } from "preact";
import { linkTo } from "../../address";
import type { Game } from "../../game";
import { order } from "../../net/session";
import type { PanelProps } from "../frame";
import { Icon } from "../icon";
import { fieldsOf, useAnswer, useRows } from "../watch";
import { sentence } from "../words";

export const CHRONICLE_ADDRESS = "/chronicle";

const LINK = /^ {4}(.*) \((\w+) (\d+)\)$/;
const TURN = /^(Earlier|Later) \[chronicle before=(\d+)\]$/;

interface Entry {
  text: string;
  /** In the order of their names in the text. */
  links: { name: string; address: string }[];
}

interface Day {
  heading: string;
  entries: Entry[];
}

function daysOf(page: string): Day[] {
  const days: Day[] = [];
  for (const line of page.split("\n")) {
    const entries = days.at(-1)?.entries;
    const [, name, subject, id] = LINK.exec(line) ?? [];
    if (name) entries?.at(-1)?.links.push({ name, address: `/${subject}/${id}` });
    else if (line.startsWith("  ")) entries?.push({ text: line.trim(), links: [] });
    else if (line.startsWith("Day ")) days.push({ heading: line, entries: [] });
  }
  return days;
}

function Sentences({ game, entry }: { game: Game; entry: Entry }): VNode {
  const parts: ComponentChild[] = [];
  let rest = entry.text;
  for (const { name, address } of entry.links) {
    const at = rest.indexOf(name);
    if (at < 0) continue;
    const follow = (event: Event): void => {
      event.preventDefault();
      game.goTo(address);
    };
    parts.push(
      rest.slice(0, at),
      <a href={linkTo(address)} onClick={follow}>
        <bdi>{name}</bdi>
      </a>,
    );
    rest = rest.slice(at + name.length);
  }
  return <p>{[...parts, rest]}</p>;
}

/** An earlier page has an address of its own, so Back returns to it from a card. */
export function ChroniclePanel({ game, rest }: PanelProps): VNode | null {
  const before = /^\d{1,9}$/.test(rest) ? Number(rest) : 0;
  const [town] = useRows(game.session.replica.town);
  const answer = useAnswer(game.session, order("chronicle", { before }), before || town?.day);
  if (!answer) return null;
  if (!answer.ok) return <p class="hint">{sentence(answer.error)}</p>;
  const days = daysOf(answer.summary);
  return (
    <div class="chronicle">
      {days.length === 0 && <p class="hint">{answer.summary.split("\n")[0]}</p>}
      {days.map(({ heading, entries }) => (
        <section key={heading}>
          <h3>{heading}</h3>
          {entries.map((entry) => (
            <Sentences key={entry.text} game={game} entry={entry} />
          ))}
        </section>
      ))}
      <div class="actions">
        {fieldsOf(answer, TURN).map(([way, day]) => (
          <button
            key={way}
            type="button"
            onClick={() => game.address.open(CHRONICLE_ADDRESS + (day === "0" ? "" : `/${day}`))}
          >
            <Icon name={way === "Earlier" ? "back" : "next"} /> {way}
          </button>
        ))}
      </div>
    </div>
  );
}
