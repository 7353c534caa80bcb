import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "../../game";
import {
  type ChatRow,
  commandHelp,
  type PlayerRow,
  WIRE_MAX_CLIENT_BYTES,
} from "../../generated/protocol";
import { parseCommandLine } from "../../net/command_line";
import { mostOf } from "../../net/limits";
import { failure } from "../../net/outcome";
import { order } from "../../net/session";
import { Icon } from "../icon";
import { useRows, useWatch } from "../watch";
import { count } from "../words";

const INPUT_ID = "chat-input";
const MESSAGE_MAX_LENGTH = mostOf("chat", "text");
const HELP = /^\/(?:help|\?)(?:\s+\/?(\S+))?$/;
const PLAYERS_SHOWN = 30;

/** Opens the chat and puts the cursor in it, optionally starting the line. */
export function focusChat(game: Game, start?: string): void {
  game.chatOpen.set(true);
  const input = document.getElementById(INPUT_ID) as HTMLInputElement;
  // The panel is drawn only after this event, but the next key must already find the input.
  input.closest("[hidden]")?.removeAttribute("hidden");
  if (start) input.value = start;
  input.focus();
}

/** A command may be longer than a message, and the server judges each of its arguments. */
function fitLimit({ currentTarget, data }: InputEvent): void {
  const field = currentTarget as HTMLInputElement;
  const start = field.value.slice(0, field.selectionStart ?? 0) + (data ?? "");
  field.maxLength = start.trimStart().startsWith("/") ? WIRE_MAX_CLIENT_BYTES : MESSAGE_MAX_LENGTH;
}

function showHelp(game: Game, command: string | undefined): boolean {
  const known = command === undefined || Object.hasOwn(commandHelp, command);
  if (!known) game.notice.set(failure(`There is no command ${command}. /help lists them.`));
  else if (command) game.address.open(`/commands/${command}`);
  else game.helpOpen.set(true);
  return known;
}

async function sendLine(game: Game, line: string): Promise<boolean> {
  if (!line.startsWith("/")) return game.run(order("chat", { text: line }));
  const asked = HELP.exec(line);
  if (asked) return showHelp(game, asked[1]);
  const typed = parseCommandLine(line.slice(1));
  if (typed) return game.run(typed, "Done");
  game.notice.set(failure('Write a command as /name key=value key="two words". /help lists them.'));
  return false;
}

function Players({ players }: { players: readonly PlayerRow[] }): VNode {
  return (
    <ul class="players" aria-label="Players">
      {players.slice(0, PLAYERS_SHOWN).map(({ id, name, role }) => (
        <li key={id}>
          <bdi>{name}</bdi>
          {role === "host" && <small> host</small>}
        </li>
      ))}
      {players.length > PLAYERS_SHOWN && <li>and {count(players.length - PLAYERS_SHOWN)} more</li>}
    </ul>
  );
}

function Log({ messages }: { messages: readonly ChatRow[] }): VNode {
  return (
    <div class="log" role="log">
      <div>
        {messages.map(({ id, player, text }) => (
          <p key={id}>
            <bdi class="speaker">{player}</bdi> <bdi>{text}</bdi>
          </p>
        ))}
      </div>
    </div>
  );
}

export function ChatPanel({ game }: { game: Game }): VNode {
  const open = useWatch(game.chatOpen);
  const players = useRows(game.session.replica.player);
  const messages = useRows(game.session.replica.chat);
  const input = useRef<HTMLInputElement>(null);
  const lastReadId = useRef(0);
  useLayoutEffect(() => {
    if (open) lastReadId.current = messages.at(-1)?.id ?? 0;
  }, [open, messages]);
  const unread = open ? 0 : messages.filter(({ id }) => id > lastReadId.current).length;

  const submit = (): void => {
    const field = input.current;
    const line = field?.value.trim();
    if (!field || !line) return;
    field.value = "";
    void sendLine(game, line).then((sent) => {
      if (!sent) field.value ||= line;
    });
  };

  return (
    <section class="panel chat" aria-label="Chat">
      <button type="button" aria-expanded={open} onClick={() => game.chatOpen.set(!open)}>
        <Icon name="chat" /> Chat {unread > 0 && <span class="badge">{unread}</span>}
        <small>{count(players.length)} here</small>
      </button>
      <div hidden={!open}>
        <Players players={players} />
        <Log messages={messages} />
        <form onSubmit={submit}>
          <input
            ref={input}
            id={INPUT_ID}
            aria-label="Message"
            placeholder="Say something, or /help"
            autocomplete="off"
            dir="auto"
            maxLength={MESSAGE_MAX_LENGTH}
            onBeforeInput={fitLimit}
          />
        </form>
      </div>
    </section>
  );
}
