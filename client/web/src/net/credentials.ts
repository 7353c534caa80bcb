// What the browser remembers: the link's token, and who the player is in each town.
import { type Role, RoleNames } from "../generated/protocol";

type Shelf = "localStorage" | "sessionStorage";

/** A proxy may serve several towns from one origin, each in its folder. */
const FOLDER = new URL(".", location.href).pathname;
const TOKEN_SLOT = `borough.token ${FOLDER}`;
/** The town and the role of the token in localStorage. */
const ROLE_SLOT = `borough.role ${FOLDER}`;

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

export const outranks = (role: Role, other: Role): boolean =>
  RoleNames.indexOf(role) > RoleNames.indexOf(other);

/** The role of the kept link, if that is another link to this town and allows more. */
export function betterRole(townId: string, token: string, role: Role): Role | undefined {
  const kept = RoleNames.find((each) => recall("localStorage", ROLE_SLOT) === `${townId} ${each}`);
  const other = recall("localStorage", TOKEN_SLOT) !== token;
  return kept && other && outranks(kept, role) ? kept : undefined;
}

/** Lets other tabs, and later visits, do without the link, unless they have a better one. */
export function keepLink(townId: string, token: string, role: Role, name: string): void {
  keep("localStorage", `borough.${townId}.name ${token}`, name);
  if (betterRole(townId, token, role)) return;
  keep("localStorage", TOKEN_SLOT, token);
  keep("localStorage", ROLE_SLOT, `${townId} ${role}`);
  keep("localStorage", `borough.${townId}.name`, name);
}

/** Lets any other link take the place of one that the server has refused. */
export function forgetLink(token: string): void {
  if (recall("localStorage", TOKEN_SLOT) === token) keep("localStorage", ROLE_SLOT, "");
}

/** Leaves this tab's link for the kept one. */
export function returnToBestLink(): void {
  keep("sessionStorage", TOKEN_SLOT, recall("localStorage", TOKEN_SLOT) ?? "");
  location.reload();
}

/** Lets this browser open the inspector's pages. If it fails, they say what to do. */
export function fetchCookie(pass: string): void {
  fetch("login", { headers: { authorization: `Bearer ${pass}` } }).catch(() => undefined);
}

/** The name last used with this link, or else with the kept one. */
export function recallName(townId: string, token: string): string | undefined {
  return (
    recall("localStorage", `borough.${townId}.name ${token}`) ??
    recall("localStorage", `borough.${townId}.name`)
  );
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
