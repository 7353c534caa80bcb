import type { Order } from "./session";

const ARGUMENT = /\s+(\w+)=(?:"([^"]*)"|'([^']*)'|(\S*))/g;

/** Reads `name key=value key="two words"`, or gives nothing if the line has another form. */
export function parseCommandLine(line: string): Order | undefined {
  const name = line.replace(ARGUMENT, "").trim();
  if (!/^\w+$/.test(name)) return undefined;
  const args: Order["args"] = {};
  for (const [, key = "", doubleQuoted, singleQuoted, bare] of line.matchAll(ARGUMENT)) {
    args[key] = doubleQuoted ?? singleQuoted ?? bare ?? "";
  }
  return { name, args };
}

/** An order as the server's `what_if` reads it. */
export function commandLine({ name, args }: Order): string {
  const quoted = (value: unknown): string => `"${String(value).replace(/["\\]/g, "\\$&")}"`;
  const written = (value: unknown): string =>
    typeof value === "boolean" ? (value ? "yes" : "no") : quoted(value);
  return [name, ...Object.entries(args).map(([key, value]) => `${key}=${written(value)}`)].join(
    " ",
  );
}
