import { closed, distance } from "../base/geometry";
import { Observable } from "../base/observable";
import type { CommandArgs, Point, RoadRow } from "../generated/protocol";
import { pick } from "../map/layers";
import type { Mark } from "../map/marks";
import { pointsArgument } from "../net/codec";
import type { Order } from "../net/session";
import { areaOutline } from "./order_marks";
import type { Tool, ToolContext } from "./tool";

export const EXTENTS = ["link", "run", "stretch", "street", "area"] as const;
export type Extent = (typeof EXTENTS)[number];
/** The arguments by which a road command selects its links. */
export type Selector = CommandArgs["reopen_road"];

/** A click this near the last point means that point. */
const SAME_POINT_PX = 8;

function middleOf({ course }: RoadRow): Point {
  const [a = [0, 0], b = a] = course.slice(Math.floor(course.length / 2) - 1);
  return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
}

/** A tool that makes one command of a link, a run, a stretch, a street or an area. */
export abstract class LinksTool implements Tool {
  readonly extent: Observable<Extent>;
  /** Of a stretch or an area. */
  readonly points = new Observable<Point[]>([]);

  constructor(
    protected readonly context: ToolContext,
    extent: Extent,
  ) {
    this.extent = new Observable(extent);
    this.extent.subscribe(() => this.cancel());
    this.points.subscribe(() => context.refreshPreview());
  }

  protected abstract orderWith(selector: Selector, at: Point): Order;

  protected tone(): Mark["tone"] {
    return this.context.preview.tone;
  }

  click(at: Point, again: boolean): void {
    const { value: extent } = this.extent;
    if (extent === "area" && again) this.finish();
    else if (extent === "area" || (extent === "stretch" && this.points.value.length === 0))
      this.points.set(again ? this.points.value : this.pointsTo(at));
    else if (!again) this.give(this.orderAt(at));
  }

  proposal(): Order | undefined {
    return this.orderAt(this.context.pointer.value);
  }

  finish(): void {
    if (this.points.value.length > 0) this.give(this.orderAt(undefined) ?? this.proposal());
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
    const tone = this.tone();
    const points = this.points.value.length > 0 ? this.pointsTo(this.context.pointer.value) : [];
    const marks = points.map((at): Mark => ({ form: "handle", at, tone }));
    if (this.extent.value === "area" && points.length > 1)
      marks.push({ form: "band", points: closed(areaOutline(points)), widthM: 0, tone: "hover" });
    return [...marks, ...this.context.preview.selectionMarks(tone)];
  }

  protected orderAt(at: Point | undefined): Order | undefined {
    const points = this.pointsTo(at);
    const [selector, last] = [this.selectorFor(points), points.at(-1)];
    return selector && last && this.orderWith(selector, last);
  }

  /** What is refused keeps its points, so that it can be mended. */
  private give(order: Order | undefined): void {
    if (order) void this.context.run(order).then((done) => done && this.cancel());
  }

  private pointsTo(end: Point | undefined): Point[] {
    const [points, last] = [this.points.value, this.points.value.at(-1)];
    const nearM = SAME_POINT_PX * this.context.camera.value.mPerPx;
    return !end || (last && distance(last, end) < nearM) ? points : [...points, end];
  }

  private selectorFor(points: Point[]): Selector | undefined {
    const { value: extent } = this.extent;
    if (extent === "stretch" || extent === "area") {
      const key = extent === "area" ? "area" : "between";
      return points.length > 1 ? { [key]: pointsArgument(points) } : undefined;
    }
    const scene = this.context.scene();
    const id = points[0] && pick(scene, points[0], ["link"])?.id;
    const road = scene.replica.road.rows.find((each) => each.id === id);
    if (!road) return undefined;
    return extent === "street"
      ? { street: road.name, near: pointsArgument([middleOf(road)]) }
      : { link: road.id, whole: extent === "run" };
  }
}
