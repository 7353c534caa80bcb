// What the browser remembers: the link's token, and who the player is in each town.

type Shelf = "localStorage" | "sessionStorage";

/** A proxy may serve several towns from one origin, each in its folder. */
const TOKEN_SLOT = `borough.token ${new URL(".", location.href).pathname}`;

/** Stands in for storage that the browser refuses, until the page is closed. */
const unsaved = new Map<string, string>();

function recall(shelf: Shelf, key: string): string | undefined {
  try {
    return unsaved.get(shelf + key) ?? window[shelf].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

function keep(shelf: Shelf, key: string, value: string): void {
  try {
    window[shelf].setItem(key, value);
  } catch {
    unsaved.set(shelf + key, value);
  }
}

export function tokenInAddress(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get("token");
}

/** Moves the token out of the address bar, where a screenshot would give it away. */
export function takeToken(): string | undefined {
  const token = tokenInAddress();
  if (token) {
    keep("sessionStorage", TOKEN_SLOT, token);
    history.replaceState(null, "", location.pathname + location.search);
  }
  return recall("sessionStorage", TOKEN_SLOT) ?? recall("localStorage", TOKEN_SLOT);
}

/** Lets other tabs, and later visits, do without the link. */
export function keepToken(token: string): void {
  keep("localStorage", TOKEN_SLOT, token);
}

/** Lets this browser open the inspector's pages. If it fails, they say what to do. */
export function fetchCookie(pass: string): void {
  fetch("login", { headers: { authorization: `Bearer ${pass}` } }).catch(() => undefined);
}

export function recallName(townId: string): string | undefined {
  return recall("localStorage", `borough.${townId}.name`);
}

export function keepName(townId: string, name: string): void {
  keep("localStorage", `borough.${townId}.name`, name);
}

/** The secret that proves this browser's names in a town, made up on first use. */
export function playerKey(townId: string): string {
  const slot = `borough.${townId}.key`;
  const key = recall("localStorage", slot) ?? randomHex(16);
  keep("localStorage", slot, key);
  return key;
}

export function randomHex(bytes: number): string {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
