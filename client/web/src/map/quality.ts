// Trades looks for speed when frames are slow.
import { setting } from "../base/setting";

export const GRAPHICS = ["automatic", "best", "fastest"] as const;
export const graphics = setting<(typeof GRAPHICS)[number]>("graphics", "automatic", (value) =>
  GRAPHICS.some((each) => each === value),
);

export interface Quality {
  /** The most canvas pixels to a CSS pixel. */
  sharpness: number;
  /** Shadows, textures and the fullest woods. */
  rich: boolean;
}

const BEST: Quality = { sharpness: 2, rich: true };
const PLAIN: Quality = { sharpness: 1, rich: false };
const FASTEST: Quality = { sharpness: 0.7, rich: false };
const LEVELS = [BEST, { sharpness: 1, rich: true }, PLAIN, FASTEST];

const SLOW_MS = 45;
const QUICK_MS = 20;
/** So many slow frames lower the quality. It takes far more quick ones to raise it. */
const SLOW_FRAMES = 12;
const QUICK_FRAMES = 600;
const LONGEST_REST_MS = 500;

export class Governor {
  private level: number;
  private streak = 0;
  private restUntilMs = 0;

  constructor(software: boolean) {
    this.level = LEVELS.indexOf(software ? PLAIN : BEST);
  }

  get quality(): Quality {
    if (graphics.value === "best") return BEST;
    return graphics.value === "fastest" ? FASTEST : (LEVELS[this.level] ?? FASTEST);
  }

  /** After a slow frame the machine gets as long again for everything else. */
  get resting(): boolean {
    return performance.now() < this.restUntilMs;
  }

  /** Hears how long a frame took to finish. */
  hear(frameMs: number): void {
    if (frameMs > SLOW_MS) {
      this.restUntilMs = performance.now() + Math.min(frameMs, LONGEST_REST_MS);
      this.streak = Math.min(this.streak, 0) - 1;
    } else if (frameMs < QUICK_MS) {
      this.streak++;
    }
    if (this.streak > -SLOW_FRAMES && this.streak < QUICK_FRAMES) return;
    this.level = Math.max(0, Math.min(LEVELS.length - 1, this.level - Math.sign(this.streak)));
    this.streak = 0;
  }
}
