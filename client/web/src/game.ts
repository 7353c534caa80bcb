import { Observable } from "./base/observable";
import { throttle } from "./base/throttle";
import { ORIGIN } from "./base/geometry";
import type { Point, WelcomeMessage } from "./generated/protocol";
import { Camera } from "./map/camera";
import { shapeOf } from "./map/layers";
import type { Scene } from "./map/layers/layer";
import type { Mark } from "./map/marks";
import { NOTHING, type Order, type Outcome, type Session } from "./net/session";
import { BuildingTool } from "./tools/building";
import { BulldozeTool } from "./tools/bulldoze";
import { BusLineTool } from "./tools/bus_line";
import { InspectTool } from "./tools/inspect";
import { Preview } from "./tools/preview";
import { RoadTool } from "./tools/road";
import type { Tool } from "./tools/tool";

const VIEW_INTERVAL_MS = 150;

/** What the map, the tools and the panels share once a player has joined. */
export class Game {
  readonly camera: Camera;
  readonly preview: Preview;
  /** The place in town under the mouse. */
  readonly pointer = new Observable<Point | undefined>(undefined);
  /** The last outcome worth telling the player. */
  readonly notice = new Observable<Outcome | undefined>(undefined);
  readonly helpOpen = new Observable(false);
  readonly chatOpen = new Observable(matchMedia("(min-width: 900px)").matches);
  readonly tools = {
    inspect: new InspectTool(this),
    road: new RoadTool(this),
    building: new BuildingTool(this),
    bus: new BusLineTool(this),
    bulldoze: new BulldozeTool(this),
  };
  readonly tool = new Observable<Tool>(this.tools.inspect);

  constructor(
    readonly session: Session,
    readonly welcome: WelcomeMessage,
  ) {
    this.camera = new Camera(welcome.centre[0] ?? ORIGIN, welcome.bounds);
    this.camera.subscribe(throttle(VIEW_INTERVAL_MS, () => session.look(this.camera.view)));
    this.preview = new Preview(session);
    for (const cause of [this.pointer, this.tool]) cause.subscribe(() => this.refreshPreview());
  }

  /** Sends a command and tells the player how it went. `done` replaces the summary. */
  async run(order: Order, done = ""): Promise<boolean> {
    const outcome = await this.session.command(order);
    const summary = done || outcome.summary;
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

  /** Backs out by one step: the work in hand, then the tool, then the card. */
  escape(): void {
    if (this.tool.value.cancel?.()) return;
    if (this.tool.value === this.tools.inspect) this.session.inspect(NOTHING);
    else this.choose(this.tools.inspect);
  }

  scene(): Scene {
    const { replica, clock } = this.session;
    return { replica, tick: clock.now(), mPerPx: this.camera.value.mPerPx };
  }

  marks(scene: Scene): Mark[] {
    return [...this.tool.value.marks(scene), ...this.subjectMarks(scene)];
  }

  private subjectMarks(scene: Scene): Mark[] {
    const thing = this.session.inspected.value;
    if (thing === NOTHING) return [];
    const at = scene.replica.card.rows[0]?.at[0];
    const shape = shapeOf(scene, thing) ?? (at && { form: "spot", at });
    return shape ? [{ ...shape, tone: "chosen" }] : [];
  }
}
