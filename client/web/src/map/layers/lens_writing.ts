import type { MapLayer } from "../layer";

export const lensWriting: MapLayer = {
  writingInputs: ({ lens, replica }) => (lens?.write && lens.inputs?.(replica)) ?? [],
  write: (scene, pen) => scene.lens?.write?.(scene, pen),
};
