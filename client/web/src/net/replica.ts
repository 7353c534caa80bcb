import { memoLast } from "../base/memo";
import { Observable } from "../base/observable";
import { layerFields, PatchAction } from "../generated/protocol";
import type { LayerRows, Patch } from "../generated/protocol";
import { decodeRow } from "./codec";

type LayerName = keyof LayerRows;
export type Part<Row> = ReadonlyMap<number, Row>;
export type Parts<Row> = ReadonlyMap<string, Part<Row>>;

function merge<Row extends { id: number }>(parts: Parts<Row>): Row[] {
  const rows = new Map<number, Row>();
  for (const part of parts.values()) for (const row of part.values()) rows.set(row.id, row);
  return [...rows.values()].sort((a, b) => a.id - b.id);
}

/** One layer's parts. A patch replaces what it touches, so identity tells what has changed. */
export class ReplicaLayer<Row extends { id: number }> extends Observable<Parts<Row>> {
  private readonly merged = memoLast(merge<Row>);

  constructor(private readonly decode: (items: unknown[]) => Row) {
    super(new Map());
  }

  /** The rows of all parts, each once, by rising id. The same array until the layer changes. */
  get rows(): readonly Row[] {
    return this.merged(this.value);
  }

  find(id: number): Row | undefined {
    for (const part of this.value.values()) if (part.has(id)) return part.get(id);
    return undefined;
  }

  apply(patches: readonly Patch[]): void {
    if (patches.length === 0) return;
    const parts = new Map(this.value);
    for (const [, name, action, rows, droppedIds] of patches) {
      if (action === PatchAction.forget) {
        parts.delete(name);
        continue;
      }
      const part = new Map(action === PatchAction.change ? parts.get(name) : undefined);
      for (const id of droppedIds) part.delete(id);
      for (const row of rows.map(this.decode)) part.set(row.id, row);
      parts.set(name, part);
    }
    this.set(parts);
  }
}

/** What the server has shown this client: a member for each declared layer. */
export type Replica = { readonly [L in LayerName]: ReplicaLayer<LayerRows[L]> };

const layerNames = Object.keys(layerFields) as LayerName[];

export function createReplica(): Replica {
  return Object.fromEntries(
    layerNames.map((name) => [name, new ReplicaLayer((items) => decodeRow(name, items))]),
  ) as Replica;
}

export function applyPatches(replica: Replica, patches: readonly Patch[]): void {
  for (const name of layerNames) replica[name].apply(patches.filter(([layer]) => layer === name));
}

export function clearReplica(replica: Replica): void {
  for (const name of layerNames) replica[name].set(new Map());
}
