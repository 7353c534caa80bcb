import type { Game } from "../../game";
import type { CardRow } from "../../generated/protocol";

export interface CardPartProps {
  game: Game;
  /** The card's subject, and its first line. */
  id: number;
  title: CardRow;
  /** Those of the section; for a part at the top, those before the first heading. */
  lines: readonly CardRow[];
}
