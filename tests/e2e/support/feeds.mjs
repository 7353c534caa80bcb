// GTFS feeds for a small grid of streets, and the timetables that towns get from them.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { sql } from "./programs.mjs";
import { METRES_PER_DEGREE, Sketch, files, osm } from "./sketch.mjs";

export const GRID_M = [-800, -400, 0, 400, 800];

/** Five streets each way, of which Main Street runs on to x = ±1500. `node(x, y)` is a junction's
 * id, and `way(x1, y1, x2, y2)` that of the block from one to the next, eastward or northward. */
export function gridMap() {
  const sketch = new Sketch();
  const known = new Map();
  const once = (key, make) => known.get(key) ?? known.set(key, make()).get(key);
  const node = (x, y) => once(`${x},${y}`, () => sketch.node([x, y]));
  const way = (x1, y1, x2, y2) =>
    once(`${x1},${y1},${x2},${y2}`, () =>
      sketch.way(
        [node(x1, y1), node(x2, y2)],
        y1 || y2 ? "highway=residential" : "highway=primary,name=Main Street",
      ),
    );
  for (const a of GRID_M) {
    for (const b of GRID_M.slice(1)) {
      way(b - 400, a, b, a);
      way(a, b - 400, a, b);
    }
  }
  way(-1500, 0, -800, 0);
  way(800, 0, 1500, 0);
  return { sketch, objects: sketch.objects, node, way };
}

/** "latitude,longitude" */
export const place = (x, y) => [y, x].map((m) => (m / METRES_PER_DEGREE).toFixed(8)).join(",");
export const csv = (...rows) => `${rows.join("\n")}\n`;
export const WEEKS =
  "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date";

/** One of everything. Line 1 comes from beyond the map and goes on beyond it, and line 2 makes a
 * detour that only its shape tells of. */
export const sampleFeed = () => ({
  "agency.txt": csv(
    "agency_id,agency_name,agency_url,agency_timezone",
    "a,Stadtwerke Süd,https://example.org,Europe/Berlin",
  ),
  "stops.txt": csv(
    "stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station",
    `far_west,Westby,${place(-4500, 0)},,`,
    `west,West,${place(-600, -8)},,`,
    `centre,Centre,${place(190, 0)},1,`,
    `centre_1,,${place(200, -8)},0,centre`,
    `door,Door,${place(200, 20)},2,centre`,
    `east,"East, ""old"" gate",${place(600, -8)},,`,
    `far_east,Eastby,${place(4500, 0)},,`,
    `south,South,${place(8, -600)},,`,
    `north,North,${place(8, 600)},,`,
  ),
  "routes.txt": csv(
    "route_id,agency_id,route_short_name,route_long_name,route_type,route_color",
    "r1,a,1,Westby - Eastby,3,0080FF",
    "r2,a,2,,704,",
    "lift,a,L,,6,",
  ),
  "calendar.txt": csv(WEEKS, "work,1,1,1,1,1,0,0,20240401,20240428"),
  "calendar_dates.txt": csv("service_id,date,exception_type", "work,20240401,2", "fair,20240406,1"),
  "shapes.txt": csv(
    "shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence",
    ...[0, -600, 0, -400, -400, -400, -400, 400, 0, 400, 0, 600].flatMap((x, i, all) =>
      i % 2 ? [] : `detour,${place(x, all[i + 1])},${i}`,
    ),
  ),
  "trips.txt": csv(
    "route_id,service_id,trip_id,trip_headsign,direction_id,shape_id",
    "r1,work,early,Eastby,0,",
    "r1,work,late,Eastby,0,",
    "r2,work,often,North,1,detour",
    "r2,fair,extra,North,1,detour",
    "lift,work,up,,,",
  ),
  "stop_times.txt": csv(
    "trip_id,arrival_time,departure_time,stop_id,stop_sequence,pickup_type,drop_off_type",
    "early,5:53:30,5:53:30,far_west,1,,",
    "early,06:00:00,06:00:30,west,2,,",
    "early,,,centre_1,5,,",
    "early,06:03:30,06:03:30,east,7,1,3",
    "early,06:10:00,06:10:00,far_east,9,,",
    "late,23:59:00,23:59:00,west,1,,",
    "late,24:01:00,24:01:00,east,2,,",
    "often,00:00:00,00:00:00,south,1,,",
    "often,00:06:00,00:06:00,north,2,,",
    "extra,12:00:00,12:00:00,south,1,,",
    "extra,12:06:00,12:06:00,north,2,,",
    "up,09:00:00,09:00:00,south,1,,",
    "up,09:05:00,09:05:00,north,2,,",
  ),
  "frequencies.txt": csv(
    "trip_id,start_time,end_time,headway_secs",
    "often,06:00:00,09:00:00,600",
    "often,09:00:00,12:00:00,1800",
  ),
  "transfers.txt": csv(
    "from_stop_id,to_stop_id,transfer_type,min_transfer_time",
    "centre,south,2,420",
    "north,east,3,",
    "north,nowhere,2,60",
  ),
});

/** Numbers of 2 or 4 bytes, as [size, value]. */
const fields = (...pairs) =>
  Buffer.from(pairs.flatMap(([size, n]) => [0, 8, 16, 24].slice(0, size).map((by) => n >>> by)));

/** `sizes` has what the zip is to claim of any file, instead of the truth. */
export function zip(contents, sizes = {}) {
  const [bodies, directory] = [[], []];
  for (const [path, content] of Object.entries(contents)) {
    const [name, gzip] = [Buffer.from(path), gzipSync(content)];
    const packed = gzip.subarray(10, -8);
    const entry = Buffer.concat([
      fields([2, 20], [2, 0], [2, 8], [4, 0x21_0000]),
      gzip.subarray(-8, -4),
      fields([4, packed.length], [4, sizes[path] ?? Buffer.byteLength(content)], [4, name.length]),
    ]);
    const offset = Buffer.concat(bodies).length;
    directory.push(fields([4, 0x02014b50], [2, 20]), entry);
    directory.push(fields([2, 0], [4, 0], [4, 0], [4, offset]), name);
    bodies.push(fields([4, 0x04034b50]), entry, name, packed);
  }
  const [body, list] = [Buffer.concat(bodies), Buffer.concat(directory)];
  const count = [2, Object.keys(contents).length];
  const end = [[4, 0x06054b50], [4, 0], count, count, [4, list.length], [4, body.length], [2, 0]];
  return Buffer.concat([body, list, fields(...end)]);
}

/** The save, and the command that founds it on the grid with nobody in it. A feed may be bytes. */
export function withFeeds(t, ...feeds) {
  const { folder, map, save } = files(t, osm(gridMap().objects));
  const command = ["new", save, "--map", map, "--population", 0];
  for (const [i, feed] of feeds.entries()) {
    const path = join(folder, `feed${i}.zip`);
    writeFileSync(path, Buffer.isBuffer(feed) ? feed : zip(feed));
    command.push("--gtfs", path);
  }
  return { folder, map, save, command };
}

/** A sorted line for each run on each of the days, with all its calls, and for each transfer. */
export function timetable(save, days) {
  const stop = (s) =>
    `format('%s@%.2f,%.2f/%d/%s', ifnull(${s}.name, 'Stop'), ${s}.x_m, ${s}.y_m, ${s}.edge,
       (SELECT name FROM stop WHERE id = ${s}.station))`;
  return sql(
    save,
    `WITH RECURSIVE day(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM day WHERE n + 1 < ${days}),
     dated AS (SELECT c.*, n, date, iif(n > f.last_day, n - (n - f.last_day + 6) / 7 * 7, n) day
       FROM calendar c JOIN feed f ON f.id = c.feed, day),
     running AS (SELECT id, n FROM dated c WHERE ifnull(
       (SELECT runs FROM calendar_day WHERE calendar = c.id AND day = c.day),
       day BETWEEN first_day AND last_day
         AND weekdays >> (strftime('%w', date, day || ' days') + 6) % 7 & 1)
       UNION ALL SELECT NULL, n FROM day),
     start AS (SELECT id, start_s s FROM departure UNION ALL
       SELECT id, s + headway_s FROM start JOIN departure USING (id)
       WHERE headway_s AND s + headway_s < until_s),
     calls AS (SELECT course, group_concat(format('%s %d-%d %s %s', ${stop("s")}, arrive_s, leave_s,
         pickup, drop_off), '; ') text
       FROM (SELECT * FROM course_stop ORDER BY id) c JOIN stop s ON s.id = c.stop GROUP BY course)
     SELECT format('day %d at %d: %s %s %s %06x %s %d %s: %s', n, s, mode, short_name, l.name, colour,
       guideway, direction, headsign, calls.text) entry
     FROM departure d JOIN start USING (id) JOIN running r ON r.id IS d.calendar
       JOIN course c ON c.id = d.course JOIN line l ON l.id = c.line JOIN calls ON calls.course = c.id
     UNION ALL SELECT format('%s to %s: %d %d %s', ${stop("a")}, ${stop("b")}, least_s, forbidden,
       (SELECT name FROM line WHERE id = from_line))
     FROM transfer JOIN stop a ON a.id = from_stop JOIN stop b ON b.id = to_stop ORDER BY 1`,
  ).map(({ entry }) => entry);
}
