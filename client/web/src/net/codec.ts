// Turns the wire's values into the generated types and back, by the generated field tables.
import { decode, encode } from "@msgpack/msgpack";
import { layerFields, messageFields } from "../generated/protocol";
import type { ClientMessage, Field, LayerRows, Point, ServerMessage } from "../generated/protocol";

const DM_PER_M = 10;

function decodePoints(steps: number[]): Point[] {
  const points: Point[] = [];
  for (let i = 0, x = 0, y = 0; i < steps.length; i += 2) {
    x += steps[i] ?? 0;
    y += steps[i + 1] ?? 0;
    points.push([x / DM_PER_M, y / DM_PER_M]);
  }
  return points;
}

function decodeValue(form: Field[1], value: unknown): unknown {
  if (form === "plain") return value;
  if (form === "points") return decodePoints(value as number[]);
  // A choice added by a later server is shown as the first, which beats failing to draw.
  return form[value as number] ?? form[0];
}

export function decodeRow<L extends keyof LayerRows>(layer: L, items: unknown[]): LayerRows[L] {
  const row: Record<string, unknown> = {};
  layerFields[layer].forEach(([name, form], i) => (row[name] = decodeValue(form, items[i])));
  return row as unknown as LayerRows[L];
}

/** Returns nothing for a type of message that this client does not know. */
export function decodeMessage(bytes: ArrayBuffer): ServerMessage | undefined {
  const message = decode(bytes) as Record<string, unknown> & Pick<ServerMessage, "type">;
  if (!Object.hasOwn(messageFields, message.type)) return undefined;
  for (const [name, form] of messageFields[message.type]) {
    message[name] = decodeValue(form, message[name]);
  }
  return message as unknown as ServerMessage;
}

export function encodeMessage(message: ClientMessage): Uint8Array {
  const wire: Record<string, unknown> = { ...message };
  for (const [name, form] of messageFields[message.type]) {
    if (typeof form !== "string") wire[name] = form.indexOf(wire[name] as string);
  }
  return encode(wire);
}

export function parsePoints(argument: string): Point[] {
  return [...argument.matchAll(/([-\d.]+),([-\d.]+)/g)].map(([, x, y]) => [Number(x), Number(y)]);
}

/** Points as a command's argument takes them. */
export function pointsArgument(points: readonly Point[]): string {
  return points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(";");
}
