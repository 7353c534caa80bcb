import { distance } from "../base/geometry";
import { Observable } from "../base/observable";
import type { Point } from "../generated/protocol";
import type { Mark } from "../map/marks";
import { pointsArgument } from "../net/codec";
import type { Order } from "../net/session";
import type { Tool, ToolContext } from "./tool";

/** A click this near the last point means that point. */
const SAME_POINT_PX = 8;

/** A tool that makes one command of two clicked points or more. */
export abstract class PointsTool<Options> implements Tool {
  readonly points = new Observable<Point[]>([]);
  readonly options: Observable<Options>;
  private building = false;

  constructor(
    protected readonly context: ToolContext,
    options: Options,
  ) {
    this.options = new Observable(options);
    for (const cause of [this.points, this.options])
      cause.subscribe(() => context.refreshPreview());
  }

  protected abstract orderWith(points: string): Order;

  protected abstract sketchWidthM(): number;

  /** Where a click would put the next point. */
  protected snapped(at: Point): Point {
    return at;
  }

  /** What the command is given for some clicked points. */
  protected shaped(points: Point[]): Point[] {
    return points;
  }

  click(at: Point, again: boolean): void {
    if (again) this.finish();
    else this.points.set(this.courseTo(at));
  }

  proposal(): Order | undefined {
    return this.orderFor(this.courseTo(this.context.pointer.value));
  }

  /** What is refused stays sketched, so that it can be mended. */
  finish(): void {
    const wanted = this.orderFor(this.points.value) ?? this.proposal();
    if (!wanted || this.building) return;
    this.building = true;
    void this.context.run(wanted).then((built) => {
      this.building = false;
      if (built) this.cancel();
    });
  }

  undo(): boolean {
    const begun = this.points.value.length > 0;
    this.points.set(this.points.value.slice(0, -1));
    return begun;
  }

  cancel(): boolean {
    const begun = this.points.value.length > 0;
    this.points.set([]);
    return begun;
  }

  marks(): Mark[] {
    const points = this.courseTo(this.context.pointer.value);
    const { tone } = this.context.preview;
    const handles = points.map((at): Mark => ({ form: "handle", at, tone }));
    return [
      { form: "band", points: this.shaped(points), widthM: this.sketchWidthM(), tone },
      ...handles,
    ];
  }

  private courseTo(end: Point | undefined): Point[] {
    const points = this.points.value;
    const last = points.at(-1);
    const nearM = SAME_POINT_PX * this.context.camera.value.mPerPx;
    if (!end) return points;
    const next = this.snapped(end);
    const same = last && Math.min(distance(last, end), distance(last, next)) < nearM;
    return same ? points : [...points, next];
  }

  private orderFor(course: Point[]): Order | undefined {
    return course.length < 2 ? undefined : this.orderWith(pointsArgument(this.shaped(course)));
  }
}
