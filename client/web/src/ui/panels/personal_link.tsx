// Links that open one player's name: their own, and the host's for one who has lost theirs.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../../game";
import { order } from "../../net/session";
import { useWatch } from "../watch";
import { NewLink, useNewLink } from "./new_link";

export const PERSONAL_LINK_ADDRESS = "/players/me/link";

/** Without a name, it is for the player themselves. */
export function MakePersonalLink({ game, name }: { game: Game; name?: string }): VNode {
  const [link, make] = useNewLink(game);
  const [replace, setReplace] = useState(false);
  if (link) return <NewLink game={game} link={link} />;
  const wanted = name ? order("link_for", { name, replace }) : order("personal_link", { replace });
  return (
    <>
      <div class="actions">
        <button type="button" class={name ? "plain" : "primary"} onClick={() => make(wanted)}>
          {name ? "Make their personal link" : "Make my link"}
        </button>
      </div>
      <label class="switch">
        <input type="checkbox" checked={replace} onChange={() => setReplace(!replace)} />
        Revoke {name ? "their" : "my"} earlier ones
      </label>
    </>
  );
}

export function PersonalLinkPage({ game }: { game: Game }): VNode {
  const me = useWatch(game.session.me);
  return (
    <div class="stack">
      <h2>Your personal link</h2>
      <p>
        Your name, <bdi>{me?.name}</bdi>, is kept in this browser, which may forget it: Safari does
        after seven days away.
      </p>
      {me?.name !== "host" && (
        <>
          <p>
            Keep this link in your notes or password manager. It gives you your name back, and opens
            it on another device or in the terminal. This browser goes on working.
          </p>
          <MakePersonalLink game={game} />
        </>
      )}
      {me?.role === "host" && (
        <p class="hint">
          To be the host there, keep a host link. <a href="#/host">Make one under Hosting</a>.
        </p>
      )}
    </div>
  );
}
