// A map's own shops, schools and hospitals, and the town that is founded in them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { borough, boroughJson, sql, sqlValue } from "./support/programs.mjs";
import { files, imported, osm, Sketch, withStreet } from "./support/sketch.mjs";

/** Each named row as "kind of whole", or "kind" if it is a building itself. */
const uses = (save) =>
  Object.fromEntries(
    sql(
      save,
      `SELECT b.name, b.kind || coalesce(' in ' || whole.kind, '') use
       FROM building b LEFT JOIN building whole ON whole.id = b.part_of WHERE b.name NOT NULL`,
    ).map(({ name, use }) => [name, use]),
  );

/** Sixty houses, and a block of flats at 0,-30 with three places on its ground floor. */
function highStreet() {
  const sketch = withStreet();
  for (let i = 0; i < 60; i++) sketch.square(i * 16 - 480, 20, 12, "building=house");
  sketch.square(0, -30, 24, "building=apartments,building:levels=4");
  sketch.node([-5, -25], "shop=bakery,name=Crumbs");
  sketch.node([5, -25], "amenity=cafe,name=Café Müller");
  sketch.node([0, -35], "amenity=doctors,name=Dr Quinn");
  return sketch;
}

test("a multipolygon is a building for each outer ring, without its courtyards", async (t) => {
  const sketch = withStreet();
  const [a, b, c, d] = sketch.corners(0, 60, 60);
  const halves = [sketch.way([a, b, c]), sketch.way([a, d, c])];
  const yards = [sketch.square(-15, 60, 10), sketch.square(15, 60, 20)];
  sketch.multipolygon([...halves, sketch.square(100, 60, 10)], yards, "building=school");
  const relation = sketch.ids;
  const tagged = sketch.square(200, 60, 20, "building=yes");
  sketch.multipolygon([tagged], [sketch.square(200, 60, 5)], "building=yes");
  sketch.multipolygon([sketch.line(300, 40, 330, 60), 9999], [], "building=yes");

  const query = "SELECT osm_id, osm_relation, round(area_m2, 0) m2 FROM building ORDER BY id";
  const rows = sql(await imported(t, osm(sketch.objects)), query);
  const expected = [
    [tagged, 0, 400],
    [relation, 1, 3100],
    [relation, 1, 100],
  ];
  assert.equal(rows.length, expected.length);
  for (const [i, [id, isRelation, m2]] of expected.entries()) {
    assert.deepEqual([rows[i].osm_id, rows[i].osm_relation], [id, isRelation]);
    assert.ok(Math.abs(rows[i].m2 - m2) < 2, `${rows[i].m2} m²`);
  }
});

test("a place takes its whole building, or a part with homes above", async (t) => {
  const sketch = highStreet();
  const inBuilding = (x, size, tags, ...points) => {
    sketch.square(x, -100, size, `building=${tags}`);
    for (const point of points) sketch.node([x, -100], point);
  };
  inBuilding(-400, 40, "yes", "shop=supermarket,name=Big");
  inBuilding(-300, 12, "yes,amenity=pub,name=Swan", "amenity=pub,name=Swan", "amenity=pub");
  inBuilding(-200, 12, "house,shop=florist,name=Posy");
  inBuilding(-100, 50, "retail,name=Arcade", "shop=books,name=Leaves", "shop=vacant,name=Gone");
  inBuilding(0, 12, "yes");
  sketch.node([0, -108], "office=lawyer,name=At the door");
  inBuilding(100, 40, "yes");
  inBuilding(140, 4, "garage");
  sketch.square(110, -100, 90, "amenity=hospital,name=Infirmary");
  inBuilding(300, 30, "yes");
  sketch.multipolygon([sketch.square(300, -100, 80)], [], "amenity=school,name=Academy");

  const save = await imported(t, osm(sketch.objects));
  assert.deepEqual(uses(save), {
    Crumbs: "shop in apartments",
    "Café Müller": "shop in apartments",
    "Dr Quinn": "clinic in apartments",
    Big: "shop",
    Swan: "shop",
    Posy: "shop in house",
    Arcade: "shop",
    Leaves: "shop in shop",
    "At the door": "office in house",
    Infirmary: "hospital",
    Academy: "school",
  });
  assert.equal(sqlValue(save, "SELECT count(mapped_as) FROM building"), 10, "each only once");
  const unshared = `SELECT count(*) FROM building b WHERE abs(parts_m2 -
    (SELECT total(area_m2 * floors) FROM building WHERE part_of = b.id)) > 0.1`;
  assert.equal(sqlValue(save, unshared), 0);
});

test("mapped places open under their own names, and new says what it added", async (t) => {
  const sketch = highStreet();
  sketch.node([300, -20], "shop=butcher,name=No Walls");
  sketch.square(-200, -40, 40, "building=yes,amenity=hospital,name=Infirmary");
  sketch.square(-300, -40, 30, "building=yes,amenity=school,name=Academy");
  const { map, save } = files(t, osm(sketch.objects));
  const founded = await boroughJson("new", save, "--map", map, "--population", 380);

  const trades = sql(
    save,
    `SELECT c.name, p.name trade FROM company c JOIN process p ON p.id = process
     JOIN building b ON b.id = building WHERE mapped_as NOT NULL AND staff > 0`,
  );
  assert.deepEqual(Object.fromEntries(trades.map(({ name, trade }) => [name, trade])), {
    Crumbs: "bakery",
    "Café Müller": "cafe",
    "Dr Quinn": "clinic",
    "No Walls": "creamery",
    Infirmary: "clinic",
    Academy: "teaching",
  });
  const added = sql(
    save,
    `SELECT kind, count(*) n FROM building
     WHERE coalesce(osm_id, part_of, mapped_as) IS NULL GROUP BY kind`,
  );
  assert.deepEqual(
    { ...founded.added_buildings, gateway: founded.gateways },
    Object.fromEntries(added.map((r) => [r.kind, r.n])),
  );
  assert.equal(founded.added_buildings.clinic, undefined);
  assert.deepEqual(
    [founded.mapped_places, founded.mapped_places_in_use, founded.buildings_for_places],
    [6, 6, 1],
  );
});

test("a building is demolished with its parts, and undo brings them all back", async (t) => {
  const save = await imported(t, osm(highStreet().objects), 350);
  const [{ id, part_of }] = sql(save, "SELECT id, part_of FROM building WHERE name = 'Crumbs'");
  const occupiers = () =>
    sql(
      save,
      `SELECT b.id, parts_m2, c.name, staff, cash_cents,
         (SELECT count(*) FROM person WHERE home = b.id) residents,
         (SELECT total(amount) FROM stock WHERE company = c.id) stock
       FROM building b LEFT JOIN company c ON c.building = b.id
       WHERE ${part_of} IN (b.id, part_of) ORDER BY b.id`,
    );
  const before = occupiers();
  assert.equal(before.filter((row) => row.staff > 0).length, 3);

  const refused = await borough("apply", save, "demolish_building", `building=${id}`);
  assert.match(refused.stderr, /demolished only whole/);
  await boroughJson("apply", save, "build_building", "kind=apartments", "at=495,-20");
  const done = await borough("apply", save, "demolish_building", `building=${part_of}`);
  assert.match(done.stdout, /closing Crumbs with its \d+ staff, and 2 more/, done.stderr);
  assert.deepEqual(occupiers(), []);
  await boroughJson("apply", save, "undo");
  assert.deepEqual(occupiers(), before);
  await boroughJson("check", save);
});

test("the population is estimated from the homes, and jobs follow floor area", async (t) => {
  const sketch = withStreet();
  for (let i = 0; i < 20; i++)
    sketch.square(i * 45 - 450, 30, 40, "building=apartments,building:levels=4");
  sketch.square(-300, -60, 80, "building=warehouse,name=Depot");
  sketch.square(-100, -20, 15, "building=warehouse,name=Store");
  sketch.square(100, -60, 80, "building=storage_tank");
  const { map, save } = files(t, osm(sketch.objects));
  const founded = await boroughJson("new", save, "--map", map);

  assert.equal(founded.population_from, "homes");
  const floorEach = (20 * 4 * 1600) / founded.population;
  assert.ok(floorEach > 50 && floorEach < 120, `${floorEach} m² for each resident`);
  assert.equal(founded.mapped_residents, founded.population);
  const staffOf = (name) =>
    sqlValue(save, `SELECT total(staff) FROM company WHERE name = '${name}'`);
  assert.ok(
    staffOf("Depot") > 20 && staffOf("Depot") > 3 * staffOf("Store"),
    `${staffOf("Depot")}`,
  );
});

test("nobody lives or learns on a street that only a one-way motorway joins", async (t) => {
  const sketch = withStreet();
  const corner = sketch.node([500, 400]);
  sketch.way([2, corner], "highway=motorway");
  sketch.way([corner, [-500, 400], [-500, 900]], "highway=residential");
  sketch.way([1, [-500, -900], [500, -900]], "highway=residential");
  sketch.square(0, 430, 30, "building=yes,amenity=school,name=Beyond");
  sketch.square(100, 430, 30, "building=apartments,name=Beyond");
  const save = await imported(t, osm(sketch.objects), 150);
  const used = `SELECT count(*) FROM building WHERE name = 'Beyond'
    AND id IN (SELECT home FROM person UNION SELECT building FROM school)`;
  assert.equal(sqlValue(save, "SELECT count(*) FROM building WHERE name = 'Beyond'"), 2);
  assert.equal(sqlValue(save, used), 0);
});

test("districts are called after the map's suburbs, or else its streets", async (t) => {
  const sketch = new Sketch();
  const [west, middle, east] = [-500, 0, 500].map((x) => sketch.node([x, 0]));
  sketch.way([west, [-250, 0], middle], "highway=residential,name=West Street");
  sketch.way([middle, [250, 0], east], "highway=residential,name=East Street");
  sketch.node([-450, 30], "place=suburb,name=Hohe Luft");
  sketch.node([-300, 30], "place=locality,name=Old Well");
  const save = await imported(t, osm(sketch.objects), 0, "--set", "district.count=2");
  const names = sql(save, "SELECT name FROM district ORDER BY x_m").map(({ name }) => name);
  assert.deepEqual(names, ["Hohe Luft", "East Street"]);
});
