// Keeps on the graphics card what the layers describe, and nothing else.
import { distance } from "../base/geometry";
import { sameItems } from "../base/memo";
import { Drawable, Instances, type Model } from "../gl/buffers";
import type { Chunk, MapLayer, Scene } from "./layer";

/** Something this far outside the view may still cast a shadow into it. */
const SHADOW_REACH_M = 30;

interface Slot {
  wanted: Chunk;
  built?: { inputs: readonly unknown[]; drawable: Drawable };
}

export class Stage {
  private readonly slots = new Map<MapLayer, Map<string, Slot>>();
  private readonly models = new Map<Model, { drawable: Drawable; instances: Instances }>();
  private readonly planned = new Map<MapLayer, unknown[]>();
  /** Chunks that are no longer wanted. They stay until their replacements are built. */
  private leaving: Drawable[] = [];
  private stale: Slot[] = [];

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly layers: readonly MapLayer[],
  ) {}

  /** Learns which chunks are wanted. `vantage` stands for the view, and changes more seldom. */
  plan(scene: Scene, rich: boolean, vantage: string): void {
    let changed = false;
    for (const layer of this.layers) {
      if (!layer.chunks) continue;
      const inputs = [vantage, rich, scene.lens, ...(layer.inputs?.(scene) ?? [])];
      if (sameItems(inputs, this.planned.get(layer) ?? [])) continue;
      this.planned.set(layer, inputs);
      this.want(layer, layer.chunks(scene, rich));
      changed = true;
    }
    if (!changed) return;
    const gapM = ({ wanted: { at } }: Slot): number =>
      at ? distance(at, scene.view.framing.centre) : -1;
    this.stale = this.allSlots()
      .filter(({ wanted, built }) => !built || !sameItems(built.inputs, wanted.inputs))
      .sort((a, b) => gapM(b) - gapM(a));
  }

  /** Builds chunks until the time is spent. Says whether the picture has changed. */
  build(budgetMs: number): boolean {
    const changed = this.stale.length + this.leaving.length > 0;
    for (const endMs = performance.now() + budgetMs; performance.now() < endMs;) {
      const slot = this.stale.pop();
      if (!slot) break;
      slot.built?.drawable.free();
      slot.built = {
        inputs: slot.wanted.inputs,
        drawable: new Drawable(this.gl, slot.wanted.build),
      };
    }
    if (this.stale.length === 0) {
      for (const drawable of this.leaving) drawable.free();
      this.leaving = [];
    }
    return changed;
  }

  /** What to draw, with the moving things in their places. */
  visible(scene: Scene): Drawable[] {
    for (const { instances } of this.models.values()) instances.count = 0;
    for (const layer of this.layers) layer.move?.(scene, (model) => this.instancesOf(model));
    const things = this.allSlots()
      .flatMap(({ built }) => built?.drawable ?? [])
      .concat(this.leaving)
      .filter(({ corners }) => scene.view.sees(corners, SHADOW_REACH_M));
    for (const { drawable, instances } of this.models.values()) {
      drawable.place(instances);
      things.push(drawable);
    }
    // The land comes last, so that only what still shows of it is shaded.
    return things.reverse();
  }

  private allSlots(): Slot[] {
    return [...this.slots.values()].flatMap((slots) => [...slots.values()]);
  }

  private want(layer: MapLayer, chunks: Chunk[]): void {
    const old = this.slots.get(layer) ?? new Map<string, Slot>();
    const slots = new Map<string, Slot>();
    for (const wanted of chunks) {
      slots.set(wanted.key, { wanted, built: old.get(wanted.key)?.built });
      old.delete(wanted.key);
    }
    for (const { built } of old.values()) if (built) this.leaving.push(built.drawable);
    this.slots.set(layer, slots);
  }

  private instancesOf(model: Model): Instances {
    let entry = this.models.get(model);
    if (!entry) {
      entry = { drawable: new Drawable(this.gl, model, true), instances: new Instances() };
      this.models.set(model, entry);
    }
    return entry.instances;
  }
}
