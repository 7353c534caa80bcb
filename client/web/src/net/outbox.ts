import {
  type ClientMessage,
  type CommandMessage,
  WIRE_MAX_CLIENT_BYTES,
} from "../generated/protocol";
import { encodeMessage } from "./codec";
import { randomHex } from "./credentials";
import { type Answer, failure, type Outcome } from "./outcome";

/** After this long away, a player would be surprised to see an old command carried out. */
const RESEND_WITHIN_MS = 30_000;

interface Sent {
  message: CommandMessage;
  resolve: (outcome: Outcome) => void;
  table?: Answer;
}

/** The commands that lack a result. The server applies each once, however often it is sent. */
export class Outbox {
  private readonly visit = randomHex(16);
  private readonly awaited = new Map<number, Sent>();
  private lastId = 0;
  private deadline: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly transmit: (message: ClientMessage) => void) {}

  send({ name, args, preview }: Omit<CommandMessage, "type" | "id">): Promise<Outcome> {
    const message: CommandMessage = { type: "command", id: ++this.lastId, name, args, preview };
    // The server would hang up on it, and then on each connection that sent it again.
    const bytes = encodeMessage(message).length;
    if (bytes > WIRE_MAX_CLIENT_BYTES) {
      return Promise.resolve(
        failure(`The command has ${bytes} bytes; the limit is ${WIRE_MAX_CLIENT_BYTES}.`),
      );
    }
    this.transmit(message);
    return new Promise((resolve) => this.awaited.set(message.id, { message, resolve }));
  }

  /** Keeps a table for the result that follows it. */
  attach(id: number, table: Answer): void {
    const sent = this.awaited.get(id);
    if (sent) sent.table = table;
  }

  settle(id: number, outcome: Outcome): void {
    const sent = this.awaited.get(id);
    sent?.resolve({ ...outcome, table: sent.table });
    this.awaited.delete(id);
  }

  /** The connection is lost, and another may come. */
  hold(): void {
    for (const [id, { message }] of this.awaited) {
      if (message.preview) this.settle(id, failure("Not connected to the server."));
    }
    this.deadline ??= setTimeout(() => this.giveUp(), RESEND_WITHIN_MS);
  }

  /** A connection has joined. */
  resume(): void {
    clearTimeout(this.deadline);
    this.deadline = undefined;
    this.transmit({ type: "visit", id: this.visit });
    for (const { message } of this.awaited.values()) this.transmit(message);
  }

  giveUp(): void {
    const outcome = failure("No answer came, so the command may or may not have been applied.");
    for (const id of this.awaited.keys()) this.settle(id, outcome);
  }
}
