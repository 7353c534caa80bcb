import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Game } from "../../game";
import { returnToBestLink } from "../../net/credentials";
import { order } from "../../net/session";
import { Icon } from "../icon";
import { PERSONAL_LINK_ADDRESS } from "../panels/personal_link";
import { useMayRun, useOwnDistrict, useRows, useWatch } from "../watch";
import { entryAt, menu, toggle } from "./routes";

/** Whether a list is open. A press outside the menu, or Escape, closes it. */
function useDropdown(): [boolean, (open: boolean) => void] {
  const [open, setOpen] = useState(false);
  useLayoutEffect(() => {
    if (!open) return;
    const press = ({ target }: Event): void => {
      if (!(target instanceof Element && target.closest(".more, .more-button"))) setOpen(false);
    };
    const key = (event: KeyboardEvent): void => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      setOpen(false);
    };
    addEventListener("pointerdown", press, true);
    addEventListener("keydown", key, true);
    return () => {
      removeEventListener("pointerdown", press, true);
      removeEventListener("keydown", key, true);
    };
  }, [open]);
  return [open, setOpen];
}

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
  const [listed, setListed] = useDropdown();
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
        class="icon-button more-button"
        aria-label="More"
        title="More"
        aria-expanded={listed}
        onClick={() => setListed(!listed)}
      >
        <Icon name="more" />
      </button>
      <div class="panel more" hidden={!listed} onClick={() => setListed(false)}>
        {entries.map(({ address, title, icon, key }) => (
          <button key={address} type="button" onClick={() => game.address.open(address)}>
            <Icon name={icon} /> {title} {key && <kbd aria-hidden="true">{key.toUpperCase()}</kbd>}
          </button>
        ))}
        <button type="button" onClick={() => game.address.open(PERSONAL_LINK_ADDRESS)}>
          <Icon name="link" /> Your personal link
        </button>
        {game.session.betterRole && (
          <button type="button" onClick={returnToBestLink}>
            <Icon name="host" /> Back as {game.session.betterRole}
          </button>
        )}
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
