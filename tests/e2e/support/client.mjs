// A client written from docs/protocol.md alone, sharing no code with the real ones.
import { decode, encode } from "@msgpack/msgpack";
import assert from "node:assert/strict";
import { once } from "node:events";
import WebSocket from "ws";
import { atEnd, until } from "./programs.mjs";

export const tokenOf = (link) => new URL(link).hash.replace("#token=", "");
export const keyOf = (name) => `the key of ${name}`.padEnd(16);

export class Client {
  received = [];
  parts = new Map();
  patienceMs = 60_000;
  #lastRequest = 0;
  #waiting = [];

  /** Opens the socket and says nothing. Rejects if the handshake fails. */
  static async open(t, link, options = {}) {
    const client = new this();
    const socket = new WebSocket(
      new URL("ws", link).href.replace(/^http/, "ws"),
      "borough",
      options,
    );
    client.socket = socket;
    atEnd(t, () => socket.terminate());
    socket.on("message", (bytes) => client.#take(decode(bytes)));
    socket.on("close", (code, reason) => (client.closed = { code, reason: String(reason) }));
    socket.on("error", () => {});
    await once(socket, "open");
    return client;
  }

  /** Says hello and asks for a name; `joined` holds the answer. */
  static async greet(t, link, name, key = keyOf(name), options = {}) {
    const client = await this.open(t, link, options);
    client.send({ type: "hello", version: 1, token: tokenOf(link) });
    client.send({ type: "join", name, key });
    client.welcome = await client.next("welcome");
    client.joined = await client.next("joined");
    return client;
  }

  /** Says hello and asks for a name, and gives the code and reason that the server hangs up with. */
  static async turnedAway(t, link, name, key = keyOf(name)) {
    const client = await Client.open(t, link);
    client.send({ type: "hello", version: 1, token: tokenOf(link) });
    client.send({ type: "join", name, key });
    return client.closing();
  }

  static async join(t, link, name = "Ann", options = {}) {
    const client = await this.greet(t, link, name, keyOf(name), options);
    assert.ok(client.joined.ok, client.joined.error);
    return client;
  }

  #take(message) {
    this.received.push(message);
    for (const wake of this.#waiting.splice(0)) wake();
    if (message.type !== "frame") return;
    this.tick = message.tick;
    for (const [layer, part, action, rows, dropped] of message.patches) {
      const name = `${layer} ${part}`;
      if (action !== 1) this.parts.set(name, new Map());
      for (const row of rows) this.parts.get(name).set(row[0], row);
      for (const id of dropped) assert.ok(this.parts.get(name).delete(id));
      if (action === 2) this.parts.delete(name);
    }
  }

  send(message) {
    this.socket.send(encode(message));
  }

  next(type, matches = () => true) {
    const probe = () => {
      const found = this.received.find((message) => message.type === type && matches(message));
      if (!found && this.closed) throw new Error(`closed: ${JSON.stringify(this.closed)}`);
      return found;
    };
    return until(`a ${type}`, probe, this.patienceMs, () => this.#nextMessage());
  }

  /** Or a short while, if none comes. */
  #nextMessage() {
    return new Promise((wake) => {
      this.#waiting.push(wake);
      setTimeout(wake, 50);
    });
  }

  closing() {
    return until("the connection to close", () => this.closed);
  }

  command(name, args = {}, preview = false) {
    const id = ++this.#lastRequest;
    this.send({ type: "command", id, name, args, preview });
    return this.next("result", (result) => result.id === id);
  }

  async must(name, args) {
    const result = await this.command(name, args);
    assert.ok(result.ok, result.error);
    return result.summary;
  }

  /** Has commands apply once. A client with the same visit repeats this one's ids. */
  visit(id) {
    this.send({ type: "visit", id });
    return this;
  }

  look(x, y, radius) {
    const box = { west_m: x - radius, south_m: y - radius, east_m: x + radius };
    this.send({ type: "view", ...box, north_m: y + radius, m_per_px: radius / 500 });
  }

  /** A layer's rows in order of id, each once. */
  rows(layer) {
    const parts = [...this.parts].filter(([name]) => name.startsWith(`${layer} `));
    const rows = new Map(parts.flatMap(([, part]) => [...part]));
    return [...rows.values()].sort((a, b) => a[0] - b[0]);
  }

  get town() {
    const [, day, minute, speed, population, vehicles, warning] = this.rows("town")[0] ?? [];
    return { day, minute, speed, population, vehicles, warning };
  }
}
