import { Observable } from "./observable";

/** A preference that the browser remembers, if it is willing to. */
export function setting<T>(
  name: string,
  fallback: T,
  isValid: (value: unknown) => boolean,
): Observable<T> {
  const key = `borough.setting.${name}`;
  const value = new Observable(fallback);
  try {
    const kept: unknown = JSON.parse(localStorage.getItem(key) ?? "null");
    if (isValid(kept)) value.set(kept as T);
  } catch {
    // The fallback stands.
  }
  value.subscribe(() => {
    try {
      localStorage.setItem(key, JSON.stringify(value.value ?? null));
    } catch {
      // It lasts until the page is closed.
    }
  });
  return value;
}
