import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Game } from "../../game";
import { startSound } from "../../sound";
import type { PageProps } from "../app";
import { Trail } from "../cards/why";
import { Legend } from "../panels/layers";
import { NextMilestone } from "../panels/milestones";
import { useWatch } from "../watch";
import { Alarms } from "./alarms";
import { ChatPanel } from "./chat";
import { Help } from "./help";
import { MapFooter, ZoomButtons } from "./map_furniture";
import { Notices } from "./notices";
import { watchPointer } from "./pointer";
import { startRenderer } from "./renderer";
import { OpenPanel } from "./routes";
import { Scenario } from "./scenario";
import { watchKeys } from "./shortcuts";
import { watchSlips } from "./slips";
import { Toolbar } from "./toolbar";
import { TopBar } from "./top_bar";

function MapView({ game }: { game: Game }): VNode {
  const map = useRef<HTMLDivElement>(null);
  const aiming = useWatch(game.tool) !== game.tools.inspect;
  useLayoutEffect(() => {
    if (!map.current) return;
    startRenderer(map.current, game);
    watchPointer(map.current, game);
    watchKeys(game);
    watchSlips(game);
    startSound(game);
    document.title = `${game.welcome.town_name} · Borough`;
    // For tests, and for the curious at the console.
    Object.assign(window, { borough: game });
  }, [game]);
  return <div ref={map} id="map" role="application" aria-label="Map" data-aiming={aiming} />;
}

/** The map with its panels. Once shown it stays for the life of the page. */
export function Screen({ session, welcome }: PageProps): VNode {
  const [game] = useState(() => new Game(session, welcome));
  return (
    <>
      <MapView game={game} />
      <div class="panels">
        <TopBar game={game} />
        <Notices game={game} />
        <div class="aside">
          <NextMilestone game={game} />
          <Alarms game={game} />
          <Trail game={game} />
          <Legend game={game} />
          <Scenario game={game} />
        </div>
        <OpenPanel game={game} />
        <ChatPanel game={game} />
        <Toolbar game={game} />
        <ZoomButtons camera={game.camera} />
        <MapFooter game={game} />
      </div>
      <Help open={game.helpOpen} />
    </>
  );
}
