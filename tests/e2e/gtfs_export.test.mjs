// A town's lines export as GTFS, which imports again to the same timetable.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { GRID_M, WEEKS, csv, place, timetable, withFeeds } from "./support/feeds.mjs";
import { assertRefused, borough, boroughJson } from "./support/programs.mjs";

const SEEDS = process.env.BOROUGH_LONG_TESTS ? 40 : 4;

function randomFeed(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const below = (n) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % n;
  const pick = (list) => list[below(list.length)];
  const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
  const clock = (s) => [s / 3600, (s / 60) % 60, s % 60].map(Math.floor).join(":");
  const date = (day) => 20240501 + day;
  const spot = (i) => {
    const [along, across] = [below(1500) - 750, pick(GRID_M) + pick([-9, 9])];
    if (i < 2) return place(i ? 5000 : -5000, below(3000) - 1500);
    return below(2) ? place(along, across) : place(across, along);
  };
  const [calls, frequencies] = [[], []];
  const patterns = times(4, () => times(2 + below(4), () => below(10)));
  const trips = times(10, (trip) => {
    const route = below(4);
    let now = below(26 * 3600);
    for (const [i, stop] of patterns[route].entries()) {
      const blank = i > 0 && i + 1 < patterns[route].length && below(3) === 0;
      const both = [(now += 60 + below(400)), (now += below(2) * 30)].map(clock);
      calls.push(`t${trip},${blank ? "," : both},s${stop},${i},${below(4)},${below(4)}`);
    }
    for (let i = below(5); i < 2; i++)
      frequencies.push(`t${trip},${8 + i}:00:00,${9 + i}:00:00,${900 + below(2000)}`);
    return `r${route},c${below(3)},t${trip},${pick(["", '"To ""A"", or B"'])},${below(2)}`;
  });
  const week = (i) => `c${i},1,${times(6, () => below(2))},${date(0)},${date(8 + below(20))}`;
  return {
    "stops.txt": csv(
      "stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station",
      `hub,Hub,${place(0, 0)},1,`,
      ...times(10, (i) => `s${i},Stop ${i},${spot(i)},0,${pick(["", "", "hub"])}`),
    ),
    "routes.txt": csv(
      "route_id,route_short_name,route_type",
      ...times(4, (i) => `r${i},${i},${i ? pick([3, 700, 0, 2, 4]) : 3}`),
    ),
    "calendar.txt": csv(WEEKS, ...times(2, week)),
    "calendar_dates.txt": csv(
      "service_id,date,exception_type",
      ...times(9, (i) => `c${below(3)},${date(3 * i)},${1 + below(2)}`),
    ),
    "trips.txt": csv("route_id,service_id,trip_id,trip_headsign,direction_id", ...trips),
    "stop_times.txt": csv(
      "trip_id,arrival_time,departure_time,stop_id,stop_sequence,pickup_type,drop_off_type",
      ...calls,
    ),
    "frequencies.txt": csv("trip_id,start_time,end_time,headway_secs", ...frequencies),
    "transfers.txt": csv(
      "from_stop_id,to_stop_id,from_route_id,transfer_type,min_transfer_time",
      ...times(
        4,
        (i) => `s${2 + i},s${below(10)},${pick(["", "r0"])},${2 + below(2)},${below(600)}`,
      ),
    ),
  };
}

test("two random feeds export as one, which imports to an equal timetable", async (t) => {
  for (let seed = 1; seed <= SEEDS; seed++) {
    const { folder, map, save, command } = withFeeds(t, randomFeed(seed), randomFeed(-seed));
    const [feed, again] = [join(folder, "out.zip"), join(folder, "again.db")];
    await boroughJson(...command, "--date", "2024-05-03");
    await boroughJson("export", save, feed);
    await boroughJson(
      ...["new", again, "--map", map, "--population", 0, "--gtfs", feed, "--date", "2024-05-03"],
    );
    const before = timetable(save, 40);
    assert.ok(before.length > 100, `seed ${seed}`);
    assert.deepEqual(timetable(again, 40), before, `seed ${seed}`);
  }
});

test("a town with no lines has no feed to export", async (t) => {
  const { folder, save, command } = withFeeds(t);
  await boroughJson(...command);
  assertRefused(await borough("export", save, join(folder, "out.zip")), /has no lines/);
});
