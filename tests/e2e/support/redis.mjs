// A Redis server of the test's own, on loopback, and a view of everything published there.
import { once } from "node:events";
import { createServer } from "node:net";
import { atEnd, scratch, start, until } from "./programs.mjs";

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

export class Redis {
  #lines = "";

  /** Picks a port, and starts nothing yet. */
  static async reserve(t, password) {
    const redis = Object.assign(new Redis(), { port: await freePort(), folder: scratch(t) });
    redis.password = password;
    redis.url = `redis://${password ? `:${encodeURIComponent(password)}@` : ""}127.0.0.1:${redis.port}`;
    atEnd(t, () => redis.stop());
    return redis;
  }

  #cli(...args) {
    const env = this.password ? { REDISCLI_AUTH: this.password } : {};
    return start("redis-cli", ["-h", "127.0.0.1", "-p", this.port, ...args], { env });
  }

  async start() {
    const options = [
      "--bind",
      "127.0.0.1",
      "--port",
      this.port,
      "--save",
      "",
      "--dir",
      this.folder,
    ];
    this.server = start("redis-server", [...options, "--requirepass", this.password ?? ""]);
    await until("Redis", () => this.server.stdout.includes("Ready to accept"));
    this.watcher = this.#cli("PSUBSCRIBE", "*");
    await until("the subscription", () => this.watcher.stdout.includes("psubscribe"));
  }

  async stop() {
    this.#lines += this.watcher?.stdout ?? "";
    for (const each of [this.watcher, this.server]) {
      each?.child.kill("SIGKILL");
      await each?.ended;
    }
    this.watcher = this.server = undefined;
  }

  async call(...args) {
    return (await this.#cli(...args).ended).stdout.trim();
  }

  /** Publishes each message, an object or its text, in order. */
  async publish(channel, ...messages) {
    const bulk = (text) => `$${Buffer.byteLength(text)}\r\n${text}\r\n`;
    const texts = messages.map((each) => (typeof each === "string" ? each : JSON.stringify(each)));
    const piping = this.#cli("--pipe");
    piping.child.stdin.end(
      texts.map((text) => `*3\r\n${bulk("PUBLISH")}${bulk(channel)}${bulk(text)}`).join(""),
    );
    await piping.ended;
  }

  /** What the town has published, as [channel, message]. */
  get posts() {
    const all = this.#lines + (this.watcher?.stdout ?? "");
    const posts = all.matchAll(
      /^pmessage\n\*\n(.*)\n(\{"eventType":"\w+","sender":"borough".*)\n/gm,
    );
    return [...posts].map(([, channel, json]) => [channel, JSON.parse(json)]);
  }

  payloads(channel, eventType) {
    return this.posts
      .filter(([name, message]) => name === channel && message.eventType === eventType)
      .map(([, message]) => message.payload);
  }

  /** Waits for a payload. */
  next(channel, eventType, matches = () => true) {
    return until(`${eventType} on ${channel}`, () =>
      this.payloads(channel, eventType).find(matches),
    );
  }
}
