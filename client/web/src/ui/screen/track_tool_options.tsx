import type { VNode } from "preact";
import type { Game } from "../../game";
import { TrackLevelNames, TrainKindNames } from "../../generated/protocol";
import type { TrackOptions } from "../../tools/track";
import { Switch } from "../controls";
import { useWatch } from "../watch";
import { Fields, KindSelect, NameField, PayerSwitch, PointsFields } from "./tool_options";

export function TrackToolOptions({ game }: { game: Game }): VNode {
  const tool = game.tools.track;
  const [options, placing] = [useWatch(tool.options), useWatch(tool.placing)];
  const change = (some: Partial<TrackOptions>): void => tool.options.set({ ...options, ...some });
  const apart = !placing && options.level !== "street";
  const hint = placing
    ? "Click a track where trains are to stop."
    : `Click along the ${apart ? "way" : "streets"}. Double-click or Enter lays the track.`;
  return (
    <Fields game={game} hint={hint}>
      <KindSelect
        label="What to build"
        kinds={["track", "station"]}
        chosen={placing ? "station" : "track"}
        onChoose={(what) => tool.placing.set(what === "station")}
      />
      {!placing && (
        <KindSelect
          label="Level"
          kinds={TrackLevelNames}
          chosen={options.level}
          onChoose={(level) => change({ level })}
        />
      )}
      {apart && (
        <>
          <KindSelect
            kinds={TrainKindNames}
            chosen={options.kind}
            onChoose={(kind) => change({ kind })}
          />
          <Switch label="Curve" value={tool.curved} />
          <label>
            <input
              type="checkbox"
              checked={options.single}
              onChange={() => change({ single: !options.single })}
            />
            Single
          </label>
        </>
      )}
      <PayerSwitch payer={options.payer} onChoose={(payer) => change({ payer })} />
      {placing ? (
        <NameField tool={tool} command="build_station" nameLabel="Station name" />
      ) : (
        <PointsFields tool={tool} command="lay_track" nameLabel="Railway name" />
      )}
    </Fields>
  );
}
