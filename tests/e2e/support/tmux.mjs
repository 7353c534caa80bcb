// Runs the full-screen client in a real terminal: a tmux server of its own, on a private socket.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { atEnd, clientProgram, scratch, until } from "./programs.mjs";

// Notes the terminal's modes around the client, then keeps the pane open to be read.
const wrapper = `
  trap : INT
  stty -g > modes-before
  sh -c 'echo $$ > pid; exec "$@"' client "$@" 2> stderr
  status=$?
  stty -g > modes-after
  echo $status > status
  exec cat`;

/**
 * Starts `borough-client ...args` in a terminal that closes when the test ends.
 * Options: `columns` and `rows` (80 by 24), and `env`.
 */
export function startTerminal(t, args, { columns = 80, rows = 24, env = {} } = {}) {
  const folder = scratch(t);
  const read = (name) =>
    existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8") : "";
  const tmux = (...words) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", join(folder, "tmux"), ...words], {
      encoding: "utf8",
    });
  const variables = {
    TERM: "tmux-256color",
    LC_ALL: "C.UTF-8",
    NO_COLOR: "",
    XDG_STATE_HOME: folder,
    ...env,
  };
  const settings = Object.entries(variables).map(([name, value]) => `${name}=${value}`);
  const size = (width, height) => ["-x", String(width), "-y", String(height)];
  const command = ["env", ...settings, "sh", "-c", wrapper, "wrapper", clientProgram, ...args];
  tmux("new-session", "-d", "-c", folder, ...size(columns, rows), ...command);

  const terminal = {
    /** Where the client runs. */
    folder,
    /** The screen as plain text. */
    screen: () => tmux("capture-pane", "-p"),
    /** The screen with the escape sequences of its colours. */
    styledScreen: () => tmux("capture-pane", "-p", "-e"),
    /** Presses keys by their tmux names, such as "r", "Enter", "Left" or "C-c". */
    press: (...keys) => void tmux("send-keys", "--", ...keys),
    /** Types text as it is. tmux would take a last bare semicolon for its own. */
    type: (text) => void tmux("send-keys", "-l", "--", text.replace(/;$/, "\\;")),
    /** Opens a prompt with its key (":", "t" or "g"), types a line and presses Enter. */
    enter(key, line) {
      terminal.type(key + line);
      terminal.press("Enter");
    },
    /** Pastes text as a terminal does, bracketed if the program has asked for that. */
    paste: (text) => void tmux("set-buffer", "--", text, ";", "paste-buffer", "-p"),
    /** Reports a mouse event at a cell counted from 0, as xterm does. */
    mouse(event, column, row) {
      const button = { press: 0, release: 0, right: 2, drag: 32, hover: 35, wheelUp: 64 }[event];
      terminal.type(`\x1b[<${button};${column + 1};${row + 1}${event === "release" ? "m" : "M"}`);
    },
    click(column, row) {
      terminal.mouse("press", column, row);
      terminal.mouse("release", column, row);
    },
    /** Waits for a text, on a row with no wide characters before it, and clicks it. */
    async clickOn(text) {
      const rows = await terminal.sees((screen) => screen.includes(text) && screen.split("\n"));
      const row = rows.findLastIndex((line) => line.includes(text));
      terminal.click(rows[row].indexOf(text), row);
    },
    /** Moves down the open page until the selected row matches, and returns that row. */
    async select(wanted) {
      const selected = (screen) => screen.match(/│.*».*|^».*/m)?.[0] ?? "";
      // Some pages open with a row selected, which a Down pressed too soon would leave unseen.
      const opened = Date.now() + 1000;
      await terminal.sees((screen) => selected(screen) || Date.now() > opened);
      for (let tries = 0; tries < 100; tries++) {
        if (wanted.test(selected(terminal.screen()))) await sleep(300);
        const before = terminal.screen();
        if (wanted.test(selected(before))) return selected(before);
        terminal.press("Down");
        const at = (screen) =>
          `${screen.slice(0, screen.indexOf("»")).split("\n").length}${selected(screen)}`;
        // Down does nothing on a page whose answer has yet to come, and is then pressed again.
        const patience = Date.now() + 4000;
        await terminal.sees((screen) =>
          selected(screen) ? at(screen) !== at(before) : Date.now() > patience,
        );
      }
      throw new Error(`no line is ${wanted}\n${terminal.screen()}`);
    },
    async goTo(place) {
      terminal.enter("g", place);
      await terminal.sees(new RegExp(`^ ${place}( |$)`, "m"));
    },
    /** Presses Escape, and waits so that the next key is not read as part of it. */
    async escape() {
      terminal.press("Escape");
      await terminal.sees(/^ Enter inspect/m);
    },
    resize: (width, height) => void tmux("resize-window", ...size(width, height)),
    /** Expands a tmux format, such as "#{alternate_on}". */
    query: (format) => tmux("display-message", "-p", format).trim(),
    pid: () => Number(read("pid")),

    /** Waits until the screen matches a RegExp or satisfies a function, and returns the match. */
    async sees(wanted, timeoutMs = 30_000) {
      const probe = () => {
        assert.equal(read("status"), "", `the client ended: ${read("stderr")}`);
        const screen = terminal.screen();
        return wanted instanceof RegExp ? screen.match(wanted) : wanted(screen);
      };
      try {
        return await until(String(wanted), probe, timeoutMs);
      } catch (error) {
        throw new Error(`${error.message}\n${terminal.screen()}`, { cause: error });
      }
    },

    /** Waits for the client to end: { status, stderr, modesRestored }. */
    async ended() {
      await until("the client to end", () => read("status"));
      const stderr = read("stderr");
      assert.doesNotMatch(stderr, /Sanitizer|runtime error|Assertion/);
      const modesRestored = read("modes-before") === read("modes-after");
      return { status: Number(read("status")), stderr, modesRestored };
    },
  };

  atEnd(t, async () => {
    try {
      await until("the client to start", terminal.pid);
      if (!read("status")) process.kill(terminal.pid(), "SIGTERM");
      await terminal.ended();
    } finally {
      tmux("kill-server");
    }
  });
  return terminal;
}

/** Joins a town under a name and waits for its map. Takes the options of `startTerminal`. */
export async function joinTerminal(t, link, name, options) {
  const terminal = startTerminal(t, [link, "--name", name], options);
  await terminal.sees(/Day \d+ \d\d:\d\d[^]*[\u2801-\u28ff]/);
  return terminal;
}
