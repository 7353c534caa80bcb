// Who is playing, and a page for each with what they have done and what the host can do about it.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../../game";
import { RoleNames } from "../../generated/protocol";
import { districtColour } from "../../map/palette";
import { parsePoints } from "../../net/codec";
import { order } from "../../net/session";
import { districtOf } from "../../net/standing";
import { Action, Choice, Swatch } from "../controls";
import type { PanelProps } from "../frame";
import { Icon } from "../icon";
import { fieldsOf, useAnswer, useMayRun, useOwnDistrict, useRows, useWatch } from "../watch";
import { choiceName, sentence } from "../words";
import { MakePersonalLink, PERSONAL_LINK_ADDRESS, PersonalLinkPage } from "./personal_link";

const LISTED = /^(\w+) +(now|.+? ago) +\d+ +(\S+) +(.*)$/;
const DEED = /^deed (\d+), day (\d+), .*?: (\w+) at (-?\d+,-?\d+): (.*?)( \(taken back\))?$/;
const MOST_SHOWN = 200;

interface Player {
  name: string;
  role: string;
  /** "now", or such as "3 h ago". */
  seen: string;
  /** "banned", "muted", "free" or "-". */
  state: string;
}

/** Those who are connected; for the host, also everyone who has been. */
function usePlayers({ session, notice }: Game): Player[] {
  const here = useRows(session.replica.player);
  const question = useMayRun(session)("players") ? order("players", {}) : undefined;
  const known = fieldsOf(useAnswer(session, question, useWatch(notice) ?? here), LISTED);
  const players = new Map<string, Player>();
  for (const { name, role, muted } of here)
    players.set(name, { name, role, seen: "now", state: muted ? "muted" : "-" });
  for (const [role = "", seen = "", state = "", name = ""] of known.reverse()) {
    if (!players.has(name))
      players.set(name, { name, role, seen: seen === "now" ? "just now" : seen, state });
  }
  return [...players.values()];
}

function Deeds({ game, name }: { game: Game; name: string }): VNode {
  const deeds = fieldsOf(
    useAnswer(game.session, order("deeds", { name }), useWatch(game.notice)),
    DEED,
  );
  const [from, setFrom] = useState<string>();
  const standing = deeds.filter((deed) => !deed[5]);
  return (
    <>
      <h3>Deeds</h3>
      {deeds.length === 0 && <p class="hint">Nothing built, changed or removed.</p>}
      {standing.length > 0 && (
        <div class="actions">
          <Action grave game={game} order={order("revert", { name })}>
            Revert all
          </Action>
          {from && (
            <Action
              grave
              game={game}
              order={order("revert", { name, from_deed: Number(from) })}
            >{`Revert from deed ${from}`}</Action>
          )}
        </div>
      )}
      <div>
        {deeds.reverse().map(([id, day, command = "", at = "", summary = "", takenBack]) => (
          <button
            key={id}
            type="button"
            class={id === from ? "row own" : "row"}
            onClick={() => {
              setFrom(id);
              game.camera.show(parsePoints(at));
            }}
          >
            <span>
              {takenBack ? (
                <s>
                  <bdi>{sentence(summary)}</bdi>
                </s>
              ) : (
                <bdi>{sentence(summary)}</bdi>
              )}
              <small>
                Deed {id} · day {day} · {choiceName(command)}
                {takenBack}
              </small>
            </span>
            <Icon name="locate" />
          </button>
        ))}
      </div>
    </>
  );
}

function PersonalLinkRow({ game }: { game: Game }): VNode {
  return (
    <button type="button" class="row own" onClick={() => game.address.open(PERSONAL_LINK_ADDRESS)}>
      <Icon name="link" />
      <span>
        Your personal link
        <small>Keep your name, or play on another device</small>
      </span>
      <Icon name="next" />
    </button>
  );
}

function PlayerPage({
  game,
  player: { name, role, seen, state },
}: {
  game: Game;
  player: Player;
}): VNode {
  const { session } = game;
  const district = districtOf(useRows(session.replica.district), name);
  const hosting = useMayRun(session)("set_role");
  const self = name === session.me.value?.name;
  return (
    <div class="stack">
      <h2>
        <bdi>{name}</bdi>
      </h2>
      {hosting && !self && (
        <>
          <Choice
            label="Role"
            choices={RoleNames}
            chosen={RoleNames.find((each) => each === role)}
            nameOf={sentence}
            onChoose={(next) => void game.run(order("set_role", { name, role: next }))}
          />
          <div class="actions">
            <Action game={game} order={order(state === "muted" ? "unmute" : "mute", { name })}>
              {state === "muted" ? "Unmute" : "Mute"}
            </Action>
            {seen === "now" && (
              <Action game={game} order={order("kick", { name })}>
                Kick
              </Action>
            )}
            <Action
              grave={state !== "banned"}
              game={game}
              order={order(state === "banned" ? "unban" : "ban", { name })}
            >
              {state === "banned" ? "Unban" : "Ban"}
            </Action>
            {district && (
              <Action grave game={game} order={order("dismiss", { name })}>
                Dismiss
              </Action>
            )}
            {seen !== "now" && state !== "banned" && (
              <Action grave game={game} order={order("free_name", { name })}>
                Free the name
              </Action>
            )}
          </div>
          {state !== "banned" && name !== "host" && (
            <>
              <h3>If they have lost their name</h3>
              <MakePersonalLink game={game} name={name} />
            </>
          )}
        </>
      )}
      {self && <PersonalLinkRow game={game} />}
      {self && district && (
        <>
          <h3>While you are away</h3>
          <div class="actions">
            <Action game={game} order={order("set_cover", { on: true })}>
              Let the caretaker cover
            </Action>
            <Action game={game} order={order("set_cover", { on: false })}>
              Do not
            </Action>
            <Action grave game={game} order={order("leave_district", {})}>
              Leave the district
            </Action>
          </div>
        </>
      )}
      <Deeds game={game} name={name} />
    </div>
  );
}

export function PlayersPanel({ game, rest }: PanelProps): VNode {
  const players = usePlayers(game);
  const districts = useRows(game.session.replica.district);
  const own = useOwnDistrict(game.session);
  const mayRun = useMayRun(game.session);
  const chosen = players.find(({ name }) => encodeURIComponent(name) === rest);
  if (chosen) return <PlayerPage game={game} player={chosen} />;
  if (`/players/${rest}` === PERSONAL_LINK_ADDRESS) return <PersonalLinkPage game={game} />;
  return (
    <div class="stack">
      <PersonalLinkRow game={game} />
      {!own && mayRun("take_district") && districts.every(({ stewards }) => stewards) && (
        <p class="hint">
          Every district is taken. Ask a steward in the chat to admit you to theirs.
        </p>
      )}
      <ul class="rows">
        {players.slice(0, MOST_SHOWN).map(({ name, role, seen, state }) => {
          const district = districtOf(districts, name);
          const details = [
            sentence(role),
            district?.name,
            seen !== "now" && `here ${seen}`,
            state !== "-" && state,
          ];
          return (
            <li key={name} class="split">
              <button
                type="button"
                class="row"
                onClick={() => game.address.open(`/players/${encodeURIComponent(name)}`)}
              >
                <Swatch colour={districtColour(district?.id ?? 0)} />
                <span>
                  <bdi>{name}</bdi>
                  <small>{details.filter(Boolean).join(" · ")}</small>
                </span>
                <Icon name="next" />
              </button>
              {own && !district && role !== "observer" && state !== "banned" && (
                <Action game={game} order={order("admit", { name })}>
                  Admit
                </Action>
              )}
            </li>
          );
        })}
      </ul>
      {mayRun("invite") && <a href="#/host">Invite someone</a>}
    </div>
  );
}
