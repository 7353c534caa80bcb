// Notices of what happened while the player was away, and of each milestone that they reach.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { MAP_ADDRESS } from "../../address";
import type { IconName } from "../../base/icons";
import type { Game } from "../../game";
import { Icon } from "../icon";
import { AWAY_ADDRESS } from "../panels/away";
import { MILESTONES_ADDRESS } from "../panels/milestones";
import { useRows, useWatch } from "../watch";

const REACHED_MS = 12_000;

function Notice(props: { game: Game; icon: IconName; address: string; text: string }): VNode {
  return (
    <button
      type="button"
      class="panel incident good"
      onClick={() => props.game.address.open(props.address)}
    >
      <Icon name={props.icon} /> <bdi>{props.text}</bdi>
    </button>
  );
}

/** The account opens by itself, unless the player has something else open. */
export function AwayNotice({ game }: { game: Game }): VNode | null {
  const day = useRows(game.session.replica.absence)[0]?.day;
  const address = useWatch(game.address);
  const [toldDay, setToldDay] = useState<number>();
  useEffect(() => {
    if (day !== undefined && day !== toldDay && game.address.value === MAP_ADDRESS)
      game.address.open(AWAY_ADDRESS);
  }, [game, day]);
  useEffect(() => {
    if (address === AWAY_ADDRESS && day !== undefined) setToldDay(day);
  }, [address, day]);
  if (day === undefined || day === toldDay || address === AWAY_ADDRESS) return null;
  return <Notice game={game} icon="clock" address={AWAY_ADDRESS} text="While you were away…" />;
}

/** Those that came with the first frame are no news. Several at once share one notice. */
export function ReachedNotice({ game }: { game: Game }): VNode | null {
  const arrived = useRows(game.session.replica.town).length > 0;
  const texts = useRows(game.session.replica.achievement).map(({ text }) => text);
  const [old, setOld] = useState<string[]>();
  useEffect(() => {
    if (!arrived) return;
    if (!old) setOld(texts);
    const timer = setTimeout(() => setOld(texts), REACHED_MS);
    return () => clearTimeout(timer);
  }, [arrived, texts.join("\n")]);
  const fresh = texts.filter((text) => old && !old.includes(text));
  if (fresh.length === 0) return null;
  return (
    <Notice
      game={game}
      icon="season"
      address={MILESTONES_ADDRESS}
      text={`Milestone reached! ${fresh.join("; ")}`}
    />
  );
}
