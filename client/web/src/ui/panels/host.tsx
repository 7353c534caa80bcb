// The host's controls, a page for each subject. Those for one player are in players.tsx.
import type { FunctionComponent, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../../game";
import { type Role, RoleNames } from "../../generated/protocol";
import { limitsOf } from "../../net/limits";
import { order } from "../../net/session";
import { CommandForm } from "../command_form";
import { Action, Choice, Slider } from "../controls";
import type { PanelProps } from "../frame";
import { fieldsOf, useAnswer, useRows, useWatch } from "../watch";
import { sentence } from "../words";
import { NewLink, useNewLink } from "./new_link";
import { Rules } from "./rules";

const LINK = /^(\d+) +(\w+) +(.+? ago) +(revoked|expired|for good|for \d+ \w+) +(\d+) *(.*)$/;
const LIFETIMES: Record<string, string> = {
  "1h": "An hour",
  "1d": "A day",
  "7d": "A week",
  never: "For good",
};
const FASTEST_TICKS_PER_S = 400;

function Links({ game }: { game: Game }): VNode {
  const [role, setRole] = useState<Role>("steward");
  const [expires, setExpires] = useState("1d");
  const [note, setNote] = useState("");
  const [link, make] = useNewLink(game);
  const links = fieldsOf(
    useAnswer(game.session, order("links", {}), useWatch(game.notice) ?? link),
    LINK,
  );
  return (
    <>
      <form class="stack" onSubmit={() => make(order("invite", { role, expires, note }))}>
        <h3>Invite</h3>
        <Choice
          label="Role"
          choices={RoleNames}
          chosen={role}
          nameOf={sentence}
          onChoose={setRole}
        />
        <Choice
          label="Valid for"
          choices={Object.keys(LIFETIMES)}
          chosen={expires}
          nameOf={(each) => LIFETIMES[each] ?? each}
          onChoose={setExpires}
        />
        <div class="split">
          <input
            aria-label="Whom it is for"
            placeholder="Whom it is for"
            dir="auto"
            {...limitsOf("invite", "note")}
            onInput={(event) => setNote(event.currentTarget.value)}
          />
          <button class="primary">Make a link</button>
        </div>
      </form>
      {link && <NewLink game={game} link={link} />}
      <h3>Links</h3>
      <ul class="rows">
        {links.reverse().map(([id, allows = "", made, valid = "", joined, whom]) => (
          <li key={id} class="row">
            <span>
              <span>
                {sentence(allows)} <bdi class="hint">{whom}</bdi>
              </span>
              <small>
                Made {made} · {valid} · {joined} joined
              </small>
            </span>
            {valid.startsWith("for") && !whom?.startsWith("(yours)") && (
              <Action grave game={game} order={order("revoke", { link: Number(id) })}>
                Revoke
              </Action>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}

function Clock({ game }: { game: Game }): VNode {
  const [town] = useRows(game.session.replica.town);
  return (
    <>
      <h3>Ticks a second</h3>
      <Slider
        label="Speed"
        value={town?.ticks_per_s ?? 0}
        most={FASTEST_TICKS_PER_S}
        step={2}
        onSet={(ticks_per_s) => game.run(order("set_speed", { ticks_per_s }))}
      />
      <small>2 is real time, and 0 pauses.</small>
      <h3>While nobody is connected</h3>
      <div class="actions">
        <Action game={game} order={order("pause_when_empty", { on: true })}>
          Pause the town
        </Action>
        <Action game={game} order={order("pause_when_empty", { on: false })}>
          Keep it running
        </Action>
      </div>
    </>
  );
}

function Season({ game }: { game: Game }): VNode {
  const [season] = useRows(game.session.replica.season);
  return (
    <>
      {season?.state === "running" ? (
        <p>A season runs to the end of day {season.last_day}.</p>
      ) : (
        <CommandForm
          game={game}
          start={order("start_season", {})}
          verb="Start the season"
          onDone={() => game.address.open("/season")}
        />
      )}
      {season && (
        <Action grave game={game} order={order("end_season", {})}>
          Go back to a sandbox
        </Action>
      )}
    </>
  );
}

const pages: Record<string, FunctionComponent<{ game: Game }>> = {
  links: Links,
  clock: Clock,
  season: Season,
  rules: Rules,
};

export function HostPanel({ game, rest }: PanelProps): VNode {
  const [name, Page] = Object.entries(pages).find(([each]) => each === rest) ?? ["links", Links];
  return (
    <div class="stack">
      <div class="tabs">
        <Choice
          label="Subject"
          choices={Object.keys(pages)}
          chosen={name}
          nameOf={sentence}
          onChoose={(next) => game.address.open(`/host/${next}`)}
        />
      </div>
      <Page game={game} />
      <a href="#/players">Roles, bans, reverts and lost names are under Players</a>
    </div>
  );
}
