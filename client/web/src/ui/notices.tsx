import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Game } from "../game";
import { useRows, useWatch } from "./watch";
import { sentence } from "./words";

const NOTICE_MS = 6000;

/** The state of the connection, the town's warning, and how the last command went. */
export function Notices({ game }: { game: Game }): VNode {
  const status = useWatch(game.session.status);
  const notice = useWatch(game.notice);
  const [town] = useRows(game.session.replica.town);
  useEffect(() => {
    const timer = setTimeout(() => game.notice.set(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [game, notice]);

  return (
    <div class="notices" role="status">
      {status.phase === "lost" && status.retrying && (
        <p class="panel trouble">{status.message} Reconnecting…</p>
      )}
      {town?.warning && <p class="panel trouble">{sentence(town.warning)}</p>}
      {notice && (
        <p class={notice.ok ? "panel" : "panel trouble"}>
          {notice.ok ? `✓ ${sentence(notice.summary)}` : sentence(notice.error)}
        </p>
      )}
    </div>
  );
}
