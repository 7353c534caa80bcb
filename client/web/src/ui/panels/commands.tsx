// Every command that the player's role allows, each with a form made from its declaration.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { commandHelp } from "../../generated/protocol";
import { CommandForm } from "../command_form";
import type { PanelProps } from "../frame";
import { useMayRun } from "../watch";
import { choiceName } from "../words";

export function CommandsPanel({ game, rest }: PanelProps): VNode {
  const [sought, setSought] = useState("");
  const mayRun = useMayRun(game.session);
  const allowed = Object.entries(commandHelp).filter(([name]) => mayRun(name));
  const chosen = Object.entries(commandHelp).find(([name]) => name === rest);
  if (chosen) {
    return (
      <div class="stack">
        <h3>{choiceName(rest)}</h3>
        <p>{chosen[1].help}</p>
        <CommandForm
          game={game}
          start={{ name: rest, args: {} }}
          onDone={() => game.address.open("/commands")}
        />
      </div>
    );
  }
  const found = allowed.filter(([name, { help }]) =>
    `${choiceName(name)} ${help}`.toLowerCase().includes(sought.trim().toLowerCase()),
  );
  return (
    <div class="stack">
      <input
        type="search"
        aria-label="Find a command"
        placeholder="Find a command"
        onInput={(event) => setSought(event.currentTarget.value)}
      />
      {found.map(([name, { help }]) => (
        <button
          key={name}
          type="button"
          class="entry"
          onClick={() => game.address.open(`/commands/${name}`)}
        >
          {choiceName(name)} <small>{help}</small>
        </button>
      ))}
      {found.length === 0 && <p class="hint">No command matches.</p>}
    </div>
  );
}
