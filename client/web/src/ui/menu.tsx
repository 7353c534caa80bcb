import type { VNode } from "preact";
import type { Game } from "../game";
import { order } from "../net/session";
import { Icon } from "./icon";
import { entryAt, menu, toggle } from "./routes";
import { useMayRun, useOwnDistrict, useRows, useWatch } from "./watch";

const MORE_ID = "more";

function PetitionCount({ game }: { game: Game }): VNode | null {
  const own = useOwnDistrict(game.session);
  const open = useRows(game.session.replica.petition).filter(
    ({ district }) => !own || district === own.id,
  );
  return open.length > 0 ? <span class="badge">{open.length}</span> : null;
}

/** Buttons for the panels that are used most, and a list of everything. */
export function Menu({ game }: { game: Game }): VNode {
  const open = entryAt(useWatch(game.address));
  const mayRun = useMayRun(game.session);
  const entries = menu.filter(({ needs }) => !needs || mayRun(needs));
  return (
    <nav class="menu" aria-label="Menu">
      {entries
        .filter(({ pinned }) => pinned)
        .map(({ address, title, icon, key, pinned }) => (
          <button
            key={address}
            type="button"
            class={`icon-button ${pinned}`}
            aria-label={title}
            title={key ? `${title} (${key.toUpperCase()})` : title}
            aria-pressed={address === open?.address}
            onClick={() => toggle(game, address)}
          >
            <Icon name={icon} />
            {address === "/petitions" && <PetitionCount game={game} />}
          </button>
        ))}
      <button
        type="button"
        class="icon-button"
        aria-label="More"
        title="More"
        popovertarget={MORE_ID}
      >
        <Icon name="more" />
      </button>
      <div
        id={MORE_ID}
        class="panel more"
        popover="auto"
        onClick={(event) => event.currentTarget.hidePopover()}
      >
        {entries.map(({ address, title, icon, key }) => (
          <button key={address} type="button" onClick={() => game.address.open(address)}>
            <Icon name={icon} /> {title} {key && <kbd aria-hidden="true">{key.toUpperCase()}</kbd>}
          </button>
        ))}
        <a href="statistics" target="_blank">
          <Icon name="chart" /> Statistics
        </a>
        <a href="entity" target="_blank">
          <Icon name="inspect" /> Inspector
        </a>
        {mayRun("save") && (
          <button type="button" onClick={() => void game.run(order("save", {}), "Saved")}>
            <Icon name="save" /> Save
          </button>
        )}
        <button type="button" onClick={() => game.helpOpen.set(true)}>
          <Icon name="help" /> Help <kbd aria-hidden="true">?</kbd>
        </button>
      </div>
    </nav>
  );
}
