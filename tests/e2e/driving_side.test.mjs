// The side of the road that a map's town drives on.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sqlValue } from "./support/programs.mjs";
import { imported, osm } from "./support/sketch.mjs";

const side = (tag) => (tag ? `<tag k="driving_side" v="${tag}"/>` : "");

/** Three streets at a place, each with the tag given for it. */
function streetsAt([lon, lat], tags = [], more = "") {
  const streets = [0, 1, 2].map(
    (i) => `<node id="${i + 1}" lon="${lon + i / 1000}" lat="${lat}"/>
      <way id="${i + 1}"><nd ref="${i + 1}"/><nd ref="4"/>
      <tag k="highway" v="residential"/>${side(tags[i])}</way>`,
  );
  return osm([...streets, `<node id="4" lon="${lon}" lat="${lat + 0.002}"/>`, more]);
}

const onLeft = async (t, map, ...args) =>
  sqlValue(
    await imported(t, map, 0, ...args),
    "SELECT group_concat(value) FROM rule WHERE key = 'drive_on_left'",
  );

const dublin = [-6.26, 53.35];
const calais = [1.86, 50.95];

test("it follows the map's country", async (t) => {
  const places = {
    Nagoya: [[136.91, 35.17], "yes"],
    Dublin: [dublin, "yes"],
    Calais: [calais, "no"],
    "Hong Kong": [[114.17, 22.3], "yes"],
    "Sheung Shui, by Hong Kong's border": [[114.128, 22.501], "yes"],
    Shenzhen: [[114.06, 22.545], "no"],
    Gibraltar: [[-5.353, 36.14], "no"],
    "Maseru, in a country within a country": [[27.5, -29.32], "yes"],
    Suva: [[178.44, -18.13], "yes"],
  };
  for (const [name, [place, expected]] of Object.entries(places))
    assert.equal(await onLeft(t, streetsAt(place)), expected, name);
});

test("tags and the user may say otherwise, but not one street", async (t) => {
  const boundary = `<relation id="1"><tag k="type" v="boundary"/>${side("left")}</relation>`;
  assert.equal(await onLeft(t, streetsAt(dublin, ["right"])), "yes");
  assert.equal(await onLeft(t, streetsAt(dublin, ["right", "right"])), "no");
  assert.equal(await onLeft(t, streetsAt(calais, [], boundary)), "yes");
  assert.equal(await onLeft(t, streetsAt(dublin), "--set", "traffic.drive_on_left=no"), "no");
});
