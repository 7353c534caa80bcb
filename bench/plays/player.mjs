// A scripted player. It knows only what the protocol tells it.
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "../../tests/e2e/support/client.mjs";
import { decodeRow, encodeMessage, parseCommandLine } from "./protocol.mjs";

export class Player extends Client {
  patienceMs = 600_000;
  /** Its Game, which sets this. */
  game;
  /** The last of its game's rounds of frames that it has heard. */
  #round = -1;

  get name() {
    return this.joined.name;
  }

  /** A layer's rows as objects, as of the start of this turn or the last `refresh`. */
  layer(name) {
    return this.rows(name).map((row) => decodeRow(name, row));
  }

  /** The row of the district that it governs, if any. */
  get district() {
    return this.layer("district").find(({ stewards }) => stewards.split("\n").includes(this.name));
  }

  /** A script can outrun a player's limits. It waits, so that no game depends on the machine's speed. */
  async command(name, args, preview = false) {
    this.game.stale ||= !preview;
    for (; ; await sleep(100)) {
      const result = await super.command(name, args, preview);
      if (!/^too many .* a second$/.test(result.error)) return result;
    }
  }

  /** Sends a command as a player would type it, and gives its result: { ok, error, summary }. */
  type(line) {
    const { name, args } = parseCommandLine(line);
    return this.command(name, args);
  }

  preview(name, args) {
    return this.command(name, args, true);
  }

  /** Resolves once the server has heard all that it has sent, and it all that the server has. */
  #roundTrip() {
    return this.preview("chat", { text: "." });
  }

  heard(round) {
    this.#round = round;
    this.received.length = 0;
  }

  /** Brings its layers up to date with every command so far. */
  async refresh() {
    if (this.game.stale) await this.game.advance();
    const { rounds } = this.game;
    if (this.#round === rounds) return;
    await this.#roundTrip();
    this.heard(rounds);
  }

  /** Sends a `view`, `inspect` or `ask` message, with choices by name, and waits for its layers. */
  async see(message) {
    this.socket.send(encodeMessage(message));
    await this.#roundTrip();
    this.game.stale = true;
    await this.refresh();
  }

  /** The rows of a card. */
  async card(subject, id) {
    await this.see({ type: "inspect", subject, id });
    return this.layer("card");
  }

  /** The buildings of its district, in order of id. */
  async ownBuildings() {
    const { id, outline } = this.district;
    const [xs, ys] = [0, 1].map((axis) => outline.map((point) => point[axis]));
    const [west_m, south_m] = [Math.min(...xs), Math.min(...ys)];
    const [east_m, north_m] = [Math.max(...xs), Math.max(...ys)];
    await this.see({ type: "view", west_m, south_m, east_m, north_m, m_per_px: 100 });
    return this.layer("building").filter(({ district }) => district === id);
  }
}
