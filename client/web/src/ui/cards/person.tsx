// The parts of a person's card.
import type { VNode } from "preact";
import { sentence } from "../words";
import { Face } from "./face";
import { Ledger } from "./ledger";
import { LEVEL_MAX, Lines, Value } from "./line";
import type { CardPartProps } from "./part";

export function Portrait({ title, lines }: CardPartProps): VNode | null {
  const valueOf = (wanted: string): string =>
    lines.find(({ label }) => label === wanted)?.value ?? "";
  if (!title.face) return null;
  return (
    <div class="portrait">
      <Face face={title.face} />
      <div>
        <b>{valueOf("Now")}</b>
        <p>Aged {valueOf("Age")}</p>
        <small>{sentence(valueOf("Looks"))}</small>
      </div>
    </div>
  );
}

export function Feelings({ game, lines }: CardPartProps): VNode {
  return (
    <>
      <Lines game={game} lines={lines.slice(0, 1)} />
      <Ledger lines={lines.slice(1)} />
    </>
  );
}

export function Skills({ lines }: CardPartProps): VNode {
  return (
    <div class="skills">
      {lines.map(({ label, value, level }) => (
        <div key={label}>
          <bdi>{sentence(label)}</bdi>
          <small>{value}</small>
          <progress max={LEVEL_MAX} value={level} aria-label={label} />
        </div>
      ))}
    </div>
  );
}

export function Biography({ game, lines }: CardPartProps): VNode {
  return (
    <ol class="biography">
      {lines.map((line) => (
        <li key={line.id}>
          <small>{line.label}</small>
          <span>
            <Value game={game} line={line} />
          </span>
        </li>
      ))}
    </ol>
  );
}
