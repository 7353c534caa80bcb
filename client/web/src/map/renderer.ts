import { Deck, OrthographicView, type OrthographicViewState } from "@deck.gl/core";
import { memoLast } from "../base/memo";
import type { Game } from "../game";
import { CLOSEST_M_PER_PX, FARTHEST_M_PER_PX, type Framing } from "./camera";
import { mapLayers } from "./layers";
import type { Scene } from "./layers/layer";
import { drawMarks, type Mark } from "./marks";
import { css, LAND } from "./palette";

export function hasWebGl2(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

function viewStateOf({ centre, mPerPx }: Framing): OrthographicViewState {
  return {
    target: centre,
    zoom: -Math.log2(mPerPx),
    minZoom: -Math.log2(FARTHEST_M_PER_PX),
    maxZoom: -Math.log2(CLOSEST_M_PER_PX),
  };
}

/** Draws the town in `parent` for as long as the page lives, and lets it be dragged and pinched. */
export function startRenderer(parent: HTMLDivElement, game: Game): void {
  const { camera } = game;
  parent.style.background = css(LAND);
  parent.ariaBusy = "true";
  const deck = new Deck({
    parent,
    views: new OrthographicView({ flipY: false }),
    viewState: viewStateOf(camera.value),
    // The page's own shortcuts move the camera, wherever the focus is.
    controller: { keyboard: false, scrollZoom: { speed: 0.004 } },
    // Everything is flat, and drawn in order.
    parameters: { depthCompare: "always" },
    // The layers pick by geometry, which spares a second rendering for each move of the pointer.
    _pickable: false,
    getCursor: ({ isDragging }) => (isDragging ? "grabbing" : ""),
    onLoad: () => (parent.ariaBusy = "false"),
    onViewStateChange: ({ viewState }) => {
      const { target: [x, y] = camera.value.centre, zoomX = 0 } = viewState;
      camera.moveTo([x, y], 2 ** -zoomX);
    },
  });
  camera.subscribe(() => deck.setProps({ viewState: viewStateOf(camera.value) }));
  new ResizeObserver(() => camera.resize(parent.clientWidth, parent.clientHeight)).observe(parent);

  let scene: Scene;
  let marks: Mark[];
  // A still town is not drawn again, which spares the battery.
  const drawIfChanged = memoLast<unknown[], undefined>(() => {
    const town = mapLayers.map((layer) => layer.draw(scene));
    deck.setProps({ layers: [town, drawMarks(marks, scene.mPerPx)] });
  });
  const animate = (): void => {
    requestAnimationFrame(animate);
    scene = game.scene();
    marks = game.marks(scene);
    const { replica, tick, mPerPx } = scene;
    const shown = [replica.area, replica.building, replica.road, replica.crowd, replica.vehicle];
    const motion = replica.vehicle.rows.length > 0 && tick;
    drawIfChanged(motion, mPerPx, JSON.stringify(marks), ...shown.map((layer) => layer.value));
  };
  animate();
}
