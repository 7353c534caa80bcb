// The roads that each bus line takes. That of the open card stands out.
import type { MapLayer } from "../layer";
import { BUS, markColours, WHITE } from "../palette";
import { casedStroke } from "../signs";

export const busCourses: MapLayer = {
  writingInputs: ({ replica, inspected }) => [replica.bus_leg.value, inspected],

  write({ replica, view, inspected, lens }, pen) {
    const trace = (open: boolean): void => {
      pen.beginPath();
      for (const { line, path } of replica.bus_leg.rows) {
        if (open !== (inspected.subject === "bus_line" && inspected.id === line)) continue;
        path.forEach((at, i) => pen[i ? "lineTo" : "moveTo"](...view.toScreen(at)));
      }
    };
    pen.lineJoin = "round";
    // They would hide the colours of the roads.
    if (!lens?.road) {
      trace(false);
      casedStroke(pen, BUS, 2, WHITE);
    }
    trace(true);
    casedStroke(pen, markColours.chosen, 4);
  },
};
