// The mouse and fingers on the map.
import { clamp, distance, headingDeg, middleOf, turnDeg } from "../../base/geometry";
import type { Game } from "../../game";
import type { Point } from "../../generated/protocol";
import type { Camera } from "../../map/camera";
import { isSecondClick } from "./slips";

/** A press that strays farther than this was a drag. */
const CLICK_SLACK_PX = 6;
const DEG_PER_PX = 0.3;
const WHEEL_PX_PER_STEP = 110;
const WHEEL_PX_PER_LINE = 33;

function orbit(camera: Camera, from: Point, to: Point): void {
  const { bearingDeg, pitchDeg } = camera.value;
  camera.jump({
    bearingDeg: bearingDeg + (to[0] - from[0]) * DEG_PER_PX,
    pitchDeg: pitchDeg - (to[1] - from[1]) * DEG_PER_PX,
  });
}

/** One of two fingers has moved: spreading zooms, twisting turns, and sliding up tilts. */
function pinch(camera: Camera, other: Point, from: Point, to: Point): void {
  const { mPerPx, bearingDeg, pitchDeg } = camera.value;
  const [before, after] = [middleOf([other, from]), middleOf([other, to])];
  const abreast = Math.abs(other[1] - to[1]) < Math.abs(other[0] - to[0]) / 2;
  camera.pin(camera.projection.toTown(before), abreast ? [after[0], before[1]] : after, {
    mPerPx: (mPerPx * (distance(other, from) || 1)) / (distance(other, to) || 1),
    bearingDeg: bearingDeg - turnDeg(headingDeg(other, from), headingDeg(other, to)),
    pitchDeg: pitchDeg - (abreast ? (after[1] - before[1]) * DEG_PER_PX : 0),
  });
}

/** Moves the camera, hands clicks and strokes to the tool, and keeps `game.pointer` up to date. */
export function watchPointer(map: HTMLElement, game: Game): void {
  const { camera } = game;
  const held = new Map<number, Point>();
  /** Where the press began, until it turns out to be a drag. */
  let pressed: Point | undefined;
  let hovering: Point | undefined;
  const placeOf = (event: MouseEvent): Point => [event.clientX, event.clientY];
  const toTown = (pixel: Point): Point => camera.projection.toTown(pixel);
  const hover = (pixel: Point | undefined): void => {
    hovering = pixel;
    game.pointer.set(pixel && toTown(pixel));
  };

  // The ground also moves under a resting pointer.
  camera.subscribe(() => hover(hovering));
  map.addEventListener("pointerleave", () => hover(undefined));
  map.addEventListener("pointerdown", (event) => {
    pressed = held.size === 0 ? placeOf(event) : undefined;
    held.set(event.pointerId, placeOf(event));
    map.setPointerCapture(event.pointerId);
  });
  map.addEventListener("pointermove", (event) => {
    const [from, to] = [held.get(event.pointerId), placeOf(event)];
    if (event.pointerType !== "touch") hover(to);
    if (!from || (pressed && distance(pressed, to) <= CLICK_SLACK_PX)) return;
    pressed = undefined;
    held.set(event.pointerId, to);
    const other = [...held].find(([id]) => id !== event.pointerId)?.[1];
    const tool = game.tool.value;
    if (other) pinch(camera, other, from, to);
    else if (event.buttons > 1 || event.shiftKey || event.ctrlKey) orbit(camera, from, to);
    else if (tool.drag) tool.drag(toTown(from), toTown(to));
    else camera.pin(toTown(from), to);
  });
  map.addEventListener("pointerup", (event) => {
    held.delete(event.pointerId);
    if (!pressed) game.tool.value.drop?.();
    else if (event.button === 2) game.tool.value.undo?.();
  });
  map.addEventListener("pointercancel", (event) => held.delete(event.pointerId));
  map.addEventListener("click", (event) => {
    if (!pressed) return;
    const [at, again] = [toTown(placeOf(event)), isSecondClick(event)];
    if (!event.altKey) game.tool.value.click(at, again);
    else if (!again) game.ping(at);
  });
  map.addEventListener("contextmenu", (event) => event.preventDefault());
  map.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A touchpad's pinch comes as small turns of the wheel with Ctrl held.
      const scale = (event.deltaMode ? WHEEL_PX_PER_LINE : 1) * (event.ctrlKey ? 4 : 1);
      camera.zoom(clamp((-event.deltaY * scale) / WHEEL_PX_PER_STEP, -2, 2), placeOf(event));
    },
    { passive: false },
  );
}
