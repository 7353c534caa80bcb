import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { IconName } from "../../base/icons";
import type { Game } from "../../game";
import type { NewsRow, Point } from "../../generated/protocol";
import { Icon, IconButton } from "../icon";
import { useOwnDistrict, useRows, useWatch } from "../watch";
import { sentence } from "../words";
import { AwayNotice, ReachedNotice } from "./progress";

const NOTICE_MS = 6000;
const NEWS_MS = 9000;
const MOST_NEWS = 2;

function Item({
  game,
  icon,
  text,
  at,
}: {
  game: Game;
  icon: IconName;
  text: string;
  at: Point[];
}): VNode {
  return (
    <button
      type="button"
      class="panel incident"
      onClick={() => (at.length > 0 ? game.camera.show(at) : game.address.open("/news"))}
    >
      <Icon name={icon} /> <bdi>{text}</bdi>
    </button>
  );
}

/** The news that has come in the last few seconds, and concerns the player without being their doing. */
function useFreshNews({ session, notice }: Game): NewsRow[] {
  const news = useRows(session.replica.news);
  const arrived = useRows(session.replica.town).length > 0;
  const own = useOwnDistrict(session);
  const cues = useRows(session.replica.cue);
  const outcome = useWatch(notice);
  const lastDone = useRef("");
  if (outcome?.ok && outcome.summary) lastDone.current = outcome.summary;
  const lastId = news.at(-1)?.id ?? 0;
  const firstId = useRef<number | undefined>(undefined);
  const [staleId, setStaleId] = useState(0);
  if (arrived) firstId.current ??= lastId;
  useEffect(() => {
    const timer = setTimeout(() => setStaleId(lastId), NEWS_MS);
    return () => clearTimeout(timer);
  }, [lastId]);
  return news
    .filter(({ id }) => id > Math.max(staleId, firstId.current ?? lastId))
    .filter(({ district }) => !district || district === own?.id)
    .filter(({ text }) => !text.startsWith(`${session.me.value?.name} `))
    .filter(({ text }) => !cues.some(({ message }) => message === text))
    .filter(({ text }) => !lastDone.current || !text.endsWith(lastDone.current))
    .slice(-MOST_NEWS);
}

/** How the last command went. A list or a link stays until it is closed. */
function LastOutcome({ game }: { game: Game }): VNode | null {
  const notice = useWatch(game.notice);
  const lasting = notice?.ok && /\n|^http/.test(notice.summary);
  useEffect(() => {
    const timer = lasting ? undefined : setTimeout(() => game.notice.set(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [game, notice, lasting]);
  if (!notice) return null;
  if (!notice.ok) return <p class="panel trouble">{sentence(notice.error)}</p>;
  if (!lasting) return <p class="panel">✓ {sentence(notice.summary)}</p>;
  return (
    <div class="panel answer">
      <pre tabIndex={0}>{notice.summary}</pre>
      <IconButton
        icon="close"
        label="Close the answer"
        onClick={() => game.notice.set(undefined)}
      />
    </div>
  );
}

/** The state of the connection, and whatever has just happened. A phone shows only the first. */
export function Notices({ game }: { game: Game }): VNode {
  const { replica, status: connection, me } = game.session;
  const status = useWatch(connection);
  const [town] = useRows(replica.town);
  const pings = useRows(replica.ping).filter(({ player }) => player !== me.value?.name);
  return (
    <div class="notices" role="status">
      {status.phase === "lost" && status.retrying && (
        <p class="panel trouble">{status.message} Reconnecting…</p>
      )}
      {town?.warning && <p class="panel trouble">{sentence(town.warning)}</p>}
      <LastOutcome game={game} />
      <AwayNotice game={game} />
      <ReachedNotice game={game} />
      {pings.slice(-MOST_NEWS).map(({ id, player, at }) => (
        <Item key={id} {...{ game, at }} icon="locate" text={`${player} points here`} />
      ))}
      {useFreshNews(game).map(({ id, text, at }) => (
        <Item key={id} {...{ game, text, at }} icon="news" />
      ))}
      {useRows(replica.incident).map(({ id, text, at }) => (
        <Item key={id} {...{ game, text, at }} icon="warning" />
      ))}
    </div>
  );
}
