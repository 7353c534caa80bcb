// The chains of causes on a card.
import { memoLast } from "./base/memo";
import type { CardRow, Point } from "./generated/protocol";
import { NOTHING, type Thing } from "./net/session";

export interface Step {
  text: string;
  /** The card that it leads to, or `NOTHING`. */
  thing: Thing;
  at: Point | undefined;
}

export interface Chain {
  /** The trouble, and then each cause behind the one before. */
  steps: Step[];
  /** The step that the player has gone to. */
  current?: number;
}

export const chainsOf = memoLast((lines: readonly CardRow[], owner: Thing): Chain[] => {
  const chains: Chain[] = [];
  for (const { part, value: text, subject, subject_id: id, at } of lines) {
    const thing = subject === "none" ? NOTHING : { subject, id };
    if (part === "cause") chains.at(-1)?.steps.push({ text, thing, at: at[0] });
    if (part !== "trouble") continue;
    // A petition's own place is that of its cause.
    const place = at[0] ?? (owner.subject === "petition" ? undefined : lines[0]?.at[0]);
    chains.push({ steps: [{ text, thing: thing === NOTHING ? owner : thing, at: place }] });
  }
  return chains;
});

export const placesOf = ({ steps }: Chain): Point[] => steps.flatMap(({ at }) => (at ? [at] : []));
