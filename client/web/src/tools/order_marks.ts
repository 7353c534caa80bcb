// Where on the map an order would act: a remedy, or a change in a sketch.
import { closed } from "../base/geometry";
import {
  commandParameters,
  type Parameter,
  type ParameterUse,
  type Point,
} from "../generated/protocol";
import type { Scene, Shape } from "../map/layer";
import { shapeOf } from "../map/layers";
import type { Mark } from "../map/marks";
import { parsePoints } from "../net/codec";
import type { Order } from "../net/session";

const ROAD_M = 10;
const BUILDING_M = 20;

const parameterFor = ({ name }: Order, ...uses: ParameterUse[]): Parameter | undefined =>
  commandParameters[name]?.find(({ use }) => use && uses.includes(use));

const PLACES: readonly (ParameterUse | undefined)[] = [
  "place",
  "course",
  "stops",
  "stroke",
  "at",
  "near",
  "between",
  "area",
];

const placeOf = ({ name, args }: Order): Parameter | undefined =>
  commandParameters[name]?.find((each) => PLACES.includes(each.use) && args[each.name]);

export function pointsOf(order: Order): Point[] {
  const place = placeOf(order);
  return place && !place.subject ? parsePoints(String(order.args[place.name] ?? "")) : [];
}

/** Two points are a rectangle's opposite corners. */
export function areaOutline(corners: Point[]): Point[] {
  const [a, b] = corners;
  return a && b && corners.length === 2 ? [a, [a[0], b[1]], b, [b[0], a[1]]] : corners;
}

function shapeFor(scene: Scene, order: Order): Shape | undefined {
  const [place, points] = [placeOf(order), pointsOf(order)];
  if (place?.use === "course" || place?.use === "stops")
    return { form: "band", points, widthM: ROAD_M };
  if (place?.use === "area")
    return { form: "band", points: closed(areaOutline(points)), widthM: 0 };
  const radius = order.args[parameterFor(order, "radius")?.name ?? ""];
  if (points.length > 0) return { form: "stroke", points, radiusM: Number(radius ?? BUILDING_M) };
  const subject = (["node", "link", "building", "car_park"] as const).find(
    (each) => each === place?.subject,
  );
  return place && subject && shapeOf(scene, { subject, id: Number(order.args[place.name]) });
}

export function marksOf(scene: Scene, order: Order | undefined, text: string): Mark[] {
  const shape = order && shapeFor(scene, order);
  if (!shape) return [];
  const at = shape.form === "spot" ? shape.at : shape.points.at(-1);
  const tag: Mark[] = at ? [{ form: "tag", at, text, tone: "chosen" }] : [];
  return [{ ...shape, tone: "chosen" }, ...tag];
}
