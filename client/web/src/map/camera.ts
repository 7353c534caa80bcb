import { clamp, ORIGIN } from "../base/geometry";
import { Observable } from "../base/observable";
import type { Point } from "../generated/protocol";
import type { View } from "../net/session";

export const CLOSEST_M_PER_PX = 0.08;
export const FARTHEST_M_PER_PX = 256;
const STARTING_M_PER_PX = 0.7;
/** How far beyond the roads one may wander, so that the town cannot be lost. */
const ROAMING_M = 5000;

export interface Framing {
  centre: Point;
  mPerPx: number;
  widthPx: number;
  heightPx: number;
}

/** Which part of the town is on the screen. */
export class Camera extends Observable<Framing> {
  constructor(
    private readonly home: Point,
    private readonly bounds: readonly Point[],
  ) {
    super({ centre: home, mPerPx: STARTING_M_PER_PX, widthPx: 1, heightPx: 1 });
  }

  moveTo([x, y]: Point, mPerPx = this.value.mPerPx): void {
    const [[west, south] = ORIGIN, [east, north] = ORIGIN] = this.bounds;
    this.set({
      ...this.value,
      centre: [
        clamp(x, west - ROAMING_M, east + ROAMING_M),
        clamp(y, south - ROAMING_M, north + ROAMING_M),
      ],
      mPerPx: clamp(mPerPx, CLOSEST_M_PER_PX, FARTHEST_M_PER_PX),
    });
  }

  resize(widthPx: number, heightPx: number): void {
    this.set({ ...this.value, widthPx, heightPx });
  }

  pan(rightPx: number, downPx: number): void {
    const { widthPx, heightPx } = this.value;
    this.moveTo(this.toTown([widthPx / 2 + rightPx, heightPx / 2 + downPx]));
  }

  /** Each step in is half as close again; negative steps go out. */
  zoom(steps: number): void {
    this.moveTo(this.value.centre, this.value.mPerPx / 1.5 ** steps);
  }

  goHome(): void {
    this.moveTo(this.home, STARTING_M_PER_PX);
  }

  showAll(): void {
    const [[west, south] = ORIGIN, [east, north] = ORIGIN] = this.bounds;
    const { widthPx, heightPx } = this.value;
    const fit = Math.max((east - west) / widthPx, (north - south) / heightPx);
    this.moveTo([(west + east) / 2, (south + north) / 2], fit * 1.15);
  }

  toTown([left, top]: Point): Point {
    const { centre, mPerPx, widthPx, heightPx } = this.value;
    return [centre[0] + (left - widthPx / 2) * mPerPx, centre[1] - (top - heightPx / 2) * mPerPx];
  }

  get view(): View {
    const [west_m, north_m] = this.toTown([0, 0]);
    const [east_m, south_m] = this.toTown([this.value.widthPx, this.value.heightPx]);
    return { west_m, south_m, east_m, north_m, m_per_px: this.value.mPerPx };
  }
}
