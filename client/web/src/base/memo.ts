/** Computes again only when an argument differs from the last call's. */
export function memoLast<Args extends unknown[], T>(
  compute: (...args: Args) => T,
): (...args: Args) => T {
  let last: { args: Args; result: T } | undefined;
  return (...args) => {
    if (!last?.args.every((arg, i) => arg === args[i])) last = { args, result: compute(...args) };
    return last.result;
  };
}

/** Computes once for each object, and keeps the result as long as the object lives. */
export function memoEach<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  const results = new WeakMap<Key, T>();
  return (key) => {
    const result = results.get(key) ?? compute(key);
    results.set(key, result);
    return result;
  };
}

export function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}
