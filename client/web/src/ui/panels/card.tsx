import type { FunctionComponent, VNode } from "preact";
import { useState } from "preact/hooks";
import { addressOf, linkTo } from "../../address";
import type { Game } from "../../game";
import type { CardRow, Subject } from "../../generated/protocol";
import { parseCommandLine } from "../../net/command_line";
import { NOTHING } from "../../net/session";
import { CommandForm } from "../command_form";
import { IconButton } from "../icon";
import { useRows, useWatch } from "../watch";
import { sentence } from "../words";
import { Frame } from "./frame";
import { JunctionEditor } from "./junction";

const LEVEL_MAX = 255;
const FOLLOWING_M_PER_PX = 0.2;

export interface CardPartProps {
  game: Game;
  id: number;
  lines: readonly CardRow[];
}

/** What a kind of card shows above its lines, and the commands whose lines that replaces. */
const parts: Partial<
  Record<Subject, { Part: FunctionComponent<CardPartProps>; replaces?: string }>
> = {
  node: { Part: JunctionEditor, replaces: "set_junction" },
};

export function toggleFollowing({ camera, session }: Game): void {
  const starting = !camera.following.value && session.inspected.value !== NOTHING;
  if (starting) camera.fly({ mPerPx: Math.min(camera.value.mPerPx, FOLLOWING_M_PER_PX) });
  camera.following.set(starting);
}

async function copyLink(game: Game): Promise<void> {
  const link = linkTo(game.address.value);
  try {
    await navigator.clipboard.writeText(link);
    game.notice.set({ ok: true, error: "", summary: "Link copied" });
  } catch {
    // There is no clipboard over plain HTTP from another machine.
    game.notice.set({ ok: false, error: "Copy the link from the address bar.", summary: "" });
  }
}

function Line({ game, line }: { game: Game; line: CardRow }): VNode {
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
          <a
            href={`#${addressOf({ subject, id })}`}
            onClick={(event) => {
              if (event.ctrlKey || event.metaKey || event.shiftKey) return;
              event.preventDefault();
              game.inspect({ subject, id });
            }}
          >
            <bdi>{value}</bdi>
          </a>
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
        <CommandForm bound game={game} start={change} onDone={() => setEditing(false)} />
      )}
    </div>
  );
}

export function CardPanel({ game }: { game: Game }): VNode | null {
  const { session, camera } = game;
  const { subject, id } = useWatch(session.inspected);
  const following = useWatch(camera.following);
  const [title, ...lines] = useRows(session.replica.card);
  if (!title) return null;

  const [at] = title.at;
  const part = parts[subject];
  const moves = subject === "person" || subject === "vehicle";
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
      <IconButton icon="link" label="Copy link" onClick={() => void copyLink(game)} />
    </>
  );
  return (
    <Frame game={game} name="Card" kicker={title.label} title={title.value} actions={actions}>
      {part && <part.Part game={game} id={id} lines={lines} />}
      {lines
        .filter(({ command }) => !part?.replaces || !command.startsWith(`${part.replaces} `))
        .map((line) => (
          <Line key={line.command || line.id} game={game} line={line} />
        ))}
    </Frame>
  );
}
