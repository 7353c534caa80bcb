// Where on the map an order would act: a remedy, or a change in a sketch.
import type { Point } from "../generated/protocol";
import type { Scene, Shape } from "../map/layer";
import { shapeOf } from "../map/layers";
import type { Mark } from "../map/marks";
import { parsePoints } from "../net/codec";
import type { Order } from "../net/session";

const ROAD_M = 10;
const BUILDING_M = 20;

export const pointsOf = ({ args }: Order): Point[] =>
  parsePoints(String(args.points ?? args.stops ?? args.at ?? ""));

function shapeFor(scene: Scene, order: Order): Shape | undefined {
  const { name, args } = order;
  const points = pointsOf(order);
  if (name === "build_road" || name === "build_bus_line")
    return { form: "band", points, widthM: ROAD_M };
  if (points.length > 0)
    return { form: "stroke", points, radiusM: Number(args.radius_m ?? BUILDING_M) };
  const subject = (["node", "link", "building"] as const).find((each) => each in args);
  return subject && shapeOf(scene, { subject, id: Number(args[subject]) });
}

export function marksOf(scene: Scene, order: Order | undefined, text: string): Mark[] {
  const shape = order && shapeFor(scene, order);
  if (!shape) return [];
  const at = shape.form === "spot" ? shape.at : shape.points.at(-1);
  const tag: Mark[] = at ? [{ form: "tag", at, text, tone: "chosen" }] : [];
  return [{ ...shape, tone: "chosen" }, ...tag];
}
