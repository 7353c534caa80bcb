import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { Game } from "../game";
import type { Session } from "../net/session";
import { Message, NamePrompt } from "./gate";
import { Screen } from "./screen";
import { useWatch } from "./watch";

/** Shows the way in, and then the town, which stays up while the connection comes and goes. */
export function App({ session }: { session: Session }): VNode {
  const status = useWatch(session.status);
  const welcome = useWatch(session.welcome);
  const game = useRef<Game | null>(null);
  if (welcome && status.phase === "playing") game.current ??= new Game(session, welcome);

  return (
    <>
      {game.current && <Screen game={game.current} />}
      {status.phase === "connecting" && <Message text="Connecting…" />}
      {status.phase === "naming" && welcome && (
        <NamePrompt welcome={welcome} error={status.error} onName={(name) => session.join(name)} />
      )}
      {status.phase === "lost" && !status.retrying && <Message text={status.message} />}
      {status.phase === "lost" && status.retrying && !game.current && (
        <Message text={`${status.message} Trying again…`} />
      )}
    </>
  );
}
