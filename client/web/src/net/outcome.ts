// What comes of a command.
import type { ResultMessage, TableMessage } from "../generated/protocol";

/** What a query or a trial gives. */
export interface Answer extends Pick<TableMessage, "tick" | "more" | "paints" | "days" | "runs"> {
  /** Of a trial: each link whose traffic changes, with its change in a day. */
  volumes: [number, number][];
  columns: string[];
  rows: (string | number | null)[][];
}

export type Outcome = Omit<ResultMessage, "type" | "id"> & { table?: Answer };

export const failure = (error: string): Outcome => ({
  ok: false,
  error,
  summary: "",
  selected: [],
});
