// Where in the client one is: what follows the # in the address bar, such as /person/12.
import { Observable } from "./base/observable";
import { BusinessPageNames, SubjectNames } from "./generated/protocol";
import { NO_PAGE, NOTHING, type Page, type Thing } from "./net/session";

export const MAP_ADDRESS = "/";
const LARGEST_ID = 2 ** 31 - 1;

const current = (): string =>
  location.hash.startsWith("#/") ? location.hash.slice(1) : MAP_ADDRESS;

export function addressOf({ subject, id }: Thing): string {
  return subject === "none" ? MAP_ADDRESS : `/${subject}/${id}`;
}

export function thingAt(address: string): Thing {
  const [, name, id] = /^\/(\w+)\/(\d+)$/.exec(address) ?? [];
  const subject = SubjectNames.find((each) => each === name && each !== "none");
  return subject && Number(id) <= LARGEST_ID ? { subject, id: Number(id) } : NOTHING;
}

export const pageAddress = ({ page, id }: Page): string => `/business/${page}${id ? `/${id}` : ""}`;

export function pageAt(address: string): Page {
  const [, name, id = 0] = /^\/business\/(\w+)(?:\/(\d+))?$/.exec(address) ?? [];
  const page = BusinessPageNames.find((each) => each === name && each !== "none");
  return page && Number(id) <= LARGEST_ID ? { page, id: Number(id) } : NO_PAGE;
}

/** A link to share. It is made of the address alone, so it cannot hold a token. */
export function linkTo(address: string): string {
  return `${location.origin}${location.pathname}${address === MAP_ADDRESS ? "" : `#${address}`}`;
}

export class Address extends Observable<string> {
  constructor() {
    super(current());
    addEventListener("popstate", () => this.set(current()));
  }

  /** Whether Back leads to another panel. */
  get hasTrail(): boolean {
    return history.state === "trail";
  }

  open(address: string): void {
    if (address === this.value) return;
    history.pushState(this.value === MAP_ADDRESS ? null : "trail", "", linkTo(address));
    this.set(address);
  }
}
