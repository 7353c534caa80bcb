import { useLayoutEffect, useState } from "preact/hooks";
import type { Observable } from "../base/observable";
import type { ReplicaLayer } from "../net/replica";

/** An observable's value. The component is drawn again when it changes. */
export function useWatch<T>(source: Observable<T>): T {
  const [, redraw] = useState({});
  const seen = source.value;
  useLayoutEffect(() => {
    // It may have changed between the drawing and now.
    if (source.value !== seen) redraw({});
    return source.subscribe(() => redraw({}));
  }, [source]);
  return seen;
}

export function useRows<Row extends { id: number }>(layer: ReplicaLayer<Row>): readonly Row[] {
  useWatch(layer);
  return layer.rows;
}
