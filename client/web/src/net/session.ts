import { Observable } from "../base/observable";
import { throttle } from "../base/throttle";
import type {
  AskMessage,
  CommandArgs,
  CommandMessage,
  InspectMessage,
  JoinedMessage,
  OpenPageMessage,
  PlayerRow,
  Point,
  Role,
  ServerMessage,
  TownRow,
  ViewMessage,
  WelcomeMessage,
} from "../generated/protocol";
import { Connection, type Loss } from "./connection";
import {
  betterRole,
  fetchCookie,
  forgetLink,
  keepLink,
  outranks,
  playerKey,
  recallName,
} from "./credentials";
import { Outbox } from "./outbox";
import { type Answer, failure, type Outcome } from "./outcome";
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
/** One of the entrepreneur's pages. */
export type Page = Omit<OpenPageMessage, "type">;
export type Wishes = Omit<AskMessage, "type">;
/** A command as a player may type it, which only the server can judge. */
export type Order = Pick<CommandMessage, "name" | "args">;

export const NOTHING: Thing = { subject: "none", id: 0 };
export const NO_PAGE: Page = { page: "none", id: 0 };

/** An order that the compiler has checked against the command's declaration. */
export function order<Name extends keyof CommandArgs>(name: Name, args: CommandArgs[Name]): Order {
  return { name, args };
}

const CURSOR_GAP_MS = 250;

const speedOf = (town?: TownRow): number =>
  town ? town.slowed_ticks_per_s || town.ticks_per_s : 0;

/** A visit to a town. It outlasts connections, asking each new one for the same view and card. */
export class Session {
  readonly status = new Observable<Status>({ phase: "connecting" });
  readonly welcome = new Observable<WelcomeMessage | undefined>(undefined);
  /** This player's row. Its role, like the welcome's, follows the host's changes. */
  readonly me = new Observable<PlayerRow | undefined>(undefined);
  readonly inspected = new Observable(NOTHING);
  readonly replica = createReplica();
  readonly clock = new TickClock();

  private readonly connection: Connection;
  private readonly outbox = new Outbox((message) => this.connection.send(message));
  private cursor: Point | undefined;
  private readonly sendCursor = throttle(CURSOR_GAP_MS, () => {
    const [x_m, y_m] = this.cursor ?? [0, 0];
    if (this.playing) this.connection.send({ type: "cursor", shown: !!this.cursor, x_m, y_m });
  });
  private view: View | undefined;
  private page = NO_PAGE;
  private wishes: Wishes = { measure: 0, statistics: false };
  private name: string | undefined;
  private joining = false;
  private pass = "";

  constructor(private readonly token: string) {
    this.connection = new Connection(
      token,
      (message) => this.receive(message),
      (loss) => this.lose(loss),
    );
    // Tabs share the inspector's cookie, and another may have come by another link.
    addEventListener("focus", () => {
      if (this.playing) fetchCookie(this.pass);
    });
  }

  /** The role that another link in this browser has, if it allows more than this tab's. */
  get betterRole(): Role | undefined {
    const [welcome, me] = [this.welcome.value, this.me.value];
    return welcome && me && betterRole(welcome.town_id, this.token, me.role);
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

  openPage(page: Page): void {
    this.page = page;
    if (this.playing) this.connection.send({ type: "open_page", ...page });
  }

  /** Changes which of the layers that come only on request are wanted. */
  ask(some: Partial<Wishes>): void {
    this.wishes = { ...this.wishes, ...some };
    if (this.playing) this.connection.send({ type: "ask", ...this.wishes });
  }

  /** Shows the others where the player points, or nowhere. Call it as often as you like. */
  point(at: Point | undefined): void {
    this.cursor = at;
    this.sendCursor();
  }

  /** Never rejects. If the connection is lost meanwhile, the next one sends it again. */
  command(given: Order, { preview = false } = {}): Promise<Outcome> {
    if (!this.playing) return Promise.resolve(failure("Not connected to the server."));
    return this.outbox.send({ ...given, preview });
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
        if (message.ok) this.enter(message);
        else this.status.set({ phase: "naming", error: message.error });
        break;
      case "frame":
        applyPatches(this.replica, message.patches);
        this.clock.hear(message.tick, speedOf(this.replica.town.rows[0]));
        this.become(this.replica.player.find(this.me.value?.id ?? 0));
        break;
      case "table":
        this.outbox.attach(message.id, {
          ...message,
          columns: JSON.parse(message.columns) as Answer["columns"],
          rows: JSON.parse(message.rows) as Answer["rows"],
          volumes: JSON.parse(message.volumes) as Answer["volumes"],
        });
        break;
      case "result":
        this.outbox.settle(message.id, message);
        break;
    }
  }

  private greet(welcome: WelcomeMessage): void {
    if (welcome.town_id !== this.welcome.value?.town_id) this.outbox.giveUp();
    this.welcome.set(welcome);
    const name = welcome.name || (this.name ?? recallName(welcome.town_id, this.token));
    if (name) this.join(name);
    else this.status.set({ phase: "naming", error: "" });
  }

  private enter({ id, name, role, pass }: JoinedMessage): void {
    const welcome = this.welcome.value;
    if (welcome) {
      // A role that the host gave is not the link's, and a revoked link has lost its own.
      const allowed = outranks(role, welcome.role) ? welcome.role : role;
      keepLink(welcome.town_id, this.token, allowed, name);
    }
    this.pass = pass;
    fetchCookie(pass);
    clearReplica(this.replica);
    this.become({ id, name, role, muted: false });
    this.outbox.resume();
    this.status.set({ phase: "playing" });
    if (this.view) this.look(this.view);
    if (this.inspected.value !== NOTHING) this.inspect(this.inspected.value);
    if (this.page !== NO_PAGE) this.openPage(this.page);
    this.ask({});
    if (this.cursor) this.sendCursor();
  }

  private become(me: PlayerRow | undefined): void {
    if (!me || me === this.me.value) return;
    this.me.set(me);
    const welcome = this.welcome.value;
    if (welcome && welcome.role !== me.role) this.welcome.set({ ...welcome, role: me.role });
  }

  private lose(loss: Loss): void {
    this.joining = false;
    if (!loss.retrying && !this.playing) forgetLink(this.token);
    this.clock.stop();
    this.status.set({ phase: "lost", ...loss });
    if (loss.retrying) this.outbox.hold();
    else this.outbox.giveUp();
  }
}
