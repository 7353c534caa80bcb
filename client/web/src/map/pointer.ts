import { distance } from "../base/geometry";
import type { Game } from "../game";
import type { Point } from "../generated/protocol";

/** A press that strays farther than this was a drag. */
const CLICK_SLACK_PX = 6;

/** Hands clicks and taps on the map to the tool in use, and keeps `game.pointer` up to date. */
export function watchPointer(map: HTMLElement, game: Game): void {
  let pressed: Point | undefined;
  let hovering: Point | undefined;
  const placeOf = (event: MouseEvent): Point => {
    const { left, top } = map.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const hover = (place: Point | undefined): void => {
    hovering = place;
    game.pointer.set(place && game.camera.toTown(place));
  };

  // The ground also moves under a resting pointer.
  game.camera.subscribe(() => hover(hovering));
  map.addEventListener("pointerleave", () => hover(undefined));
  map.addEventListener("pointermove", (event) => {
    if (pressed && distance(pressed, placeOf(event)) > CLICK_SLACK_PX) pressed = undefined;
    if (event.pointerType !== "touch") hover(placeOf(event));
  });
  map.addEventListener("pointerdown", (event) => {
    pressed = event.isPrimary ? placeOf(event) : undefined;
  });
  map.addEventListener("click", (event) => {
    if (pressed) game.tool.value.click(game.camera.toTown(placeOf(event)), event.detail > 1);
  });
  map.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    game.tool.value.undo?.();
  });
}
