// Slow chords under a wandering pentatonic tune, which thins out at night.
import { clamp } from "../base/geometry";
import { strike } from "./parts";

const BEAT_S = 0.85;
const BAR_BEATS = 8;
const AHEAD_S = 1.5;
const KEY_HZ = 146.83;
/** In semitones from the key note. */
const CHORDS = [
  [0, 7, 16],
  [-3, 4, 12],
  [-7, 0, 9],
  [-5, 2, 11],
  [0, 7, 14],
  [-7, 4, 9],
  [-10, 5, 9],
  [-5, 2, 7],
];
const SCALE = [12, 14, 16, 19, 21, 24, 26, 28, 31];

const hertzOf = (semitones: number): number => KEY_HZ * 2 ** (semitones / 12);

export class Music {
  private readonly hall: AudioNode;
  private beat = 0;
  private nextS = 0;
  private degree = 3;

  constructor(out: AudioNode) {
    const { context } = out;
    const echo = new DelayNode(context, { delayTime: BEAT_S * 0.75 });
    this.hall = new BiquadFilterNode(context, { frequency: 1800 });
    this.hall.connect(out);
    this.hall
      .connect(echo)
      .connect(new GainNode(context, { gain: 0.35 }))
      .connect(this.hall);
  }

  /** Schedules the notes of the next moment. */
  play(night: number, nowS: number): void {
    for (this.nextS = Math.max(this.nextS, nowS); this.nextS < nowS + AHEAD_S; this.beat++) {
      const timeS = this.nextS;
      this.nextS += BEAT_S;
      const chord = this.beat % BAR_BEATS ? [] : CHORDS[(this.beat / BAR_BEATS) % CHORDS.length];
      for (const note of chord ?? []) {
        strike(this.hall, { timeS, hertz: hertzOf(note), level: 0.06, riseS: 2.2, lengthS: 16 });
      }
      if (Math.random() > 0.5 - 0.25 * night) continue;
      this.degree = clamp(this.degree + Math.round(4 * Math.random() - 2), 0, SCALE.length - 1);
      strike(this.hall, {
        timeS,
        hertz: hertzOf(SCALE[this.degree] ?? 0),
        level: 0.07,
        riseS: 0.02,
        lengthS: 3.5,
      });
    }
  }
}
