// The server writes the account as text; server/view/away/away.h gives its form.
import type { VNode } from "preact";
import type { IconName } from "../../base/icons";
import { order } from "../../net/session";
import type { PanelProps } from "../frame";
import { Icon } from "../icon";
import { useAnswer } from "../watch";
import { sentence } from "../words";

export const AWAY_ADDRESS = "/away";

const ENTRY = /^ {2}(.*) \((\w+) (\d+)\)$/;

const icons: Partial<Record<string, IconName>> = {
  petition: "petition",
  district: "flag",
  company: "work",
  person: "person",
  building: "building",
  school: "school",
  good: "basket",
  offer: "coins",
  motion: "players",
};

interface Section {
  heading: string;
  entries: { text: string; subject: string; address: string }[];
}

function sectionsOf(lines: string[]): Section[] {
  const sections: Section[] = [];
  for (const line of lines) {
    const [, text, subject = "", id] = ENTRY.exec(line) ?? [];
    if (text) sections.at(-1)?.entries.push({ text, subject, address: `/${subject}/${id}` });
    else if (line) sections.push({ heading: line, entries: [] });
  }
  return sections;
}

export function AwayPanel({ game }: PanelProps): VNode | null {
  const answer = useAnswer(game.session, order("away", {}));
  if (!answer) return null;
  if (!answer.ok) return <p class="hint">{sentence(answer.error)}</p>;
  const [since, ...lines] = answer.summary.split("\n");
  return (
    <div class="stack">
      <p class="hint">{since}</p>
      {sectionsOf(lines).map(({ heading, entries }, place) => (
        <section key={heading} aria-label={heading}>
          <h3>{heading}</h3>
          <ul class="rows">
            {entries.map(({ text, subject, address }) => (
              <li key={text}>
                <button type="button" class="row" onClick={() => game.goTo(address)}>
                  {place === 0 ? (
                    <span class="emblem urgent">
                      <Icon name={icons[subject] ?? "warning"} />
                    </span>
                  ) : (
                    <Icon name={icons[subject] ?? "book"} />
                  )}
                  <bdi>{text}</bdi>
                </button>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}
