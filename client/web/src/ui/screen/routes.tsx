// Every panel that has an address. To add one, list it in `menu`.
import type { FunctionComponent, VNode } from "preact";
import { MAP_ADDRESS, pageAt, thingAt } from "../../address";
import type { IconName } from "../../base/icons";
import type { Game } from "../../game";
import type { CommandArgs } from "../../generated/protocol";
import { NO_PAGE, NOTHING } from "../../net/session";
import {
  BusinessPanel,
  CHAINS_ADDRESS,
  MARKET_ADDRESS,
  OWN_COMPANY_ADDRESS,
} from "../business/page";
import { CardPanel } from "../cards/card";
import { Frame, type PanelProps } from "../frame";
import { AWAY_ADDRESS, AwayPanel } from "../panels/away";
import { CHRONICLE_ADDRESS, ChroniclePanel } from "../panels/chronicle";
import { CommandsPanel } from "../panels/commands";
import { ConsolePanel } from "../panels/console";
import { COUNCIL_ADDRESS, CouncilPanel } from "../panels/council";
import { GREAT_WORKS_ADDRESS, GreatWorksPanel } from "../panels/great_works";
import { HostPanel } from "../panels/host";
import { LayersPanel } from "../panels/layers";
import { MILESTONES_ADDRESS, MilestonesPanel } from "../panels/milestones";
import { NetworkPanel } from "../panels/network";
import { NewsPanel } from "../panels/news";
import { OFFERS_ADDRESS, OffersPanel } from "../panels/offers";
import { OutbreakPanel } from "../panels/outbreak";
import { PetitionsPanel } from "../panels/petitions";
import { PlayersPanel } from "../panels/players";
import { SearchPanel } from "../panels/search";
import { SeasonPanel } from "../panels/season";
import { SettingsPanel } from "../panels/settings";
import { StylesPanel } from "../panels/styles";
import { WhatIfPanel } from "../panels/what_if";
import { useMayRun, useWatch } from "../watch";

interface MenuEntry {
  address: string;
  title: string;
  icon: IconName;
  /** Or empty. */
  key: string;
  /** None for an entrepreneur's page, which has its own frame. */
  Panel?: FunctionComponent<PanelProps>;
  /** It has a button in the top bar: on any screen, or on a wide one. */
  pinned?: "always" | "wide";
  /** It is only for those who may run this. */
  needs?: keyof CommandArgs;
}

export const menu: readonly MenuEntry[] = [
  {
    address: "/search",
    title: "Search",
    icon: "search",
    key: "k",
    Panel: SearchPanel,
    pinned: "wide",
  },
  {
    address: "/petitions",
    title: "Petitions",
    icon: "petition",
    key: "p",
    Panel: PetitionsPanel,
    pinned: "always",
  },
  {
    address: "/layers",
    title: "Map layers",
    icon: "layers",
    key: "m",
    Panel: LayersPanel,
    pinned: "wide",
  },
  { address: "/network", title: "Transit network", icon: "bus", key: "", Panel: NetworkPanel },
  {
    address: "/season",
    title: "Districts and scores",
    icon: "season",
    key: "v",
    Panel: SeasonPanel,
    pinned: "wide",
  },
  {
    address: MILESTONES_ADDRESS,
    title: "Milestones",
    icon: "flag",
    key: "",
    Panel: MilestonesPanel,
  },
  { address: AWAY_ADDRESS, title: "While you were away", icon: "clock", key: "", Panel: AwayPanel },
  { address: OFFERS_ADDRESS, title: "Offers", icon: "deal", key: "", Panel: OffersPanel },
  {
    address: GREAT_WORKS_ADDRESS,
    title: "Great works",
    icon: "dome",
    key: "",
    Panel: GreatWorksPanel,
  },
  { address: COUNCIL_ADDRESS, title: "Council", icon: "scales", key: "", Panel: CouncilPanel },
  { address: MARKET_ADDRESS, title: "Market", icon: "basket", key: "$", pinned: "wide" },
  {
    address: OWN_COMPANY_ADDRESS,
    title: "Your company",
    icon: "work",
    key: "i",
    needs: "found_company",
  },
  { address: CHAINS_ADDRESS, title: "Chains of goods", icon: "link", key: "" },
  { address: "/outbreak", title: "Outbreak", icon: "virus", key: "", Panel: OutbreakPanel },
  {
    address: "/what-if",
    title: "What if",
    icon: "fork",
    key: "",
    Panel: WhatIfPanel,
    needs: "what_if",
  },
  { address: "/sql", title: "SQL console", icon: "table", key: "", Panel: ConsolePanel },
  { address: "/news", title: "News", icon: "news", key: "y", Panel: NewsPanel },
  { address: CHRONICLE_ADDRESS, title: "Chronicle", icon: "book", key: "h", Panel: ChroniclePanel },
  {
    address: "/players",
    title: "Players",
    icon: "players",
    key: "a",
    Panel: PlayersPanel,
    pinned: "wide",
  },
  {
    address: "/host",
    title: "Hosting",
    icon: "host",
    key: "",
    Panel: HostPanel,
    pinned: "wide",
    needs: "invite",
  },
  {
    address: "/styles",
    title: "Lane designer",
    icon: "restyle",
    key: "d",
    Panel: StylesPanel,
    needs: "define_style",
  },
  { address: "/commands", title: "All commands", icon: "commands", key: "c", Panel: CommandsPanel },
  {
    address: "/settings",
    title: "Sound and graphics",
    icon: "settings",
    key: "o",
    Panel: SettingsPanel,
  },
];

export const entryAt = (address: string): MenuEntry | undefined =>
  menu.find((entry) => `${address}/`.startsWith(`${entry.address}/`));

export function toggle(game: Game, address: string): void {
  game.address.open(entryAt(game.address.value)?.address === address ? MAP_ADDRESS : address);
}

export function OpenPanel({ game }: { game: Game }): VNode | null {
  const address = useWatch(game.address);
  const mayRun = useMayRun(game.session);
  if (thingAt(address) !== NOTHING) return <CardPanel key={address} game={game} />;
  if (pageAt(address) !== NO_PAGE) return <BusinessPanel game={game} />;
  const entry = entryAt(address);
  if (!entry?.Panel) return null;
  return (
    <Frame key={address} game={game} name={entry.title} title={entry.title}>
      {entry.needs && !mayRun(entry.needs) ? (
        <p class="hint">Your role does not allow this.</p>
      ) : (
        <entry.Panel game={game} rest={address.slice(entry.address.length + 1)} />
      )}
    </Frame>
  );
}
