import { CloseCode, WIRE_PATH, WIRE_SUBPROTOCOL, WIRE_VERSION } from "../generated/protocol";
import type { ClientMessage, ServerMessage } from "../generated/protocol";
import { decodeMessage, encodeMessage } from "./codec";

const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8000;

/** Why a connection ended, in words for the player. */
export interface Loss {
  message: string;
  retrying: boolean;
}

const sentence = (words: string): string =>
  words.charAt(0).toUpperCase() + words.slice(1) + (words.endsWith(".") ? "" : ".");

function explain({ code, reason }: CloseEvent): Loss {
  switch (code) {
    case CloseCode.wrongToken:
      return { message: "This link does not open this town. Ask for a new one.", retrying: false };
    case CloseCode.wrongVersion:
      return { message: "The server runs another version. Reload the page.", retrying: false };
    case CloseCode.tooLarge:
    case CloseCode.malformed:
      return { message: `The server hung up (${reason}). Reload the page.`, retrying: false };
    case CloseCode.full:
      return { message: sentence(reason), retrying: true };
    case CloseCode.stopping:
      return { message: "The server has stopped.", retrying: true };
    default:
      // Kicked, banned, or a link that has ended: the server's words say which.
      if (code > CloseCode.full) return { message: sentence(reason), retrying: false };
      return { message: "The server cannot be reached.", retrying: true };
  }
}

/** A socket to the page's own server that says hello, and opens again when it is lost. */
export class Connection {
  private socket: WebSocket;
  private retryMs = FIRST_RETRY_MS;

  constructor(
    private readonly token: string,
    private readonly onMessage: (message: ServerMessage) => void,
    private readonly onLoss: (loss: Loss) => void,
  ) {
    this.socket = this.open();
  }

  /** Drops the message while there is no connection. */
  send(message: ClientMessage): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(encodeMessage(message));
  }

  private open(): WebSocket {
    const address = new URL(`.${WIRE_PATH}`, location.href).href.replace(/^http/, "ws");
    const socket = new WebSocket(address, WIRE_SUBPROTOCOL);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.send({ type: "hello", version: WIRE_VERSION, token: this.token });
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
      const message = decodeMessage(data);
      if (message?.type === "joined") this.retryMs = FIRST_RETRY_MS;
      if (message) this.onMessage(message);
    };
    socket.onclose = (event) => {
      const loss = explain(event);
      if (loss.retrying) this.retryLater();
      this.onLoss(loss);
    };
    return socket;
  }

  private retryLater(): void {
    // The jitter spreads out the crowd that a restarted server would otherwise meet at once.
    setTimeout(() => (this.socket = this.open()), this.retryMs * (0.5 + Math.random() / 2));
    this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS);
  }
}
