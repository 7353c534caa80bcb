import type { Game } from "../game";
import { movingLayers, stillLayers } from "./layers";
import { marksLayer } from "./marks";
import { css, LAND } from "./palette";
import { Sheet } from "./sheet";

export function hasWebGl2(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/**
 * Draws the town in `map` for as long as the page lives, and lets it be dragged and pinched.
 * What moves has a sheet of its own, so that a frame costs the traffic and not the whole town.
 */
export function startRenderer(map: HTMLElement, game: Game): void {
  const { camera } = game;
  map.style.background = css(LAND);
  new ResizeObserver(() => camera.resize(map.clientWidth, map.clientHeight)).observe(map);

  const marks = marksLayer((scene) => game.marks(scene));
  const sheets = [
    new Sheet(map, camera, stillLayers),
    new Sheet(map, camera, [...movingLayers, marks], {
      // These layers smooth their own edges.
      deviceProps: { webgl: { antialias: false } },
      // The page's own shortcuts move the camera, wherever the focus is.
      controller: { keyboard: false, scrollZoom: { speed: 0.004 } },
      getCursor: ({ isDragging }) => (isDragging ? "grabbing" : ""),
      onViewStateChange: ({ viewState }) => {
        const { target: [x, y] = camera.value.centre, zoomX = 0 } = viewState;
        camera.moveTo([x, y], 2 ** -zoomX);
      },
    }),
  ];

  const animate = (): void => {
    requestAnimationFrame(animate);
    const scene = game.scene();
    for (const sheet of sheets) sheet.show(scene);
  };
  requestAnimationFrame(animate);
}
