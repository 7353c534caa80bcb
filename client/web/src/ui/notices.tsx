import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Game } from "../game";
import { Icon } from "./icon";
import { useRows, useWatch } from "./watch";
import { sentence } from "./words";

const NOTICE_MS = 6000;
const INCIDENT_M_PER_PX = 0.25;

/** The state of the connection, the town's warning, trouble on the roads, and how the last command went. */
export function Notices({ game }: { game: Game }): VNode {
  const status = useWatch(game.session.status);
  const notice = useWatch(game.notice);
  const [town] = useRows(game.session.replica.town);
  const incidents = useRows(game.session.replica.incident);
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
      {incidents.map(({ id, text, at: [at] }) => (
        <button
          key={id}
          type="button"
          class="panel incident"
          onClick={() => at && game.camera.fly({ centre: at, mPerPx: INCIDENT_M_PER_PX })}
        >
          <Icon name="locate" /> <bdi>{text}</bdi>
        </button>
      ))}
      {notice && (
        <p class={notice.ok ? "panel" : "panel trouble"}>
          {notice.ok ? `✓ ${sentence(notice.summary)}` : sentence(notice.error)}
        </p>
      )}
    </div>
  );
}
