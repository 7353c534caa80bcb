// The scenario's goals, and the last thing that it said.
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Game } from "../../game";
import type { CueRow } from "../../generated/protocol";
import { Icon } from "../icon";
import { useRows } from "../watch";

const lastSaid = (cues: readonly CueRow[]): CueRow | undefined =>
  cues
    .filter(({ message }) => message)
    .sort((a, b) => a.tick - b.tick)
    .at(-1);

export function Scenario({ game }: { game: Game }): VNode | null {
  const [scenario] = useRows(game.session.replica.scenario);
  const cues = useRows(game.session.replica.cue);
  const said = lastSaid(cues);
  const panel = useRef<HTMLDetailsElement>(null);
  useEffect(() => panel.current?.setAttribute("open", ""), [said?.id]);
  if (!scenario) return null;
  const { title, about, days, outcome } = scenario;
  const standing = { playing: days ? `By day ${days}` : "", won: "Won", lost: "Lost" }[outcome];
  return (
    <details key={outcome} ref={panel} open class="panel scenario" aria-label="Scenario">
      <summary>
        <b>
          <bdi>{title}</bdi>
        </b>{" "}
        <span class={outcome}>{standing}</span>
      </summary>
      <p class="hint">
        <bdi>{about}</bdi>
      </p>
      <ul class="goals">
        {cues
          .filter(({ kind }) => kind !== "event")
          .map(({ id, kind, text, reading, done }) => (
            <li key={id} class={kind === "loss" ? "loss" : done ? "met" : undefined}>
              <span
                role="img"
                aria-label={kind === "loss" ? "Loses the game" : done ? "Met" : "Not met"}
              >
                {(done || kind === "loss") && <Icon name={kind === "loss" ? "warning" : "check"} />}
              </span>
              <bdi>{kind === "loss" ? `Lost if: ${text}` : text}</bdi>
              {!done && <b>{reading}</b>}
            </li>
          ))}
      </ul>
      {said && (
        <p class="said" aria-live="polite">
          <bdi>{said.message}</bdi>
        </p>
      )}
    </details>
  );
}
