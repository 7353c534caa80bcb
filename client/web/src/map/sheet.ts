import { Deck, type DeckProps, OrthographicView, type OrthographicViewState } from "@deck.gl/core";
import { type Camera, CLOSEST_M_PER_PX, FARTHEST_M_PER_PX } from "./camera";
import type { MapLayer, Scene } from "./layers/layer";

function viewStateOf({ value: { centre, mPerPx } }: Camera): OrthographicViewState {
  return {
    target: centre,
    zoom: -Math.log2(mPerPx),
    minZoom: -Math.log2(FARTHEST_M_PER_PX),
    maxZoom: -Math.log2(CLOSEST_M_PER_PX),
  };
}

/** A transparent canvas that follows the camera, and is drawn only when its layers have news. */
export class Sheet {
  private readonly deck: Deck<OrthographicView>;
  private drawn: unknown[] = [];

  constructor(
    map: HTMLElement,
    camera: Camera,
    private readonly layers: readonly MapLayer[],
    props: DeckProps<OrthographicView> = {},
  ) {
    const parent = map.appendChild(document.createElement("div"));
    parent.className = "sheet";
    parent.ariaBusy = "true";
    this.deck = new Deck({
      parent,
      views: new OrthographicView({ flipY: false }),
      viewState: viewStateOf(camera),
      // Everything is flat, and drawn in order.
      parameters: { depthCompare: "always" },
      // The layers pick by geometry, which spares a second rendering for each move of the pointer.
      _pickable: false,
      onLoad: () => (parent.ariaBusy = "false"),
      ...props,
    });
    camera.subscribe(() => this.deck.setProps({ viewState: viewStateOf(camera) }));
  }

  show(scene: Scene): void {
    const inputs = [scene.mPerPx, ...this.layers.flatMap((layer) => layer.inputs(scene))];
    if (inputs.every((input, i) => input === this.drawn[i])) return;
    this.drawn = inputs;
    this.deck.setProps({ layers: this.layers.map((layer) => layer.draw(scene)) });
  }
}
