import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { IconName } from "../../base/icons";
import type { Game } from "../../game";
import type { Law as LawKind, LawRow, MotionRow } from "../../generated/protocol";
import { order, type Order } from "../../net/session";
import { Action, Choice, Slider } from "../controls";
import type { PanelProps } from "../frame";
import { useOwnDistrict, useRows } from "../watch";
import { count, sentence } from "../words";
import { Deal, keeping, Portions, Proposal } from "./deal_parts";

export const COUNCIL_ADDRESS = "/council";

const icons: Record<LawKind, IconName> = {
  minimum_wage: "coins",
  tariff: "anchor",
  pollution_charge: "park",
  rent_cap: "building",
};

function Motion({ game, motion }: { game: Game; motion: MotionRow }): VNode {
  const { replica } = game.session;
  const { id, title, status, yes, no, forecast, state } = motion;
  const ballots = useRows(replica.ballot).filter((ballot) => ballot.motion === id);
  const own = useOwnDistrict(game.session);
  const ours = ballots.find(({ district }) => district === own?.id);
  const open = state === "open";
  return (
    <Deal {...{ game, title, status }} icon="scales" to={{ subject: "motion", id }} urgent={open}>
      <Portions
        whole={yes + no}
        parts={[
          { size: yes, colour: "var(--bar)" },
          { size: no, colour: "var(--trouble)" },
        ]}
      />
      <p>
        <b>{count(yes)} for</b>, {count(no)} against
        {open && `: as it stands, it ${yes > no ? "passes" : "fails"}`}
      </p>
      {forecast && (
        <p class="forecast">
          <small>Forecast, against no change</small> {forecast}
        </p>
      )}
      {open && (
        <ul class="tallies">
          {ballots.map((ballot) => (
            <li key={ballot.id}>
              <span>
                <bdi>{replica.district.find(ballot.district)?.name}</bdi>
                <small>
                  {ballot.cast && "Cast by its steward; "}
                  {ballot.cast ? ballot.interest : sentence(ballot.interest)}
                </small>
              </span>
              <b class={ballot.yes ? undefined : "refusal"}>{ballot.yes ? "For" : "Against"}</b>
            </li>
          ))}
        </ul>
      )}
      {open && ours && (
        <Choice
          label="Your vote"
          choices={[true, false]}
          chosen={ours.cast ? ours.yes : undefined}
          nameOf={(choice) => (choice ? "Vote for" : "Vote against")}
          onChoose={(choice) => void game.run(order("vote", { motion: id, yes: choice }))}
        />
      )}
    </Deal>
  );
}

function Law({ game, law }: { game: Game; law: LawRow }): VNode {
  const { kind, title, percent, least_percent: least, most_percent: most } = law;
  const [level, setLevel] = useState<number>();
  const mayMove = !!useOwnDistrict(game.session) && most > 0;
  const move = (to: number): Order => order("move_law", { law: kind, percent: to });
  return (
    <Deal
      {...{ game, title }}
      icon={icons[kind]}
      status={percent ? `In force at ${percent}%` : "Not in force"}
    >
      <p>{law.effect}</p>
      {mayMove && level === undefined && (
        <div class="actions">
          <button
            type="button"
            class="plain"
            onClick={() => setLevel(percent || Math.round(least + (most - least) / 4))}
          >
            {percent ? "Move a change" : "Move it"}
          </button>
          {percent > 0 && (
            <Action game={game} order={move(0)}>
              Move to repeal
            </Action>
          )}
        </div>
      )}
      {mayMove && level !== undefined && (
        <>
          <Slider
            label="Level"
            value={level}
            {...{ least, most }}
            unit="%"
            onSet={keeping(setLevel)}
          />
          <Proposal game={game} order={move(level)} verb="Put it to the council" />
        </>
      )}
    </Deal>
  );
}

export function CouncilPanel({ game }: PanelProps): VNode {
  const { replica } = game.session;
  const motions = [...useRows(replica.motion)].reverse();
  const listed = (title: string, rows: MotionRow[]): VNode | false =>
    rows.length > 0 && (
      <>
        <h3>{title}</h3>
        <ul>
          {rows.map((motion) => (
            <Motion key={motion.id} {...{ game, motion }} />
          ))}
        </ul>
      </>
    );
  return (
    <div class="stack">
      <p class="hint">
        Each district has as many votes as residents. They go by its residents' interest, unless its
        steward casts them.
      </p>
      {listed(
        "Before the council",
        motions.filter(({ state }) => state === "open"),
      )}
      <h3>Laws</h3>
      <ul>
        {useRows(replica.law).map((law) => (
          <Law key={`${law.id} ${motions[0]?.id}`} {...{ game, law }} />
        ))}
      </ul>
      {listed(
        "Lately decided",
        motions.filter(({ state }) => state !== "open"),
      )}
    </div>
  );
}
