// Hand-made OpenStreetMap files, and the towns founded on them.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { boroughJson, scratch } from "./programs.mjs";

export const METRES_PER_DEGREE = 111_195;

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

  /** Each member is [type, id, role]. */
  route(members, tags) {
    const member = ([type, id, role = ""]) => `<member type="${type}" ref="${id}" role="${role}"/>`;
    this.add("relation", "", members.map(member).join(""), `type=route,${tags}`);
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

/** A sketch with one street, 1 km along the x axis, so that the save's origin is the sketch's. */
export function withStreet() {
  const sketch = new Sketch();
  sketch.line(-500, 0, 500, 0, "highway=residential");
  return sketch;
}

/** The objects of a small map with one of everything. */
export function village() {
  const sketch = withStreet();
  const hill = sketch.way(
    [1, sketch.node([0, 300], "highway=traffic_signals"), 2],
    "highway=primary,name=Hügel",
  );
  sketch.restriction(3, 2, hill, "restriction=no_left_turn");
  for (let i = 0; i < 8; i++) sketch.square(i * 30, -20, 8 + i * 2, "building=yes");
  sketch.node([60, -20], "shop=bakery");
  sketch.multipolygon([sketch.square(0, 120, 80)], [sketch.square(0, 120, 20)], "natural=water");
  sketch.line(-700, -200, 700, -200, "natural=coastline");
  return sketch.objects;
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

const varint = (n) => (n < 128 ? [n] : [(n % 128) + 128, ...varint(Math.floor(n / 128))]);
const concat = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const field = (number, value) =>
  typeof value === "number"
    ? concat(varint(number * 8), varint(value))
    : concat(varint(number * 8 + 2), varint(value.length), value);

/** The parts of a PBF file. A message is made of [number, value] pairs. */
export const pbf = {
  message: (...fields) => concat(...fields.map(([number, value]) => field(number, value))),
  /** `blob` replaces the plain one. */
  block(type, content, blob = field(1, content)) {
    const header = pbf.message([1, type], [3, blob.length]);
    return concat([0, 0, 0, header.length], header, blob);
  },
};

/**
 * Two banks, each with a street along it and three across, joined by a bridge of this name at y = 0
 * and by Far Bridge at y = 900. A primary road leaves the map at each side.
 */
export function riverTown(bridge) {
  const sketch = new Sketch();
  const [west, east] = [-1, 1].map((side) => {
    const quay = [-300, 0, 300, 900].map((y) => sketch.node([side * 100, y]));
    sketch.way(quay, "highway=tertiary");
    sketch.way([quay[0], [side * 700, -300]], "highway=residential");
    sketch.way([quay[1], [side * 700, 0], [side * 1500, 0]], "highway=primary");
    sketch.way([quay[2], [side * 700, 300]], "highway=residential");
    return quay;
  });
  sketch.way([west[1], east[1]], `highway=primary,bridge=yes,name=${bridge}`);
  sketch.way([west[3], east[3]], "highway=tertiary,bridge=yes,name=Far Bridge");
  return osm(sketch.objects);
}
