// Every key, for both the handler and the help.
import type { Game } from "../../game";
import { districtOf } from "../../net/standing";
import { toggleFollowing } from "../cards/card";
import { focusChat } from "./chat";
import { menu, toggle } from "./routes";
import { toolEntries } from "./toolbar";
import { togglePause } from "./top_bar";

const PAN_PX = 80;
const TURN_DEG = 15;
const TILT_DEG = 8;
/** These send a command, which holding them must not repeat. */
const ONCE_KEYS = [".", "!", " "];

interface Shortcut {
  shown: string;
  help: string;
  /** By `KeyboardEvent.key`, in lower case, perhaps after `ctrl+` or `ctrl+shift+`. */
  actions: Record<string, (game: Game) => void>;
}

function openBudget(game: Game): void {
  const own = districtOf(game.session.replica.district.rows, game.session.me.value?.name);
  if (own) game.inspect({ subject: "district", id: own.id });
  else game.address.open("/season");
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
  ...menu
    .filter(({ key }) => key)
    .map(({ address, title, key }) => ({
      shown: key.toUpperCase(),
      help: title,
      actions: { [key]: (game: Game) => toggle(game, address) },
    })),
  { shown: "G", help: "Your district and its budget", actions: { g: openBudget } },
  {
    shown: "!",
    help: "Point out a place to everyone; or Alt+click",
    actions: { "!": (game) => game.ping(game.pointer.value ?? game.camera.value.centre) },
  },
  { shown: "Ctrl+Z", help: "Undo, with a refund", actions: { "ctrl+z": (game) => game.undo() } },
  {
    shown: "Ctrl+Shift+Z",
    help: "Redo",
    actions: { "ctrl+shift+z": (game) => game.redo(), "ctrl+y": (game) => game.redo() },
  },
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
  if (control.matches("[type=range]")) return key.startsWith("arrow");
  if (control.matches("select") && key.startsWith("ctrl+")) return false;
  if (control.matches("select, textarea, input:not([type=checkbox])")) return true;
  return (key === "enter" || key === " ") && control.matches("button, a, summary, input");
}

export function watchKeys(game: Game): void {
  addEventListener("keydown", (event) => {
    const { target, ctrlKey, metaKey, altKey, shiftKey } = event;
    const plain = event.getModifierState("AltGraph") || !(ctrlKey || metaKey || altKey);
    const key = (plain ? "" : shiftKey ? "ctrl+shift+" : "ctrl+") + event.key.toLowerCase();
    if ((altKey && !plain) || game.helpOpen.value) return;
    if (target instanceof HTMLElement && claims(target, key)) {
      if (key !== "escape") return;
      target.blur();
      // The chat is only left, but a field of a tool or a panel cancels with it.
      if (!target.closest(".chat")) game.escape();
      return;
    }
    const action = actions.get(key);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || !ONCE_KEYS.includes(key)) action(game);
  });

  // A button that kept the focus after a mouse click would swallow the next Space or Enter.
  addEventListener("click", ({ detail }) => {
    const focused = document.activeElement;
    const pressable = "button, summary, [type=checkbox], [type=range]";
    if (detail > 0 && focused instanceof HTMLElement && focused.matches(pressable)) focused.blur();
  });
}
