// A link that the server shows only once.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../../game";
import type { Order } from "../../net/session";
import { copy } from "../controls";

/** The latest link, or empty, and a function that sends the order for one. */
export function useNewLink(game: Game): [string, (wanted: Order) => void] {
  const [link, setLink] = useState("");
  const make = (wanted: Order): void =>
    void game.session.command(wanted).then((outcome) => {
      game.notice.set(outcome.ok ? undefined : outcome);
      setLink(outcome.summary);
    });
  return [link, make];
}

export function NewLink({ game, link }: { game: Game; link: string }): VNode {
  return (
    <>
      <div class="split">
        <input
          readOnly
          aria-label="The new link"
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button type="button" class="plain" onClick={() => void copy(game, link)}>
          Copy
        </button>
      </div>
      <small>It is shown only this once. Treat it like a password.</small>
    </>
  );
}
