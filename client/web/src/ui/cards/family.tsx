// Up to four generations as a tree. Across, places are shares of its width.
import type { VNode } from "preact";
import type { Game } from "../../game";
import type { CardRow } from "../../generated/protocol";
import { CardLink } from "../controls";
import { Face } from "./face";
import { Lines } from "./line";
import type { CardPartProps } from "./part";

const ROW_PX = 86;
const COLUMN_PX = 60;
/** From the top of a row to the middle of its faces. */
const FACE_PX = 21;

interface Member {
  line: CardRow;
  x: number;
  row: number;
}

function Relative({ game, member: { line, x, row } }: { game: Game; member: Member }): VNode {
  const { face, value, label, subject, subject_id: id } = line;
  const style = { left: `${x}%`, top: `${row * ROW_PX}px` };
  const [name = "", fate] = value.split(/, (?=(?:died|left) at \d+$)/);
  const picture = (
    <>
      {face ? <Face face={face} /> : <span class="face" />}
      <bdi title={`${label}: ${value}`}>{name.split(" ")[0]}</bdi>
      <small>{fate ?? label.replace(/^.*'s /, "Grand")}</small>
    </>
  );
  if (subject === "none")
    return (
      <div class={face ? "relative self" : "relative"} style={style}>
        {picture}
      </div>
    );
  return (
    <CardLink class="relative" style={style} game={game} to={{ subject, id }}>
      {picture}
    </CardLink>
  );
}

/** Joins a couple, or a lone parent, and hangs their children from between them. */
function branches(parents: Member[], children: Member[]): string {
  const [one, other = one] = parents;
  if (!one || !other) return "";
  const [y, middle] = [one.row * ROW_PX + FACE_PX, (one.x + other.x) / 2];
  const below = (one.row + 1) * ROW_PX;
  const drops = children.map(
    ({ x }) => `M${middle} ${one === other ? below - 14 : y}V${below - 7}H${x}V${below}`,
  );
  return `M${one.x} ${y}H${other.x}${drops.join("")}`;
}

export function FamilyTree({ game, title, lines }: CardPartProps): VNode {
  const called = (...labels: string[]): CardRow[] =>
    lines.filter(({ label }) => labels.includes(label));
  const self = { ...title, label: "" };
  const generations = [
    called("Mother's mother", "Mother's father", "Father's mother", "Father's father"),
    called("Mother", "Father"),
    [...called("Sister", "Brother"), self, ...called("Partner")],
    called("Daughter", "Son"),
  ].filter((generation) => generation.length > 0);
  const members = generations.flatMap((generation, row) =>
    generation.map((line, i): Member => ({ line, row, x: (100 * (i + 0.5)) / generation.length })),
  );
  const placed = (...labels: string[]): Member[] =>
    members.filter(({ line }) => labels.includes(line.label));
  const path = [
    branches(placed("Mother's mother", "Mother's father"), placed("Mother")),
    branches(placed("Father's mother", "Father's father"), placed("Father")),
    branches(placed("Mother", "Father"), placed("Sister", "Brother", "")),
    branches(placed("", "Partner"), placed("Daughter", "Son")),
  ].join("");
  const heightPx = generations.length * ROW_PX - 10;
  const widthPx = Math.max(...generations.map(({ length }) => length)) * COLUMN_PX;
  return (
    <>
      {members.length > 1 && (
        <div class="tree" role="group" aria-label="Family tree">
          <div style={{ height: `${heightPx}px`, minWidth: `${widthPx}px` }}>
            <svg
              class="branches"
              viewBox={`0 0 100 ${heightPx}`}
              preserveAspectRatio="none"
              aria-hidden="true"
            >
              <path d={path} />
            </svg>
            {members.map((member) => (
              <Relative key={member.line.id} game={game} member={member} />
            ))}
          </div>
        </div>
      )}
      <Lines game={game} lines={called("Lives with")} />
    </>
  );
}
