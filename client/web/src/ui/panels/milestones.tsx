import type { VNode } from "preact";
import { addressOf } from "../../address";
import type { Game } from "../../game";
import type { MilestoneRow } from "../../generated/protocol";
import { MARKET_ADDRESS } from "../business/page";
import type { PanelProps } from "../frame";
import { Icon } from "../icon";
import { useRows } from "../watch";

export const MILESTONES_ADDRESS = "/milestones";

function Progress({ milestone: { holder, title, percent } }: { milestone: MilestoneRow }): VNode {
  return (
    <>
      <span class="split">
        <b>{title}</b>
        <small>
          <bdi>{holder}</bdi>
        </small>
      </span>
      <progress aria-label={title} max={100} value={percent} />
    </>
  );
}

/** For the main screen. A scenario has goals of its own. */
export function NextMilestone({ game }: { game: Game }): VNode | null {
  const [next] = useRows(game.session.replica.milestone);
  const [scenario] = useRows(game.session.replica.scenario);
  if (!next || scenario?.outcome === "playing") return null;
  return (
    <button
      type="button"
      class="panel milestone next"
      title={`Next milestone: ${next.reading}`}
      onClick={() => game.address.open(MILESTONES_ADDRESS)}
    >
      <Progress milestone={{ ...next, title: `Next: ${next.title}` }} />
    </button>
  );
}

export function MilestonesPanel({ game }: PanelProps): VNode {
  const reached = [...useRows(game.session.replica.achievement)].sort((a, b) => b.tick - a.tick);
  return (
    <div class="stack">
      <ul class="rows">
        {useRows(game.session.replica.milestone).map((milestone) => (
          <li key={milestone.ladder}>
            <button
              type="button"
              class="row milestone"
              onClick={() =>
                milestone.ladder === "sites"
                  ? game.address.open(MARKET_ADDRESS)
                  : game.goTo(addressOf({ subject: milestone.subject, id: milestone.subject_id }))
              }
            >
              <Progress milestone={milestone} />
              <small>{milestone.reading}.</small>
              <small class="reward">{milestone.reward}.</small>
            </button>
          </li>
        ))}
      </ul>
      {reached.length > 0 && <h3>Reached</h3>}
      <ul class="rows">
        {reached.map(({ id, text }) => (
          <li key={id} class="row">
            <Icon name="check" />
            <bdi>{text}</bdi>
          </li>
        ))}
      </ul>
    </div>
  );
}
