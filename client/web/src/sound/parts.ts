// What the voices are made of.
import { memoEach } from "../base/memo";

const NOISE_S = 4;

const noiseOf = memoEach((context: BaseAudioContext) => {
  const buffer = context.createBuffer(1, NOISE_S * context.sampleRate, context.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) samples[i] = 2 * Math.random() - 1;
  return buffer;
});

/** Endless noise through a filter. */
export function noise(context: BaseAudioContext, filter: BiquadFilterOptions): BiquadFilterNode {
  const source = new AudioBufferSourceNode(context, { buffer: noiseOf(context), loop: true });
  const filtered = new BiquadFilterNode(context, filter);
  source.connect(filtered);
  source.start(0, Math.random() * NOISE_S);
  return filtered;
}

/** Puts a silent gain between two nodes, and gives its level. */
export function fader(from: AudioNode, to: AudioNode): AudioParam {
  const node = new GainNode(from.context, { gain: 0 });
  from.connect(node).connect(to);
  return node.gain;
}

interface Note {
  timeS: number;
  hertz: number;
  level: number;
  riseS: number;
  lengthS: number;
}

/** A sine that swells and dies away. Gives its pitch, for bending. */
export function strike(out: AudioNode, { timeS, hertz, level, riseS, lengthS }: Note): AudioParam {
  const tone = new OscillatorNode(out.context, { frequency: hertz });
  fader(tone, out)
    .setValueAtTime(0, timeS)
    .linearRampToValueAtTime(level, timeS + riseS)
    .exponentialRampToValueAtTime(level / 500, timeS + lengthS);
  tone.start(timeS);
  tone.stop(timeS + lengthS);
  return tone.frequency.setValueAtTime(hertz, timeS);
}
