// The frame loop. The town is drawn with WebGL2, and names and marks on a plain canvas above it.
// Each is drawn only when something that it shows has changed.
import { memoLast, sameItems } from "../../base/memo";
import type { Game } from "../../game";
import { Painter } from "../../gl/painter";
import { lightingAt } from "../../map/daylight";
import type { Scene } from "../../map/layer";
import { layers } from "../../map/layers";
import { drawOutlines, drawPointers } from "../../map/marks";
import { Governor, graphics } from "../../map/quality";
import { Stage } from "../../map/stage";

const BUILD_MS = 5;
/** Where frames are slow anyway, fewer and longer turns at building finish sooner. */
const SOFTWARE_BUILD_MS = 60;
const VANTAGE_PX = 160;
const OVERDUE_MS = 40;

const probe = memoLast(() => {
  const gl = document.createElement("canvas").getContext("webgl2");
  const info = gl?.getExtension("WEBGL_debug_renderer_info");
  const name = info ? String(gl?.getParameter(info.UNMASKED_RENDERER_WEBGL)) : "";
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return { works: gl !== null, software: /swiftshader|llvmpipe|software|basic render/i.test(name) };
});

export const hasWebGl2 = (): boolean => probe().works;

/** The view, coarsely. */
function vantageOf({ view, mPerPx }: Scene): string {
  const zoom = Math.round(Math.log2(mPerPx) * 3);
  return [zoom, ...view.box.map((m) => Math.round(m / (VANTAGE_PX * 2 ** (zoom / 3))))].join();
}

function fit(canvas: HTMLCanvasElement, { view }: Scene, sharpness: number): void {
  const width = Math.round(view.framing.widthPx * sharpness);
  const height = Math.round(view.framing.heightPx * sharpness);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/** Gives a function that draws the town if need be, and says whether the picture is up to date. */
function townPainter(canvas: HTMLCanvasElement, game: Game): (scene: Scene) => boolean {
  const { software } = probe();
  const antialias = graphics.value === "best" || (graphics.value === "automatic" && !software);
  const gl = canvas.getContext("webgl2", { alpha: false, antialias });
  if (!gl) return () => true;
  const governor = new Governor(software);
  let [stage, painter] = [new Stage(gl, layers), new Painter(gl)];
  let shown: unknown[] = [];
  let pending: { fence: WebGLSync; startMs: number } | undefined;
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => {
    [stage, painter, shown, pending] = [new Stage(gl, layers), new Painter(gl), [], undefined];
  });

  return (scene) => {
    if (gl.isContextLost()) return false;
    const { quality } = governor;
    stage.plan(scene, quality.rich, vantageOf(scene));
    if (stage.build(software ? SOFTWARE_BUILD_MS : BUILD_MS)) shown = [];
    // A card that is late with a frame gets no more, or input would lag behind a queue.
    if (pending && gl.getSyncParameter(pending.fence, gl.SYNC_STATUS) === gl.SIGNALED) {
      governor.hear(performance.now() - pending.startMs);
      gl.deleteSync(pending.fence);
      pending = undefined;
    }
    const minute = game.minuteShown();
    const inputs: unknown[] = [scene.view, scene.lens, quality, minute];
    for (const layer of layers) inputs.push(...(layer.inputs?.(scene) ?? []));
    if (sameItems(inputs, shown)) return !pending;
    if (software && (pending || governor.resting)) return false;
    if (pending && performance.now() - pending.startMs > OVERDUE_MS) return false;

    shown = inputs;
    fit(canvas, scene, Math.min(devicePixelRatio, quality.sharpness));
    painter.paint(stage.visible(scene), scene.view, lightingAt(minute), quality.rich);
    const fence = !pending && gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (fence) pending = { fence, startMs: performance.now() };
    game.framesDrawn++;
    return false;
  };
}

function writer(canvas: HTMLCanvasElement, game: Game): (scene: Scene) => void {
  const pen = canvas.getContext("2d");
  let shown: unknown[] = [];
  return (scene) => {
    const marks = game.marks(scene);
    // There are only ever a few marks, so comparing them as text is cheap.
    const inputs: unknown[] = [scene.view, scene.lens, JSON.stringify(marks)];
    for (const layer of layers) inputs.push(...(layer.writingInputs?.(scene) ?? []));
    if (!pen || sameItems(inputs, shown)) return;
    shown = inputs;
    fit(canvas, scene, devicePixelRatio);
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.save();
    pen.scale(devicePixelRatio, devicePixelRatio);
    drawOutlines(pen, scene.view, marks);
    for (const layer of layers) {
      pen.save();
      layer.write?.(scene, pen);
      pen.restore();
    }
    drawPointers(pen, scene.view, marks);
    pen.restore();
  };
}

/** Draws the town in `map` for as long as the page lives. */
export function startRenderer(map: HTMLElement, game: Game): void {
  new ResizeObserver(() => game.camera.resize(map.clientWidth, map.clientHeight)).observe(map);
  const newCanvas = (): HTMLCanvasElement => map.appendChild(document.createElement("canvas"));
  const paint = townPainter(newCanvas(), game);
  const write = writer(newCanvas(), game);

  let lastMs = performance.now();
  const animate = (nowMs: number): void => {
    requestAnimationFrame(animate);
    const scene = game.advance(Math.max(0, nowMs - lastMs) / 1000);
    lastMs = nowMs;
    const busy = String(!paint(scene));
    if (map.getAttribute("aria-busy") !== busy) map.setAttribute("aria-busy", busy);
    write(scene);
  };
  requestAnimationFrame(animate);
}
