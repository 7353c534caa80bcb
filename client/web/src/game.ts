import { Address, addressOf, MAP_ADDRESS, pageAddress, thingAt } from "./address";
import { middleOf, ORIGIN, pathFrom } from "./base/geometry";
import { Observable } from "./base/observable";
import { slice } from "./base/outlines";
import { setting } from "./base/setting";
import { throttle } from "./base/throttle";
import {
  clockCommands,
  type Point,
  repeatableCommands,
  type WelcomeMessage,
} from "./generated/protocol";
import { Camera } from "./map/camera";
import type { Lens, Scene, Shape } from "./map/layer";
import { shapeOf } from "./map/layers";
import type { Mark } from "./map/marks";
import { pointsArgument } from "./net/codec";
import { commandLine } from "./net/command_line";
import type { Outcome } from "./net/outcome";
import { NOTHING, order, type Order, type Session, type Thing } from "./net/session";
import { mayRun } from "./net/standing";
import { Sketch } from "./sketch";
import { type Tools, toolsOf } from "./tools";
import { marksOf } from "./tools/order_marks";
import { Preview } from "./tools/preview";
import type { Tool, ToolContext } from "./tools/tool";
import { type Chain, chainsOf } from "./why";

const VIEW_INTERVAL_MS = 150;
/** How long the following camera takes to close about two thirds of a gap. */
const CHASE_S = 0.2;
/** A route starts this far ahead of its traveller, so as not to hide them. */
const ROUTE_CLEARANCE_M = 3;
const NOON_MINUTE = 720;

const placeOf = (shape: Shape): Point =>
  shape.form === "spot" ? shape.at : middleOf(shape.points);

/** What the map, the tools and the panels share once a player has joined. */
export class Game implements ToolContext {
  readonly camera: Camera;
  readonly preview: Preview;
  readonly sketch: Sketch;
  /** The place in town under the mouse. */
  readonly pointer = new Observable<Point | undefined>(undefined);
  /** The last outcome worth telling the player. */
  readonly notice = new Observable<Outcome | undefined>(undefined);
  readonly address = new Address();
  readonly lens = new Observable<Lens | undefined>(undefined);
  /** An order that a panel offers, to be shown on the map. */
  readonly offered = new Observable<Order | undefined>(undefined);
  /** The chain of causes that the player is following from card to card. */
  readonly trail = new Observable<Chain | undefined>(undefined);
  /** The building that the player has picked for a new company, or 0. */
  readonly premises = new Observable(0);
  readonly light = setting<"clock" | "day">("light", "clock", (value) => value === "day");
  readonly helpOpen = new Observable(false);
  readonly chatOpen = new Observable(matchMedia("(min-width: 900px)").matches);
  readonly tools: Tools;
  readonly tool: Observable<Tool>;
  /** How often the town has been drawn, for the benchmark. */
  framesDrawn = 0;
  private readonly awaited = new Set<string>();

  constructor(
    readonly session: Session,
    readonly welcome: WelcomeMessage,
  ) {
    this.camera = new Camera(welcome.centre[0] ?? ORIGIN, welcome.bounds);
    this.camera.subscribe(throttle(VIEW_INTERVAL_MS, () => session.look(this.camera.view)));
    this.preview = new Preview(session);
    this.sketch = new Sketch(session, welcome.town_id);
    this.tools = toolsOf(this);
    this.tool = new Observable<Tool>(this.tools.inspect);
    for (const cause of [this.pointer, this.tool]) cause.subscribe(() => this.refreshPreview());
    this.notice.subscribe(() => this.preview.renew());
    this.pointer.subscribe(() => session.point(this.pointer.value));
    this.lens.subscribe(() => session.ask({ measure: this.lens.value?.measure ?? 0 }));
    session.me.subscribe(() => this.choose(this.tool.value));
    const showCard = (): void => {
      const onTrail = this.trail.value?.steps.some(
        ({ thing }) => thing !== NOTHING && addressOf(thing) === this.address.value,
      );
      if (!onTrail) this.trail.set(undefined);
      this.camera.following.set(false);
      session.inspect(thingAt(this.address.value));
    };
    this.address.subscribe(showCard);
    showCard();
  }

  /** Opens a card; `NOTHING` closes whatever panel is open. */
  inspect(thing: Thing): void {
    this.address.open(addressOf(thing));
  }

  /** What a click on the map does: it picks premises that are on offer, or opens what is there. */
  select(thing: Thing): void {
    const offered = this.session.replica.page_line.rows.some(
      ({ kind, subject, subject_id }) =>
        kind === "premises" && subject === thing.subject && subject_id === thing.id,
    );
    if (offered) this.premises.set(thing.id);
    else if (thing.subject === "company")
      this.address.open(pageAddress({ page: "company", id: thing.id }));
    else this.inspect(thing);
  }

  /** Opens a card, and flies to its subject once the card has said where that is. */
  goTo(address: string): void {
    const { card } = this.session.replica;
    this.inspect(thingAt(address));
    const stop = card.subscribe(() => {
      const [title] = card.rows;
      if (title) stop();
      if (title && this.address.value === address) this.camera.show(title.at);
    });
  }

  /**
   * Sends a command and tells the player how it went. `done` stands in for an empty summary. Until
   * the answer comes, the same command again is taken for impatience, and dropped.
   */
  async run(order: Order, done = ""): Promise<boolean> {
    const line = commandLine(order);
    if (this.awaited.has(line) && !repeatableCommands.includes(order.name)) return false;
    const sketched = this.sketch.takes(order);
    this.awaited.add(line);
    const outcome = await (sketched ? this.sketch.add(order) : this.session.command(order));
    this.awaited.delete(line);
    if (sketched && outcome.ok) return true;
    // The top bar shows what a command did to the clock.
    const summary = clockCommands.includes(order.name) ? done : outcome.summary || done;
    if (!outcome.ok || summary) this.notice.set({ ...outcome, summary });
    return outcome.ok;
  }

  ping(at: Point): void {
    void this.session.command(order("ping", { at: pointsArgument([at]) })).then((outcome) => {
      if (!outcome.ok) this.notice.set(outcome);
    });
  }

  /** Takes back the tool's last point, or the sketch's last change, or the player's last deed. */
  undo(): void {
    if (this.tool.value.undo?.()) return;
    if (this.sketch.value) this.sketch.remove(this.sketch.value.length - 1);
    else void this.run(order("undo", {}), "Undone");
  }

  redo(): void {
    if (!this.sketch.value) void this.run(order("redo", {}), "Done again");
  }

  /** Goes to one step of a chain, on the map and in the card, keeping the chain in view. */
  visit(chain: Chain, index: number): void {
    const step = chain.steps[index];
    if (!step) return;
    this.trail.set({ ...chain, current: index });
    if (step.thing !== NOTHING) this.inspect(step.thing);
    if (step.at) this.camera.show([step.at]);
  }

  refreshPreview(): void {
    this.preview.ask(this.tool.value.proposal?.());
  }

  choose(wanted: Tool): void {
    const tool = mayRun(this.session.me.value, "build_road") ? wanted : this.tools.inspect;
    if (tool !== this.tool.value) this.tool.value.cancel?.();
    this.tool.set(tool);
  }

  /** Backs out by one step: the work in hand, then the tool, then the panel. */
  escape(): void {
    if (this.tool.value.cancel?.()) return;
    if (this.tool.value === this.tools.inspect) this.address.open(MAP_ADDRESS);
    else this.choose(this.tools.inspect);
  }

  scene(): Scene {
    const { replica, clock } = this.session;
    const { projection: view, value } = this.camera;
    return {
      replica,
      tick: clock.now(),
      view,
      mPerPx: value.mPerPx,
      lens: this.lens.value,
      me: this.session.me.value,
      pointer: this.pointer.value,
      inspected: this.session.inspected.value,
      premises: this.premises.value,
      zoning: this.tool.value === this.tools.zone,
      chain: this.trail.value ?? chainsOf(replica.card.rows, this.session.inspected.value)[0],
    };
  }

  /** Moves the camera on by a frame, and gives what that frame shows. */
  advance(elapsedS: number): Scene {
    const scene = this.scene();
    this.camera.advance();
    const shape = this.camera.following.value && this.subjectShape(scene);
    if (shape) this.camera.chase(placeOf(shape), 1 - Math.exp(-elapsedS / CHASE_S));
    return { ...this.scene(), tick: scene.tick };
  }

  /** The time of day that lights the map. A layer's colours need daylight to match its legend. */
  minuteShown(): number {
    const [town] = this.session.replica.town.rows;
    return town && this.light.value === "clock" && !this.lens.value ? town.minute : NOON_MINUTE;
  }

  marks(scene: Scene): Mark[] {
    const shape = this.subjectShape(scene);
    const chosen: Mark[] = shape ? [{ ...shape, tone: "chosen" }] : [];
    const way = scene.replica.card.rows.find(({ part }) => part === "way")?.at;
    if (way && shape)
      chosen.push({
        form: "route",
        points: slice(pathFrom(way, placeOf(shape)), ROUTE_CLEARANCE_M, Infinity),
        tone: "chosen",
      });
    return [
      ...chosen,
      ...marksOf(scene, this.offered.value, "Remedy"),
      ...(this.sketch.value ?? []).flatMap((change, i) =>
        marksOf(scene, change, `Sketch ${i + 1}`),
      ),
      ...this.tool.value.marks(scene),
      ...this.preview.marks(this.pointer.value),
    ];
  }

  private subjectShape(scene: Scene): Shape | undefined {
    const thing = this.session.inspected.value;
    if (thing === NOTHING || thing.subject === "district" || thing.subject === "petition")
      return undefined;
    const at = scene.replica.card.rows[0]?.at[0];
    return shapeOf(scene, thing) ?? (at && { form: "spot", at });
  }
}
