// Hand-made OpenStreetMap files, and the towns founded on them.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { boroughJson, scratch } from "./programs.mjs";

const METRES_PER_DEGREE = 111_195;

/** Builds OSM XML from places in metres about a point on the equator. */
export class Sketch {
  objects = [];
  ids = 0;

  constructor(longitude = 0) {
    this.longitude = longitude;
  }

  /** Tags are written "k=v,k=v". */
  add(type, attributes, children, tags) {
    const id = ++this.ids;
    const pairs = tags ? tags.split(",").map((tag) => tag.split("=")) : [];
    const body = children + pairs.map(([k, v]) => `<tag k="${k}" v="${v}"/>`).join("");
    this.objects.push(`<${type} id="${id}" version="1" ${attributes}>${body}</${type}>`);
    return id;
  }

  node([x, y], tags) {
    const lon = ((this.longitude + x / METRES_PER_DEGREE + 540) % 360) - 180;
    const place = `lat="${(y / METRES_PER_DEGREE).toFixed(7)}" lon="${lon.toFixed(7)}"`;
    return this.add("node", place, "", tags);
  }

  /** Each stop is a node's id or a place for a new node. */
  way(stops, tags) {
    const ids = stops.map((stop) => (Array.isArray(stop) ? this.node(stop) : stop));
    return this.add("way", "", ids.map((id) => `<nd ref="${id}"/>`).join(""), tags);
  }

  line(x1, y1, x2, y2, tags) {
    return this.way([this.node([x1, y1]), this.node([x2, y2])], tags);
  }

  corners(x, y, size) {
    return [-1, 1, 1, -1].map((side, i) =>
      this.node([x + (side * size) / 2, y + (i < 2 ? -size : size) / 2]),
    );
  }

  square(x, y, size, tags) {
    const corners = this.corners(x, y, size);
    return this.way([...corners, corners[0]], tags);
  }

  /** `via` is a node's id, or a list of ways' ids. */
  restriction(from, via, to, tags) {
    const member = (type, role) => (id) => `<member type="${type}" ref="${id}" role="${role}"/>`;
    const vias = Array.isArray(via) ? via.map(member("way", "via")) : [member("node", "via")(via)];
    const members = [member("way", "from")(from), ...vias, member("way", "to")(to)];
    this.add("relation", "", members.join(""), `type=restriction,${tags}`);
  }

  multipolygon(outer, inner, tags) {
    const members = (ids, role) =>
      ids.map((id) => `<member type="way" ref="${id}" role="${role}"/>`).join("");
    this.add(
      "relation",
      "",
      members(outer, "outer") + members(inner, "inner"),
      `type=multipolygon,${tags}`,
    );
  }
}

export const osm = (objects) => `<osm version="0.6">\n${objects.join("\n")}\n</osm>\n`;

/** Every file is called "map", so only its content can tell its format. */
export function files(t, content) {
  const folder = scratch(t);
  writeFileSync(join(folder, "map"), content);
  return { folder, map: join(folder, "map"), save: join(folder, "town.db") };
}

export async function imported(t, content, population = 0, ...args) {
  const { map, save } = files(t, content);
  await boroughJson("new", save, "--map", map, "--population", population, ...args);
  return save;
}
