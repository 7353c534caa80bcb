// The one function that is used. The published types would bring in all of Node's globals.
declare module "papaparse" {
  export function unparse(rows: unknown[][], options: { escapeFormulae: RegExp }): string;
}
