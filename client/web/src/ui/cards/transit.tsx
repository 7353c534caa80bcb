// From a line's card to the tool that changes its stops.
import type { VNode } from "preact";
import { useMayRun } from "../watch";
import type { CardPartProps } from "./part";

export function StopEditor({ game, id }: CardPartProps): VNode | null {
  const mayEdit = useMayRun(game.session)("add_stop");
  if (!mayEdit || !game.session.replica.bus_line.find(id)) return null;
  const begin = (): void => {
    game.choose(game.tools.bus);
    game.tools.bus.editing.set({ line: id, edit: "add" });
  };
  return (
    <button type="button" class="plain part" onClick={begin}>
      Add, move or remove stops
    </button>
  );
}
