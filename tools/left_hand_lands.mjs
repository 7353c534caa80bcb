// Writes the borders of the lands that drive on the left, for server/found/import/driving_side.c.
// Usage: node left_hand_lands.mjs FILE
import { borders } from "@rapideditor/country-coder";
import { writeFileSync } from "node:fs";

const rings = borders.features
  .filter(({ geometry, properties }) => geometry && properties.driveSide === "left")
  .flatMap(({ geometry }) => geometry.coordinates.flat());
writeFileSync(
  process.argv[2],
  new Float64Array(rings.flatMap((ring) => [ring.length, ...ring.flat()])),
);
