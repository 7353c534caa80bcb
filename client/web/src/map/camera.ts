import {
  beside,
  between,
  boxOf,
  clamp,
  distance,
  ORIGIN,
  smoothstep,
  turnDeg,
} from "../base/geometry";
import { Observable } from "../base/observable";
import type { Point } from "../generated/protocol";
import type { View } from "../net/session";
import { type Framing, type Projection, projectionOf } from "./projection";

const CLOSEST_M_PER_PX = 0.05;
const FARTHEST_M_PER_PX = 256;
const STEEPEST_DEG = 62;
const START = { mPerPx: 0.45, bearingDeg: 0, pitchDeg: 40 };
/** How far beyond the roads one may wander, so that the town cannot be lost. */
const ROAMING_M = 5000;
const SHOWING_M_PER_PX = 0.3;
/** The panels on both sides, and a caption. */
const PANELS_PX = 900;
const CAPTION_SHIFT_PX = 110;
const NUDGE_MS = 220;
const FLIGHT_MS = 900;

export type Aim = Partial<Omit<Framing, "widthPx" | "heightPx">>;

interface Flight {
  from: Framing;
  to: Framing;
  startMs: number;
  durationMs: number;
}

/** Which part of the town is on the screen, and from where it is seen. */
export class Camera extends Observable<Framing> {
  /** Whether it stays with the subject of the open card. Moving it elsewhere ends that. */
  readonly following = new Observable(false);
  private flight: Flight | undefined;

  constructor(
    private readonly home: Point,
    private readonly bounds: readonly Point[],
  ) {
    super({ centre: home, ...START, widthPx: innerWidth || 1, heightPx: innerHeight || 1 });
  }

  get projection(): Projection {
    return projectionOf(this.value);
  }

  /** Where it will come to rest. */
  get goal(): Framing {
    return this.flight?.to ?? this.value;
  }

  get view(): View {
    const [west_m, south_m, east_m, north_m] = this.projection.box;
    return { west_m, south_m, east_m, north_m, m_per_px: this.value.mPerPx };
  }

  jump(aim: Aim): void {
    this.flight = undefined;
    if (aim.centre) this.following.set(false);
    this.set(this.limited({ ...this.value, ...aim }));
  }

  fly(aim: Aim, durationMs = FLIGHT_MS): void {
    const to = this.limited({ ...this.goal, ...aim });
    if (aim.centre) this.following.set(false);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) durationMs = 1;
    this.flight = { from: this.value, to, startMs: performance.now(), durationMs };
  }

  /** Call once a frame. */
  advance(): void {
    if (!this.flight) return;
    const { from, to, startMs, durationMs } = this.flight;
    const share = Math.min(1, (performance.now() - startMs) / durationMs);
    if (share === 1) this.flight = undefined;
    // A nudge starts at full speed, so that a held key moves evenly.
    const t = durationMs > NUDGE_MS ? smoothstep(0, 1, share) : share * (2 - share);
    // A long flight climbs until both of its ends would be in view.
    const spanM = from.widthPx * Math.max(from.mPerPx, to.mPerPx);
    const climb = Math.max(1, distance(from.centre, to.centre) / spanM) ** (4 * t * (1 - t));
    this.set({
      ...this.value,
      centre: this.following.value ? this.value.centre : between(from.centre, to.centre, t),
      mPerPx: from.mPerPx * (to.mPerPx / from.mPerPx) ** t * (this.following.value ? 1 : climb),
      bearingDeg: from.bearingDeg + turnDeg(from.bearingDeg, to.bearingDeg) * t,
      pitchDeg: from.pitchDeg + (to.pitchDeg - from.pitchDeg) * t,
    });
  }

  /** Closes a share of the gap to something that moves. */
  chase(at: Point, share: number): void {
    const { centre, mPerPx } = this.value;
    if (distance(centre, at) < mPerPx / 4) return;
    this.set({ ...this.value, centre: between(centre, at, share) });
  }

  resize(widthPx: number, heightPx: number): void {
    if (widthPx > 0 && heightPx > 0) this.set({ ...this.value, widthPx, heightPx });
  }

  /** Changes the aim, keeping a place in town under a pixel. */
  pin(place: Point, pixel: Point, aim: Aim = {}): void {
    this.jump({ ...aim, centre: this.centreFor(place, pixel, { ...this.value, ...aim }) });
  }

  pan(rightPx: number, downPx: number): void {
    const { widthPx, heightPx } = this.value;
    const centre = projectionOf(this.goal).toTown([widthPx / 2 + rightPx, heightPx / 2 + downPx]);
    this.fly({ centre }, NUDGE_MS);
  }

  /** Each step in is half as close again; negative steps go out. */
  zoom(steps: number, towards?: Point): void {
    const mPerPx = this.goal.mPerPx / 1.5 ** steps;
    if (!towards || this.following.value) {
      this.fly({ mPerPx }, NUDGE_MS);
      return;
    }
    const place = this.projection.toTown(towards);
    const centre = this.centreFor(place, towards, { ...this.goal, mPerPx });
    this.fly({ mPerPx, centre }, NUDGE_MS);
  }

  turn(byDeg: number, tiltDeg = 0): void {
    const { bearingDeg, pitchDeg } = this.goal;
    this.fly({ bearingDeg: bearingDeg + byDeg, pitchDeg: pitchDeg + tiltDeg }, NUDGE_MS);
  }

  /** Faces north; if it already does, swaps between the plan and the tilted view. */
  straighten(): void {
    const { bearingDeg, pitchDeg } = this.goal;
    const north = Math.abs(bearingDeg) < 0.5;
    this.fly(north ? { pitchDeg: pitchDeg > 1 ? 0 : START.pitchDeg } : { bearingDeg: 0 }, 500);
  }

  goHome(): void {
    this.fly({ centre: this.home, ...START });
  }

  /** Brings some places into the middle of the screen, which the panels leave free; or above a
   * panel that covers this share of it from the foot. */
  show(places: readonly Point[], coveredShare = 0): void {
    if (places.length === 0) return;
    const { widthPx, heightPx, bearingDeg } = this.goal;
    const up = { at: ORIGIN, headingDeg: 90 - bearingDeg };
    const dot = ([x, y]: Point, [east, north]: Point): number => x * east + y * north;
    const [left, near, right, far] = boxOf(
      places.map((at): Point => [dot(at, beside(up, 0, 1)), dot(at, beside(up, 1, 0))]),
    );
    const freePx = Math.max(widthPx / 3, Math.min(0.7 * widthPx, widthPx - PANELS_PX));
    const mPerPx = Math.max(
      SHOWING_M_PER_PX,
      (right - left) / freePx,
      (far - near) / (0.6 * (1 - coveredShare) * heightPx),
    );
    // Captions stand to the right of their places.
    const shiftM = places.length > 1 && widthPx > PANELS_PX ? CAPTION_SHIFT_PX * mPerPx : 0;
    const liftM = (coveredShare / 3) * heightPx * mPerPx;
    this.fly({ centre: beside(up, (near + far) / 2 - liftM, (left + right) / 2 + shiftM), mPerPx });
  }

  showAll(): void {
    const [[west, south] = ORIGIN, [east, north] = ORIGIN] = this.bounds;
    const { widthPx, heightPx } = this.value;
    const mPerPx = 1.2 * Math.max((east - west) / widthPx, (north - south) / heightPx);
    const centre: Point = [(west + east) / 2, (south + north) / 2];
    this.fly({ centre, mPerPx, bearingDeg: 0, pitchDeg: 20 });
  }

  private centreFor(place: Point, pixel: Point, wanted: Framing): Point {
    const framing = this.limited(wanted);
    const [x, y] = projectionOf(framing).toTown(pixel);
    return [framing.centre[0] + place[0] - x, framing.centre[1] + place[1] - y];
  }

  private limited(framing: Framing): Framing {
    const [[west, south] = ORIGIN, [east, north] = ORIGIN] = this.bounds;
    return {
      ...framing,
      centre: [
        clamp(framing.centre[0], west - ROAMING_M, east + ROAMING_M),
        clamp(framing.centre[1], south - ROAMING_M, north + ROAMING_M),
      ],
      mPerPx: clamp(framing.mPerPx, CLOSEST_M_PER_PX, FARTHEST_M_PER_PX),
      bearingDeg: turnDeg(0, framing.bearingDeg),
      pitchDeg: clamp(framing.pitchDeg, 0, STEEPEST_DEG),
    };
  }
}
