import { Address, addressOf, MAP_ADDRESS, thingAt } from "./address";
import { Observable } from "./base/observable";
import { setting } from "./base/setting";
import { throttle } from "./base/throttle";
import { middleOf, ORIGIN } from "./base/geometry";
import type { Point, WelcomeMessage } from "./generated/protocol";
import { Camera } from "./map/camera";
import { shapeOf } from "./map/layers";
import type { Scene, Shape } from "./map/layers/layer";
import type { Lens } from "./map/lenses";
import type { Mark } from "./map/marks";
import { NOTHING, type Order, type Outcome, type Session, type Thing } from "./net/session";
import { BuildingTool } from "./tools/building";
import { BulldozeTool } from "./tools/bulldoze";
import { BusLineTool } from "./tools/bus_line";
import { InspectTool } from "./tools/inspect";
import { JunctionTool } from "./tools/junction";
import { Preview } from "./tools/preview";
import { RestyleTool } from "./tools/restyle";
import { RoadTool } from "./tools/road";
import type { Tool } from "./tools/tool";

const VIEW_INTERVAL_MS = 150;
/** How long the following camera takes to close about two thirds of a gap. */
const CHASE_S = 0.2;
const NOON_MINUTE = 720;

/** What the map, the tools and the panels share once a player has joined. */
export class Game {
  readonly camera: Camera;
  readonly preview: Preview;
  /** The place in town under the mouse. */
  readonly pointer = new Observable<Point | undefined>(undefined);
  /** The last outcome worth telling the player. */
  readonly notice = new Observable<Outcome | undefined>(undefined);
  readonly address = new Address();
  readonly lens = new Observable<Lens | undefined>(undefined);
  readonly light = setting<"clock" | "day">("light", "clock", (value) => value === "day");
  readonly helpOpen = new Observable(false);
  readonly chatOpen = new Observable(matchMedia("(min-width: 900px)").matches);
  readonly tools = {
    inspect: new InspectTool(this),
    road: new RoadTool(this),
    restyle: new RestyleTool(this),
    junction: new JunctionTool(this),
    building: new BuildingTool(this),
    bus: new BusLineTool(this),
    bulldoze: new BulldozeTool(this),
  };
  readonly tool = new Observable<Tool>(this.tools.inspect);
  /** How often the town has been drawn, for the benchmark. */
  framesDrawn = 0;

  constructor(
    readonly session: Session,
    readonly welcome: WelcomeMessage,
  ) {
    this.camera = new Camera(welcome.centre[0] ?? ORIGIN, welcome.bounds);
    this.camera.subscribe(throttle(VIEW_INTERVAL_MS, () => session.look(this.camera.view)));
    this.preview = new Preview(session);
    for (const cause of [this.pointer, this.tool]) cause.subscribe(() => this.refreshPreview());
    const showCard = (): void => {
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

  /** Sends a command and tells the player how it went. `done` stands in for an empty summary. */
  async run(order: Order, done = ""): Promise<boolean> {
    const outcome = await this.session.command(order);
    const summary = outcome.summary || done;
    if (!outcome.ok || summary) this.notice.set({ ...outcome, summary });
    return outcome.ok;
  }

  refreshPreview(): void {
    this.preview.ask(this.tool.value.proposal?.());
  }

  choose(tool: Tool): void {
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
    return { replica, tick: clock.now(), view, mPerPx: value.mPerPx, lens: this.lens.value };
  }

  /** Moves the camera on by a frame, and gives what that frame shows. */
  advance(elapsedS: number): Scene {
    const scene = this.scene();
    this.camera.advance();
    const shape = this.camera.following.value && this.subjectShape(scene);
    if (shape) {
      const at = shape.form === "spot" ? shape.at : middleOf(shape.points);
      this.camera.chase(at, 1 - Math.exp(-elapsedS / CHASE_S));
    }
    return { ...this.scene(), tick: scene.tick };
  }

  /** The time of day that lights the map. */
  minuteShown(): number {
    const [town] = this.session.replica.town.rows;
    return town && this.light.value === "clock" ? town.minute : NOON_MINUTE;
  }

  marks(scene: Scene): Mark[] {
    const shape = this.subjectShape(scene);
    const chosen: Mark[] = shape ? [{ ...shape, tone: "chosen" }] : [];
    return [...chosen, ...this.tool.value.marks(scene), ...this.preview.marks(this.pointer.value)];
  }

  private subjectShape(scene: Scene): Shape | undefined {
    const thing = this.session.inspected.value;
    if (thing === NOTHING) return undefined;
    const at = scene.replica.card.rows[0]?.at[0];
    return shapeOf(scene, thing) ?? (at && { form: "spot", at });
  }
}
