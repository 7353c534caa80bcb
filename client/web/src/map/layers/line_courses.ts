// The way that each line takes. That of the open card stands out.
import type { MapLayer } from "../layer";
import { networkLens, traceLine } from "../network_map";
import { BUS, hex, markColours, WHITE } from "../palette";
import { casedStroke } from "../signs";

export const lineCourses: MapLayer = {
  writingInputs: ({ replica, inspected }) => [
    replica.bus_leg.value,
    replica.bus_line.value,
    inspected,
  ],

  write(scene, pen) {
    const { replica, inspected, lens } = scene;
    pen.lineJoin = "round";
    // They would hide the colours of the roads.
    for (const { id, mode, colour } of lens?.road ? [] : replica.bus_line.rows) {
      traceLine(scene, pen, id);
      casedStroke(pen, mode === "bus" ? BUS : hex(colour), 2, WHITE);
    }
    if (inspected.subject !== "bus_line") return;
    traceLine(scene, pen, inspected.id);
    casedStroke(pen, markColours.chosen, lens === networkLens ? 12 : 4);
  },
};
