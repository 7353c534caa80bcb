// Every panel that has an address. To add one, list it in `menu`.
import type { FunctionComponent, VNode } from "preact";
import { MAP_ADDRESS, thingAt } from "../address";
import type { Game } from "../game";
import { NOTHING } from "../net/session";
import { Icon, type IconName } from "./icon";
import { CardPanel } from "./panels/card";
import { CommandsPanel } from "./panels/commands";
import { Frame, type PanelProps } from "./panels/frame";
import { LayersPanel } from "./panels/layers";
import { SettingsPanel } from "./panels/settings";
import { StylesPanel } from "./panels/styles";
import { useWatch } from "./watch";

interface MenuEntry {
  address: string;
  title: string;
  icon: IconName;
  key: string;
  Panel: FunctionComponent<PanelProps>;
}

export const menu: readonly MenuEntry[] = [
  { address: "/layers", title: "Map layers", icon: "layers", key: "m", Panel: LayersPanel },
  { address: "/styles", title: "Lane designer", icon: "restyle", key: "d", Panel: StylesPanel },
  { address: "/commands", title: "All commands", icon: "commands", key: "c", Panel: CommandsPanel },
  {
    address: "/settings",
    title: "Sound and graphics",
    icon: "settings",
    key: "o",
    Panel: SettingsPanel,
  },
];

const entryAt = (address: string): MenuEntry | undefined =>
  menu.find((entry) => `${address}/`.startsWith(`${entry.address}/`));

export function toggle(game: Game, address: string): void {
  game.address.open(entryAt(game.address.value)?.address === address ? MAP_ADDRESS : address);
}

export function Menu({ game }: { game: Game }): VNode {
  const open = entryAt(useWatch(game.address));
  return (
    <nav class="menu" aria-label="Menu">
      {menu.map(({ address, title, icon, key }) => (
        <button
          key={address}
          type="button"
          class="icon-button"
          aria-label={title}
          title={`${title} (${key.toUpperCase()})`}
          aria-pressed={address === open?.address}
          onClick={() => toggle(game, address)}
        >
          <Icon name={icon} />
        </button>
      ))}
    </nav>
  );
}

export function OpenPanel({ game }: { game: Game }): VNode | null {
  const address = useWatch(game.address);
  if (thingAt(address) !== NOTHING) return <CardPanel key={address} game={game} />;
  const entry = entryAt(address);
  if (!entry) return null;
  return (
    <Frame key={address} game={game} name={entry.title} title={entry.title}>
      <entry.Panel game={game} rest={address.slice(entry.address.length + 1)} />
    </Frame>
  );
}
