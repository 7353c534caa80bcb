import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../../game";
import { type CardRow, commandParameters } from "../../generated/protocol";
import { lensOfMeasure } from "../../map/lenses";
import { parseCommandLine } from "../../net/command_line";
import { CommandForm } from "../command_form";
import { CardLink } from "../controls";
import { Icon, IconButton } from "../icon";
import { useMayRun, useWatch } from "../watch";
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

const HOUR_MARKS = [0, 6, 12, 18];

/** A column for each hour of the day. */
function Hours({ line }: { line: CardRow }): VNode {
  const values = line.course.split(" ").map(Number);
  const peak = Math.max(1, ...values);
  return (
    <figure
      class="hours"
      role="img"
      aria-label={`${line.label}, by the hour: ${values.join(", ")}`}
    >
      {values.map((value, hour) => (
        <span key={hour} title={`${String(hour).padStart(2, "0")}:00, ${value}`}>
          <i style={{ height: `${(100 * value) / peak}%` }} />
          {HOUR_MARKS.includes(hour) && <small>{hour}</small>}
        </span>
      ))}
    </figure>
  );
}

/** A value that colours the map by its line's measure, or makes it plain again. */
function LensSwitch({ game, line }: { game: Game; line: CardRow }): VNode {
  const shown = useWatch(game.lens)?.measure === line.measure;
  const toggle = (): void =>
    game.lens.set(shown ? undefined : lensOfMeasure(game.session.replica, line.measure));
  return (
    <button
      type="button"
      class="lens-switch"
      title="Colour the map by this"
      aria-pressed={shown}
      onClick={toggle}
    >
      <bdi>{line.value}</bdi>
      <Icon name="layers" />
    </button>
  );
}

function Line({ game, line }: { game: Game; line: CardRow }): VNode {
  const [editing, setEditing] = useState(false);
  const mayRun = useMayRun(game.session);
  const typed = parseCommandLine(line.command);
  const change = typed && mayRun(typed.name) ? typed : undefined;
  const { label, level, face, course } = line;
  const hourly = line.part === "hours";
  return (
    <div class="line">
      <bdi class="label">{sentence(label)}</bdi>
      <span class="value">
        {face && <Face face={face} />}
        {level > 0 && <progress max={LEVEL_MAX} value={level} aria-label={label} />}
        {course && !hourly && <Course course={course} />}
        {line.measure ? <LensSwitch game={game} line={line} /> : <Value game={game} line={line} />}
        {change && (
          <IconButton
            icon={editing ? "close" : "edit"}
            label={`Change ${label.toLowerCase()}`}
            onClick={() => setEditing(!editing)}
          />
        )}
      </span>
      {hourly && <Hours line={line} />}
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
