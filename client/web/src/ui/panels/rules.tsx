// The town's rules, for the host to search and change.
import { Fragment, type VNode } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../../game";
import { order } from "../../net/session";
import { CommandForm } from "../command_form";
import { fieldsOf, useAnswer, useWatch } from "../watch";

const RULE = /^(\S+) = (.*?)(?: # (.*))? \[set_rule /;

export function Rules({ game }: { game: Game }): VNode {
  const [sought, setSought] = useState("");
  const [chosen, setChosen] = useState("");
  const answer = useAnswer(game.session, order("rules", {}), useWatch(game.notice));
  const found = fieldsOf(answer, RULE).filter((fields) =>
    fields.join(" ").toLowerCase().includes(sought.trim().toLowerCase()),
  );
  return (
    <>
      <input
        type="search"
        aria-label="Find a rule"
        placeholder="Find a rule, such as port or tax"
        onInput={(event) => setSought(event.currentTarget.value)}
      />
      {found.map(([rule = "", value = "", meaning]) => (
        <Fragment key={rule}>
          <button
            type="button"
            class="entry"
            aria-expanded={rule === chosen}
            onClick={() => setChosen(rule === chosen ? "" : rule)}
          >
            {rule} = {value} <small>{meaning}</small>
          </button>
          {rule === chosen && (
            <CommandForm
              bound
              game={game}
              start={order("set_rule", { rule, value })}
              verb="Change the rule"
              onDone={() => setChosen("")}
            />
          )}
        </Fragment>
      ))}
      {answer && found.length === 0 && <p class="hint">No rule matches.</p>}
    </>
  );
}
