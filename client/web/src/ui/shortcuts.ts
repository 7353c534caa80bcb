// Every key, for both the handler and the help.
import type { Game } from "../game";
import { focusChat } from "./chat";
import { toggleFollowing } from "./panels/card";
import { menu, toggle } from "./routes";
import { toolEntries } from "./toolbar";
import { togglePause } from "./top_bar";

const PAN_PX = 80;
const TURN_DEG = 15;
const TILT_DEG = 8;

interface Shortcut {
  shown: string;
  help: string;
  /** By `KeyboardEvent.key`, in lower case. */
  actions: Record<string, (game: Game) => void>;
}

export const shortcuts: readonly Shortcut[] = [
  {
    shown: "← ↑ → ↓",
    help: "Pan; or drag the map",
    actions: {
      arrowleft: ({ camera }) => camera.pan(-PAN_PX, 0),
      arrowright: ({ camera }) => camera.pan(PAN_PX, 0),
      arrowup: ({ camera }) => camera.pan(0, -PAN_PX),
      arrowdown: ({ camera }) => camera.pan(0, PAN_PX),
    },
  },
  {
    shown: "+ −",
    help: "Zoom; or scroll, or pinch",
    actions: {
      "+": ({ camera }) => camera.zoom(1),
      "=": ({ camera }) => camera.zoom(1),
      "-": ({ camera }) => camera.zoom(-1),
    },
  },
  {
    shown: "Q E",
    help: "Turn; or drag with the right button, or twist two fingers",
    actions: {
      q: ({ camera }) => camera.turn(-TURN_DEG),
      e: ({ camera }) => camera.turn(TURN_DEG),
    },
  },
  {
    shown: "W S",
    help: "Tilt; or drag with the right button, or slide two fingers",
    actions: {
      w: ({ camera }) => camera.turn(0, TILT_DEG),
      s: ({ camera }) => camera.turn(0, -TILT_DEG),
    },
  },
  {
    shown: "N",
    help: "Face north, then look straight down",
    actions: { n: ({ camera }) => camera.straighten() },
  },
  { shown: "F", help: "Follow the subject of the card", actions: { f: toggleFollowing } },
  { shown: "0", help: "Show the whole town", actions: { 0: ({ camera }) => camera.showAll() } },
  { shown: "H", help: "Back to the centre", actions: { h: ({ camera }) => camera.goHome() } },
  ...toolEntries.map(({ name, label, key }) => ({
    shown: key.toUpperCase(),
    help: `${label} tool`,
    actions: { [key]: (game: Game) => game.choose(game.tools[name]) },
  })),
  ...menu.map(({ address, title, key }) => ({
    shown: key.toUpperCase(),
    help: title,
    actions: { [key]: (game: Game) => toggle(game, address) },
  })),
  {
    shown: ".",
    help: "Click the middle of the map",
    actions: { ".": ({ tool, camera }) => tool.value.click(camera.value.centre, false) },
  },
  {
    shown: "Enter",
    help: "Build the road or line; or double-click",
    actions: { enter: ({ tool }) => tool.value.finish?.() },
  },
  {
    shown: "Backspace",
    help: "Take back a point; or right-click",
    actions: { backspace: ({ tool }) => tool.value.undo?.() },
  },
  { shown: "Esc", help: "Cancel, or close", actions: { escape: (game) => game.escape() } },
  { shown: "Space", help: "Pause or resume (host)", actions: { " ": togglePause } },
  { shown: "T", help: "Chat", actions: { t: (game) => focusChat(game) } },
  { shown: "/", help: "Type a command", actions: { "/": (game) => focusChat(game, "/") } },
  { shown: "?", help: "This help", actions: { "?": ({ helpOpen }) => helpOpen.set(true) } },
];

const actions = new Map(shortcuts.flatMap((shortcut) => Object.entries(shortcut.actions)));

/** Whether the focused control has its own use for a key. */
function claims(control: Element, key: string): boolean {
  if (control.matches("dialog *, dialog, select, textarea, input:not([type=checkbox])"))
    return true;
  return (key === "enter" || key === " ") && control.matches("button, a, summary, input");
}

export function watchKeys(game: Game): void {
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const { target } = event;
    if (event.ctrlKey || event.metaKey || (event.altKey && !event.getModifierState("AltGraph"))) {
      return;
    }
    if (target instanceof HTMLElement && claims(target, key)) {
      if (key !== "escape") return;
      target.blur();
      // The chat and the help are only left, but a field of a tool or a panel cancels with it.
      if (!target.closest(".chat, dialog")) game.escape();
      return;
    }
    const action = actions.get(key);
    if (!action) return;
    event.preventDefault();
    action(game);
  });

  // A button that kept the focus after a mouse click would swallow the next Space or Enter.
  addEventListener("click", ({ detail }) => {
    const focused = document.activeElement;
    const pressable = "button, summary, [type=checkbox]";
    if (detail > 0 && focused instanceof HTMLElement && focused.matches(pressable)) focused.blur();
  });
}
