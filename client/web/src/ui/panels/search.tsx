import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { IconName } from "../../base/icons";
import { limitsOf } from "../../net/limits";
import { order } from "../../net/session";
import type { PanelProps } from "../frame";
import { Icon } from "../icon";
import { fieldsOf, useAnswer } from "../watch";
import { sentence } from "../words";

const TYPING_MS = 150;
const FOUND = /^(\w+) (\d+)\t(.*)\t(.*)$/;
const icons: Record<string, IconName> = {
  person: "players",
  company: "work",
  link: "road",
  district: "flag",
  bus_line: "bus",
  stop: "bus",
};

/** Kept, so that Back returns to the same list. */
let lastSought = "";

const addressFound = ([subject, id]: string[]): string => `/${subject}/${id}`;

export function SearchPanel({ game }: PanelProps): VNode {
  const [typed, setTyped] = useState(lastSought);
  const [text, setText] = useState(lastSought);
  useEffect(() => {
    lastSought = typed.trim();
    const timer = setTimeout(() => setText(typed.trim()), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const answer = useAnswer(game.session, text ? order("find", { text }) : undefined);
  const submit = (): void => {
    void game.session.command(order("find", { text: typed.trim() })).then((outcome) => {
      const [first] = fieldsOf(outcome, FOUND);
      if (first) game.goTo(addressFound(first));
    });
  };
  return (
    <form class="stack" role="search" onSubmit={submit}>
      <input
        type="search"
        required
        dir="auto"
        {...limitsOf("find", "text")}
        aria-label="Name to find"
        placeholder="A person, company, street or district"
        value={typed}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      {answer?.ok === false && <p class="hint">{sentence(answer.error)}</p>}
      <div>
        {fieldsOf(answer, FOUND).map((found) => (
          <button
            key={found.join()}
            type="button"
            class="row"
            onClick={() => game.goTo(addressFound(found))}
          >
            <Icon name={icons[found[0] ?? ""] ?? "building"} />
            <span>
              <bdi>{found[2]}</bdi>
              <small>{sentence(found[3] ?? "")}</small>
            </span>
          </button>
        ))}
      </div>
    </form>
  );
}
