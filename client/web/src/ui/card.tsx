import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../game";
import type { CardRow } from "../generated/protocol";
import { parseCommandLine } from "../net/command_line";
import { NOTHING, type Thing } from "../net/session";
import { CommandForm } from "./command_form";
import { IconButton } from "./icon";
import { useRows, useWatch } from "./watch";
import { sentence } from "./words";

const LEVEL_MAX = 255;

interface LineProps {
  game: Game;
  line: CardRow;
  onFollow: (thing: Thing) => void;
}

function Line({ game, line, onFollow }: LineProps): VNode {
  const [editing, setEditing] = useState(false);
  const change = parseCommandLine(line.command);
  const { label, value, level, subject, subject_id: id } = line;
  if (!value) return <h3>{label}</h3>;
  return (
    <div class="line">
      <bdi class="label">{sentence(label)}</bdi>
      <span class="value">
        {level > 0 && <progress max={LEVEL_MAX} value={level} aria-label={label} />}
        {subject === "none" ? (
          <bdi>{value}</bdi>
        ) : (
          <button type="button" class="link" onClick={() => onFollow({ subject, id })}>
            <bdi>{value}</bdi>
          </button>
        )}
        {change && (
          <IconButton
            icon={editing ? "close" : "edit"}
            label={`Change ${label.toLowerCase()}`}
            onClick={() => setEditing(!editing)}
          />
        )}
      </span>
      {change && editing && (
        <CommandForm game={game} start={change} onDone={() => setEditing(false)} />
      )}
    </div>
  );
}

export function CardPanel({ game }: { game: Game }): VNode | null {
  const { session, camera } = game;
  const thing = useWatch(session.inspected);
  const [title, ...lines] = useRows(session.replica.card);
  // The cards reached by links, ending with the open one. A click on the map leaves the trail.
  const [lastTrail, setTrail] = useState<Thing[]>([]);
  if (thing === NOTHING || !title) return null;

  const trail = lastTrail.at(-1) === thing ? lastTrail : [thing];
  const walk = (next: Thing[]): void => {
    setTrail(next);
    session.inspect(next.at(-1) ?? NOTHING);
  };
  const [at] = title.at;
  return (
    <section class="panel card" aria-label="Card">
      <header>
        {trail.length > 1 && (
          <IconButton icon="back" label="Back" onClick={() => walk(trail.slice(0, -1))} />
        )}
        <hgroup>
          <p>{title.label}</p>
          <h2>
            <bdi>{title.value}</bdi>
          </h2>
        </hgroup>
        {at && <IconButton icon="locate" label="Show on map" onClick={() => camera.moveTo(at)} />}
        <IconButton icon="close" label="Close" onClick={() => walk([])} />
      </header>
      <div class="lines" key={`${thing.subject} ${thing.id}`}>
        {lines.map((line) => (
          <Line
            key={line.command || line.id}
            game={game}
            line={line}
            onFollow={(next) => walk([...trail, next])}
          />
        ))}
      </div>
    </section>
  );
}
