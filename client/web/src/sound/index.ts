// Sound, all of it synthesised. Nothing is made or heard until the player asks for it.
import { boxOf, isNear, ringContains } from "../base/geometry";
import { memoLast } from "../base/memo";
import { Observable } from "../base/observable";
import { circle } from "../base/outlines";
import { setting } from "../base/setting";
import type { Game } from "../game";
import { type AreaKind, AreaKindNames, type AreaRow, type Point } from "../generated/protocol";
import { lightingAt } from "../map/daylight";
import { bodiesOf } from "../map/layers/vehicles";
import { Ambience } from "./ambience";
import { Music } from "./music";
import { type Source, Traffic } from "./traffic";

const HEARING_MS = 100;
/** The ear hangs above the middle of the view, lower than the eye. */
const EAR_HEIGHT_PX = 130;
const NEIGHBOURHOOD_M = 120;

const isLevel = (value: unknown): boolean => typeof value === "number" && value >= 0 && value <= 1;

export const audible = new Observable(false);
export const volumes = {
  music: setting<number>("music", 0.5, isLevel),
  ambience: setting<number>("ambience", 0.7, isLevel),
  traffic: setting<number>("traffic", 0.7, isLevel),
};

const coverAround = memoLast((areas: readonly AreaRow[], x: number, y: number) => {
  const places: Point[] = [[x, y], ...circle([x, y], NEIGHBOURHOOD_M, 8)];
  const kinds = places.map((at) =>
    areas
      .filter(({ outline }) => isNear(boxOf(outline), at, 0) && ringContains(outline, at))
      .reduce((top, { kind }) => Math.max(top, AreaKindNames.indexOf(kind)), -1),
  );
  const share = (kind: AreaKind): number =>
    kinds.filter((each) => AreaKindNames[each] === kind).length / places.length;
  return {
    forest: Math.min(1, share("forest") + share("park") / 2),
    water: Math.sqrt(share("water")),
  };
});

/** Builds the voices, and gives the function that keeps them in step with the town. */
function compose(context: AudioContext, game: Game): () => void {
  const limiter = new DynamicsCompressorNode(context);
  limiter.connect(context.destination);
  const bus = (level: Observable<number>): AudioNode => {
    const node = new GainNode(context, { gain: level.value ** 2 });
    level.subscribe(() => node.gain.setTargetAtTime(level.value ** 2, context.currentTime, 0.05));
    node.connect(limiter);
    return node;
  };
  const music = new Music(bus(volumes.music));
  const ambience = new Ambience(bus(volumes.ambience));
  const traffic = new Traffic(bus(volumes.traffic));

  return () => {
    const scene = game.scene();
    const { replica, view, mPerPx } = scene;
    const { centre } = view.framing;
    const { night } = lightingAt(game.minuteShown());
    const [heightM, timeS] = [EAR_HEIGHT_PX * mPerPx, context.currentTime];
    const sources = (replica.town.rows[0]?.ticks_per_s ? bodiesOf(scene) : []).map(
      ({ at, headingDeg, vehicle: { id, kind, speed_dm_per_s } }): Source => ({
        at,
        headingDeg,
        id,
        kind,
        speedMPerS: speed_dm_per_s / 10,
      }),
    );
    traffic.hear(sources, { at: centre, heightM, right: [view.right[0], view.right[1]] }, timeS);
    ambience.hear({ ...coverAround(replica.area.rows, ...centre), heightM, night }, timeS);
    music.play(night, timeS);
  };
}

export function startSound(game: Game): void {
  let context: AudioContext | undefined;
  let hear: (() => void) | undefined;
  let timer: number | undefined;
  const update = (): void => {
    clearInterval(timer);
    if (!audible.value || document.hidden) return void context?.suspend();
    context ??= new AudioContext();
    hear ??= compose(context, game);
    void context.resume();
    timer = setInterval(hear, HEARING_MS);
  };
  audible.subscribe(update);
  document.addEventListener("visibilitychange", update);
}
