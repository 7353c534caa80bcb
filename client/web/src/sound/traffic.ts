// The nearest vehicles, each with an engine and tyres, shifted in pitch as they come and go.
import { clamp, distance, type Pose } from "../base/geometry";
import type { Point, VehicleKind } from "../generated/protocol";
import { fader, noise } from "./parts";

const SOUND_M_PER_S = 343;
const VOICES = 6;
/** A vehicle this far away is at half its full level. */
const HALF_LEVEL_M = 18;
const EARSHOT_M = 260;
const EASE_S = 0.06;

const engines: Record<VehicleKind, { idleHz: number; level: number }> = {
  car: { idleHz: 55, level: 0.3 },
  lorry: { idleHz: 34, level: 0.5 },
  bus: { idleHz: 39, level: 0.45 },
  bicycle: { idleHz: 0, level: 0 },
  tram: { idleHz: 90, level: 0.25 },
};

export interface Ear {
  at: Point;
  heightM: number;
  /** The direction of the right ear. */
  right: Point;
}

export interface Source extends Pose {
  id: number;
  kind: VehicleKind;
  speedMPerS: number;
}

class Voice {
  id = 0;
  private readonly engine: OscillatorNode;
  private readonly tyres: BiquadFilterNode;
  private readonly side: StereoPannerNode;
  private readonly engineLevel: AudioParam;
  private readonly tyreLevel: AudioParam;

  constructor(out: AudioNode) {
    const { context } = out;
    this.side = new StereoPannerNode(context);
    this.side.connect(out);
    this.engine = new OscillatorNode(context, { type: "sawtooth" });
    const muffled = this.engine.connect(new BiquadFilterNode(context, { frequency: 380 }));
    this.engineLevel = fader(muffled, this.side);
    this.tyres = noise(context, { type: "bandpass", Q: 0.9 });
    this.tyreLevel = fader(this.tyres, this.side);
    this.engine.start();
  }

  play({ id, kind, at, headingDeg, speedMPerS }: Source, ear: Ear, timeS: number): void {
    const [east, north] = [at[0] - ear.at[0], at[1] - ear.at[1]];
    const rangeM = Math.max(1, Math.hypot(east, north, ear.heightM));
    const heading = (headingDeg * Math.PI) / 180;
    const recedingMPerS =
      (speedMPerS * (Math.cos(heading) * east + Math.sin(heading) * north)) / rangeM;
    const shift = SOUND_M_PER_S / (SOUND_M_PER_S + recedingMPerS);
    const level = (engines[kind].level * HALF_LEVEL_M) / (HALF_LEVEL_M + rangeM);
    const hertz = engines[kind].idleHz * (1 + speedMPerS / 16) * (1 + (id % 7) / 30) * shift;

    if (id !== this.id) this.engine.frequency.setValueAtTime(hertz, timeS);
    this.id = id;
    this.engine.frequency.setTargetAtTime(hertz, timeS, EASE_S);
    this.tyres.frequency.setTargetAtTime(900 * shift, timeS, EASE_S);
    this.engineLevel.setTargetAtTime(level * (0.4 + Math.min(0.6, speedMPerS / 15)), timeS, EASE_S);
    this.tyreLevel.setTargetAtTime(level * Math.min(1, speedMPerS / 18), timeS, EASE_S);
    const across = (east * ear.right[0] + north * ear.right[1]) / rangeM;
    this.side.pan.setTargetAtTime(clamp(across, -0.9, 0.9), timeS, EASE_S);
  }

  rest(timeS: number): void {
    this.id = 0;
    for (const level of [this.engineLevel, this.tyreLevel]) level.setTargetAtTime(0, timeS, EASE_S);
  }
}

export class Traffic {
  private readonly voices: Voice[];

  constructor(out: AudioNode) {
    this.voices = Array.from({ length: VOICES }, () => new Voice(out));
  }

  /** A vehicle keeps its voice for as long as it is among the nearest. */
  hear(sources: readonly Source[], ear: Ear, timeS: number): void {
    const heard = sources
      .filter(
        ({ kind, at }) =>
          engines[kind].level > 0 && Math.hypot(distance(at, ear.at), ear.heightM) < EARSHOT_M,
      )
      .sort((a, b) => distance(a.at, ear.at) - distance(b.at, ear.at))
      .slice(0, VOICES);
    const fresh = heard.filter(({ id }) => !this.voices.some((voice) => voice.id === id));
    for (const voice of this.voices) {
      const source = heard.find(({ id }) => id === voice.id) ?? fresh.pop();
      if (source) voice.play(source, ear, timeS);
      else if (voice.id) voice.rest(timeS);
    }
  }
}
