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
