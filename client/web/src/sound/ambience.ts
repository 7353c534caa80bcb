// Wind with height, and forest and sea by place.
import { smoothstep } from "../base/geometry";
import { fader, noise, strike } from "./parts";

const EASE_S = 0.5;
const WAVE_S = 7;
/** At each hearing, deep in a forest. */
const SONG_CHANCE = 0.07;

/** Shares run from 0 to 1. */
export interface Surroundings {
  heightM: number;
  forest: number;
  water: number;
  night: number;
}

export class Ambience {
  private readonly gusts: BiquadFilterNode;
  private readonly wind: AudioParam;
  private readonly leaves: AudioParam;
  private readonly surf: AudioParam;

  constructor(private readonly out: AudioNode) {
    const { context } = out;
    this.gusts = noise(context, { type: "bandpass", Q: 1.6 });
    this.wind = fader(this.gusts, out);
    this.leaves = fader(noise(context, { type: "bandpass", frequency: 3800, Q: 0.6 }), out);
    this.surf = fader(noise(context, { type: "lowpass", frequency: 750 }), out);
  }

  hear({ heightM, forest, water, night }: Surroundings, timeS: number): void {
    const aloft = smoothstep(Math.log(30), Math.log(2000), Math.log(heightM));
    const gust = 0.6 + 0.25 * Math.sin(timeS * 0.37) + 0.15 * Math.sin(timeS * 0.91);
    const wave = 0.3 + 0.7 * Math.sin((Math.PI * timeS) / WAVE_S) ** 4;
    this.gusts.frequency.setTargetAtTime(180 + 420 * gust * (0.5 + aloft), timeS, EASE_S);
    this.wind.setTargetAtTime((0.06 + 0.7 * aloft) * gust, timeS, EASE_S);
    this.leaves.setTargetAtTime(0.07 * forest * gust * (1 - aloft), timeS, EASE_S);
    this.surf.setTargetAtTime(0.7 * water * wave * (1 - aloft), timeS, EASE_S);
    if (Math.random() < SONG_CHANCE * forest * (1 - aloft)) this.sing(timeS, night > 0.5);
  }

  /** A bird by day, and a cricket by night. */
  private sing(startS: number, cricket: boolean): void {
    const hertz = cricket ? 4300 : 2200 + 1600 * Math.random();
    const [gapS, glide] = cricket ? [0.06, 1] : [0.14, 0.7 + 0.7 * Math.random()];
    for (let i = Math.floor(2 + 4 * Math.random()); i > 0; i--) {
      const timeS = startS + i * gapS;
      const pitch = strike(this.out, { timeS, hertz, level: 0.05, riseS: 0.015, lengthS: gapS });
      pitch.linearRampToValueAtTime(hertz * glide, timeS + gapS);
    }
  }
}
