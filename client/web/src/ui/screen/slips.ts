// Guards the whole page against slips of the hand: a double click, a held key, a paste that is too long.
import { distance } from "../../base/geometry";
import type { Game } from "../../game";
import type { Point } from "../../generated/protocol";
import { failure } from "../../net/outcome";
import { count } from "../words";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

const within = (target: EventTarget | null, selector: string): Element | null =>
  target instanceof Element ? target.closest(selector) : null;

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

const seconds = new WeakSet<Event>();

/** Whether a click is the second of a double click or tap. */
export const isSecondClick = (click: Event): boolean => seconds.has(click);

/**
 * By a second click the first may have put something else under the pointer, such as the next
 * remedy or a confirmation. So only the map, the fields and what is marked `data-repeats` get one,
 * and only if they got the first.
 */
function watchDoubleClicks(): void {
  let touch = false;
  let last: { ms: number; at: Point; repeater: Element | null } | undefined;
  addEventListener("pointerdown", ({ pointerType }) => (touch = pointerType === "touch"), true);
  const hear = (event: MouseEvent): void => {
    // The keyboard's clicks have no count, and those that a label passes on come with its own.
    if (event.detail === 0 || within(event.target, "label, input, select, textarea")) return;
    const at: Point = [event.clientX, event.clientY];
    const repeater = within(event.target, "#map, [data-repeats]");
    // Not every browser counts taps.
    const tappedTwice =
      touch &&
      last !== undefined &&
      event.timeStamp - last.ms < DOUBLE_TAP_MS &&
      distance(last.at, at) < DOUBLE_TAP_PX;
    if (event.detail === 1 && !tappedTwice) last = { ms: event.timeStamp, at, repeater };
    else if (repeater && repeater === last?.repeater) seconds.add(event);
    else swallow(event);
  };
  addEventListener("click", hear, true);
}

/** A held Enter would press a button, or send a form, many times. */
function watchHeldKeys(): void {
  const hear = (event: KeyboardEvent): void => {
    const presses = event.key === "Enter" && !within(event.target, "textarea, [data-repeats]");
    if (event.repeat && presses) swallow(event);
  };
  addEventListener("keydown", hear, true);
}

/** The browser would cut it short without a word, and half a query may well run. */
function watchPastes(game: Game): void {
  addEventListener("beforeinput", (event) => {
    const field = event.target;
    const isField = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
    if (!isField || field.maxLength < 0 || !event.inputType.startsWith("insertFrom")) return;
    const replaced = (field.selectionEnd ?? 0) - (field.selectionStart ?? 0);
    const length = field.value.length - replaced + (event.data?.length ?? 0);
    if (length <= field.maxLength) return;
    event.preventDefault();
    game.notice.set(
      failure(`That makes ${count(length)} characters; the limit is ${count(field.maxLength)}.`),
    );
  });
}

export function watchSlips(game: Game): void {
  watchDoubleClicks();
  watchHeldKeys();
  watchPastes(game);
}
