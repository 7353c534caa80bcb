import { Observable } from "../base/observable";
import type {
  CommandArgs,
  CommandMessage,
  InspectMessage,
  ResultMessage,
  ServerMessage,
  ViewMessage,
  WelcomeMessage,
} from "../generated/protocol";
import { Connection, type Loss } from "./connection";
import { keepName, playerKey, recallName } from "./credentials";
import { applyPatches, clearReplica, createReplica } from "./replica";
import { TickClock } from "./tick_clock";

export type Status =
  | { phase: "connecting" }
  | { phase: "naming"; error: string }
  | { phase: "playing" }
  | ({ phase: "lost" } & Loss);

export type View = Omit<ViewMessage, "type">;
/** Something that has a card. */
export type Thing = Omit<InspectMessage, "type">;
export type Outcome = Omit<ResultMessage, "type" | "id">;
/** A command as a player may type it, which only the server can judge. */
export type Order = Pick<CommandMessage, "name" | "args">;

export const NOTHING: Thing = { subject: "none", id: 0 };

/** An order that the compiler has checked against the command's declaration. */
export function order<Name extends keyof CommandArgs>(name: Name, args: CommandArgs[Name]): Order {
  return { name, args };
}

const failure = (error: string): Outcome => ({ ok: false, error, summary: "" });

/** A visit to a town. It outlasts connections, asking each new one for the same view and card. */
export class Session {
  readonly status = new Observable<Status>({ phase: "connecting" });
  readonly welcome = new Observable<WelcomeMessage | undefined>(undefined);
  readonly inspected = new Observable(NOTHING);
  readonly replica = createReplica();
  readonly clock = new TickClock();

  private readonly connection: Connection;
  private readonly awaited = new Map<number, (outcome: Outcome) => void>();
  private lastCommandId = 0;
  private view: View | undefined;
  private name: string | undefined;
  private joining = false;

  constructor(token: string) {
    this.connection = new Connection(
      token,
      (message) => this.receive(message),
      (loss) => this.lose(loss),
    );
  }

  join(name: string): void {
    if (!this.welcome.value || this.joining) return;
    this.joining = true;
    this.name = name;
    this.connection.send({ type: "join", name, key: playerKey(this.welcome.value.town_id) });
  }

  look(view: View): void {
    this.view = view;
    if (this.playing) this.connection.send({ type: "view", ...view });
  }

  inspect(thing: Thing): void {
    this.inspected.set(thing);
    if (this.playing) this.connection.send({ type: "inspect", ...thing });
  }

  /** Never rejects: a lost connection is one more reason for failure. */
  command({ name, args }: Order, { preview = false } = {}): Promise<Outcome> {
    if (!this.playing) return Promise.resolve(failure("Not connected to the server."));
    const id = ++this.lastCommandId;
    this.connection.send({ type: "command", id, name, args, preview });
    return new Promise((resolve) => this.awaited.set(id, resolve));
  }

  private get playing(): boolean {
    return this.status.value.phase === "playing";
  }

  private receive(message: ServerMessage): void {
    switch (message.type) {
      case "welcome":
        this.greet(message);
        break;
      case "joined":
        this.joining = false;
        if (message.ok) this.enter();
        else this.status.set({ phase: "naming", error: message.error });
        break;
      case "frame":
        applyPatches(this.replica, message.patches);
        this.clock.hear(message.tick, this.replica.town.rows[0]?.ticks_per_s ?? 0);
        break;
      case "result":
        this.awaited.get(message.id)?.(message);
        this.awaited.delete(message.id);
        break;
    }
  }

  private greet(welcome: WelcomeMessage): void {
    this.welcome.set(welcome);
    const name = this.name ?? recallName(welcome.town_id);
    if (name) this.join(name);
    else this.status.set({ phase: "naming", error: "" });
  }

  private enter(): void {
    if (this.welcome.value && this.name) keepName(this.welcome.value.town_id, this.name);
    clearReplica(this.replica);
    this.status.set({ phase: "playing" });
    if (this.view) this.look(this.view);
    if (this.inspected.value !== NOTHING) this.inspect(this.inspected.value);
  }

  private lose(loss: Loss): void {
    this.joining = false;
    this.clock.stop();
    this.status.set({ phase: "lost", ...loss });
    for (const resolve of this.awaited.values()) {
      resolve(failure("The connection was lost before the server answered."));
    }
    this.awaited.clear();
  }
}
