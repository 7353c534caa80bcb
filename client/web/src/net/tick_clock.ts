/** How long a disagreement with the server takes to fade to about a third. */
const SETTLE_S = 0.4;
/** A disagreement worth more time than this is jumped over. */
const JUMP_S = 1;

/** Estimates the town's tick between frames, smoothing over their uneven arrival. */
export class TickClock {
  private tick = 0;
  private ticksPerS = 0;
  private heardMs = 0;
  private lead = 0;

  hear(tick: number, ticksPerS: number): void {
    const lead = this.now() - tick;
    this.lead = Math.abs(lead) < ticksPerS * JUMP_S ? lead : 0;
    this.tick = tick;
    this.ticksPerS = ticksPerS;
    this.heardMs = performance.now();
  }

  stop(): void {
    this.hear(this.now(), 0);
  }

  /** The tick, with a fraction. */
  now(): number {
    const elapsedS = (performance.now() - this.heardMs) / 1000;
    return this.tick + elapsedS * this.ticksPerS + this.lead * Math.exp(-elapsedS / SETTLE_S);
  }
}
