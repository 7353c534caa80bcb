// Towns with a known layout, for staging causes on.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fastJson, scratch, sql } from "./programs.mjs";

/** Founds a town with the optimised program, and no shocks unless told. Each setting is SECTION.KEY=VALUE. */
export async function foundFast(t, population, settings = [], ...more) {
  const save = join(scratch(t), "town.db");
  const sets = ["shocks.enabled=no", ...settings].flatMap((setting) => ["--set", setting]);
  await fastJson("new", save, "--population", population, ...sets, ...more);
  return save;
}

/** Settings under which nearly every adult has a car, and takes it however short the way. */
export const EVERYONE_DRIVES = ["cars.licence_share=1", "cars.cost_per_day=0.005", "choice.car=4"];

const METRES_PER_DEGREE = 111195;

/**
 * A map of a grid of streets, with the only works of the town at the far end of Mill Road. That
 * leaves the grid by one junction, which has a short side street.
 */
export function millTownMap(t) {
  const nodes = new Map();
  const node = ([x, y]) => {
    if (!nodes.has(`${x},${y}`)) nodes.set(`${x},${y}`, { id: nodes.size + 1, x, y });
    return `<nd ref="${nodes.get(`${x},${y}`).id}"/>`;
  };
  const ways = [];
  const way = (points, tags) => {
    const pairs = Object.entries(tags).map(([k, v]) => `<tag k="${k}" v="${v}"/>`);
    ways.push(`<way id="${ways.length + 1}">${points.map(node).join("")}${pairs.join("")}</way>`);
  };
  const steps = [0, 100, 200, 300, 400, 500];
  for (const at of steps) {
    way(
      steps.map((x) => [x, at]),
      { highway: "residential", name: `Row ${at}` },
    );
    way(
      steps.map((y) => [at, y]),
      { highway: "residential", name: `Column ${at}` },
    );
  }
  way(
    [
      [500, 200],
      [600, 200],
      [700, 200],
    ],
    { highway: "secondary", name: "Mill Road", bridge: "yes" },
  );
  way(
    [
      [700, 200],
      [760, 200],
    ],
    { highway: "secondary", name: "Mill Bridge", bridge: "yes" },
  );
  way(
    [
      [760, 200],
      [900, 200],
      [1150, 200],
    ],
    { highway: "secondary", name: "Works Road" },
  );
  way(
    [
      [600, 200],
      [600, 240],
    ],
    { highway: "residential", name: "Side Street", bridge: "yes" },
  );
  for (let works = 0; works < 16; works++) {
    const [x, y] = [800 + 42 * (works >> 1), works % 2 ? 215 : 161];
    way(
      [
        [x, y],
        [x + 36, y],
        [x + 36, y + 24],
        [x, y + 24],
        [x, y],
      ],
      { building: "industrial" },
    );
  }
  const dots = [...nodes.values()].map(
    ({ id, x, y }) =>
      `<node id="${id}" lat="${y / METRES_PER_DEGREE}" lon="${x / METRES_PER_DEGREE}"/>`,
  );
  const path = join(scratch(t), "mills.osm");
  writeFileSync(path, `<osm version="0.6">${dots.join("")}${ways.join("")}</osm>`);
  return path;
}

/** The first link of a street, with its ends as x,y. */
export function street(save, name) {
  return sql(
    save,
    `SELECT l.id, a.id AS start, a.x_m || ',' || a.y_m || ';' || b.x_m || ',' || b.y_m AS ends
    FROM link l JOIN node a ON a.id = l.from_node JOIN node b ON b.id = l.to_node WHERE l.name = '${name}'`,
  )[0];
}
