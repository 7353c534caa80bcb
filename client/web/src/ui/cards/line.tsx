import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../../game";
import { type CardRow, commandParameters } from "../../generated/protocol";
import { parseCommandLine } from "../../net/command_line";
import { CommandForm } from "../command_form";
import { CardLink } from "../controls";
import { IconButton } from "../icon";
import { useMayRun } from "../watch";
import { sentence } from "../words";
import { Face } from "./face";

export const LEVEL_MAX = 255;

/** A line's value, as a link if it leads to a card. */
export function Value({ game, line }: { game: Game; line: CardRow }): VNode {
  const { value, subject, subject_id: id } = line;
  if (subject === "none") return <bdi>{value}</bdi>;
  return (
    <CardLink game={game} to={{ subject, id }}>
      <bdi>{value}</bdi>
    </CardLink>
  );
}

/** A figure's years as a line, from its least to its greatest. */
function Course({ course }: { course: string }): VNode {
  const values = course.split(" ").map(Number);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const points = values.map(
    (value, x) => `${x},${high > low ? (high - value) / (high - low) : 0.5}`,
  );
  return (
    <svg
      class="course"
      viewBox={`0 0 ${values.length - 1} 1`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <polyline points={points.join(" ")} />
    </svg>
  );
}

function Line({ game, line }: { game: Game; line: CardRow }): VNode {
  const [editing, setEditing] = useState(false);
  const mayRun = useMayRun(game.session);
  const typed = parseCommandLine(line.command);
  const change = typed && mayRun(typed.name) ? typed : undefined;
  const { label, level, face, course } = line;
  return (
    <div class="line">
      <bdi class="label">{sentence(label)}</bdi>
      <span class="value">
        {face && <Face face={face} />}
        {level > 0 && <progress max={LEVEL_MAX} value={level} aria-label={label} />}
        {course && <Course course={course} />}
        <Value game={game} line={line} />
        {change && (
          <IconButton
            icon={editing ? "close" : "edit"}
            label={`Change ${label.toLowerCase()}`}
            onClick={() => setEditing(!editing)}
          />
        )}
      </span>
      {change && editing && (
        <CommandForm
          bound={(commandParameters[change.name]?.[0]?.name ?? "") in change.args}
          game={game}
          start={change}
          onDone={() => setEditing(false)}
        />
      )}
    </div>
  );
}

export function Lines({ game, lines }: { game: Game; lines: readonly CardRow[] }): VNode {
  // A form that is open must outlast changes to its own line and to those above it.
  const keyOf = ({ id, label, command }: CardRow): string =>
    command ? `${label} ${command.split(" ", 2).join()}` : String(id);
  return (
    <>
      {lines.map((line) => (
        <Line key={keyOf(line)} game={game} line={line} />
      ))}
    </>
  );
}
