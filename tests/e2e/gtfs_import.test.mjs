// Towns founded with GTFS feeds: sound ones, ones as agencies publish them, and damaged ones.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { WEEKS, csv, place, sampleFeed, withFeeds, zip } from "./support/feeds.mjs";
import {
  assertRefused,
  borough,
  boroughJson,
  fastJson,
  needsSharedData,
  scratch,
  sharedData,
  sql,
  sqlValue,
} from "./support/programs.mjs";

const rows = (save, query) => sql(save, query).map(Object.values);
const callsOf = (save, trip, columns) =>
  rows(
    save,
    `SELECT ${columns} FROM departure d JOIN course_stop c USING (course)
     JOIN stop s ON s.id = c.stop WHERE d.gtfs_id = '${trip}' ORDER BY position`,
  );

function changed(file, from, to) {
  const feed = sampleFeed();
  assert.ok(feed[file].includes(from));
  return { ...feed, [file]: feed[file].replace(from, to) };
}

test("a feed's timetable becomes the town's, cut at the map's edge", async (t) => {
  const { save, command } = withFeeds(t, sampleFeed());
  const { transit } = await boroughJson(...command);
  assert.equal(transit.date, "2024-04-02", "the Monday is a holiday");
  assert.equal(sqlValue(save, "SELECT value FROM rule WHERE key = 'first_day'"), "tuesday");
  const [{ listed, crossing, running, left_out: leftOut }] = transit.sources;
  assert.deepEqual([listed, crossing, running], [27, 26, 26]);
  assert.deepEqual(
    leftOut.map(({ count, what, why }) => `${count} ${what}: ${why}`),
    [
      "1 trip: not a bus, tram, train or ferry",
      "2 stop: beyond the map's edge",
      "1 transfer rule: its stop or route is not in the feed",
    ],
  );
  assert.deepEqual(rows(save, "SELECT name, mode, agency FROM line"), [
    ["Westby - Eastby", "bus", "Stadtwerke Süd"],
    ["Line 2", "bus", "Stadtwerke Süd"],
  ]);
  // It makes 10 m/s beyond the map, and the blank stop is two thirds of the way between its two.
  assert.deepEqual(
    callsOf(
      save,
      "early",
      "name, edge, time(start_s + arrive_s, 'unixepoch'), leave_s - arrive_s, pickup, drop_off",
    ),
    [
      ["West of town, by Main Street", 1, "05:58:30", 0, "regular", "regular"],
      ["West", 0, "06:00:00", 30, "regular", "regular"],
      ["Centre", 0, "06:02:30", 0, "regular", "regular"],
      ['East, "old" gate', 0, "06:03:30", 0, "none", "on_request"],
      ["East of town, by Main Street", 1, "06:05:00", 0, "regular", "regular"],
    ],
  );
  assert.deepEqual(callsOf(save, "late", "start_s + arrive_s").flat(), [86_340, 86_460]);
  assert.deepEqual(
    rows(save, "SELECT start_s, until_s, headway_s FROM departure WHERE headway_s"),
    [
      [21_600, 32_400, 600],
      [32_400, 43_200, 1800],
    ],
  );
  assert.deepEqual(
    rows(
      save,
      "SELECT gtfs_id, day, runs FROM calendar_day JOIN calendar c ON c.id = calendar ORDER BY day",
    ),
    [
      ["work", -1, 0],
      ["fair", 4, 1],
    ],
  );
  assert.deepEqual(
    rows(
      save,
      `SELECT s.gtfs_id, (SELECT gtfs_id FROM stop WHERE station = s.id), least_s, forbidden
       FROM transfer JOIN stop s ON s.id = from_stop`,
    ),
    [
      ["centre", "centre_1", 420, 0],
      ["north", null, 0, 1],
    ],
  );
  await boroughJson("check", save);
});

test("a bus follows its shape, and without one takes the quickest way", async (t) => {
  for (const [shape, westM] of [
    ["detour", -400],
    ["unknown", 0],
  ]) {
    const { save, command } = withFeeds(
      t,
      changed("trips.txt", "extra,North,1,detour", `extra,North,1,${shape}`),
    );
    await boroughJson(...command);
    const [[route]] = callsOf(save, "extra", "route");
    const links = route.match(/\d+/g).join();
    const query = `SELECT round(min(x_m)) FROM link JOIN node n ON n.id = from_node WHERE link.id IN (${links})`;
    assert.equal(sqlValue(save, query), westM);
  }
});

test("a trip that leaves the map and comes back runs as two", async (t) => {
  const feed = sampleFeed();
  feed["stop_times.txt"] += csv("late,24:10:00,,far_east,3,,", "late,24:20:00,,west,4,,");
  const { save, command } = withFeeds(t, feed);
  await boroughJson(...command);
  assert.deepEqual(callsOf(save, "late", "edge").flat(), [0, 0, 1]);
  assert.deepEqual(callsOf(save, "late#2", "edge").flat(), [1, 0]);
  assert.equal(callsOf(save, "late#2", "start_s + arrive_s")[1][0], 87_600);
});

test("a stop with no street is passed by and reported, and a railway gets its track", async (t) => {
  const feed = changed("stops.txt", place(200, -8), place(200, -200));
  feed["routes.txt"] += csv("s,a,S1,,109,");
  feed["trips.txt"] += csv("s,work,train,,,");
  feed["stop_times.txt"] += csv(
    "train,07:00:00,07:00:00,far_west,1,,",
    "train,07:05:00,07:05:00,south,2,,",
  );
  const { save, command } = withFeeds(t, feed);
  const { stdout } = await borough(...command);
  assert.match(
    stdout,
    /Left out 1 stop: no street or track for its line is near \(such as Centre\)/,
  );
  assert.equal(callsOf(save, "early", "name").length, 4);
  assert.deepEqual(callsOf(save, "train", "edge").flat(), [1, 0]);
  assert.ok(sqlValue(save, "SELECT total(length_m) FROM track") > 2000);
});

test("feeds as agencies publish them give the clean result", async (t) => {
  const clean = await boroughJson(...withFeeds(t, sampleFeed()).command);
  const eachFile = (change) =>
    Object.fromEntries(
      Object.entries(sampleFeed()).map(([name, text]) => {
        const [header, ...lines] = text.trim().split("\n");
        return change(name, header, lines);
      }),
    );
  const variants = {
    "a mark, spaces, CRLF and a folder": eachFile((name, header, lines) => [
      `gtfs 2024/${name}`,
      `\ufeff${[header.replaceAll(",", " , "), ...lines, "", ""].join("\r\n")}`,
    ]),
    "extra columns, and rows repeated and reversed": eachFile((name, header, lines) => [
      name.toUpperCase(),
      csv(`note,${header},x`, ...[...lines, ...lines].reverse().map((line) => `"a,b",${line},`)),
    ]),
    "Latin-1, and a clock that wraps at midnight": {
      ...changed("stop_times.txt", "24:01:00,24:01:00", "00:01:00,00:01:00"),
      "agency.txt": Buffer.from(sampleFeed()["agency.txt"], "latin1"),
      "__MACOSX/._stops.txt": "\0",
      "pathways.txt": "",
    },
  };
  for (const [name, feed] of Object.entries(variants))
    assert.equal((await boroughJson(...withFeeds(t, feed).command)).hash, clean.hash, name);
});

test("a damaged or oversized feed is refused, with its file and line", async (t) => {
  const { "stop_times.txt": times, ...timeless } = sampleFeed();
  const whole = zip(sampleFeed());
  const spoilt = zip({ "stop_times.txt": times, ...timeless }).fill(7, 100, 110);
  for (const [feed, reason] of [
    [
      changed("stop_times.txt", "06:00:30", "06:61:30"),
      /stop_times.txt line 3: departure_time '06:61/,
    ],
    [changed("stop_times.txt", ",west,2", ",wets,2"), /line 3: stop_id 'wets' is not in stops.txt/],
    [
      changed("stop_times.txt", "06:03:30,06", "05:03:30,06"),
      /line 5: trip 'early' arrives here before/,
    ],
    [changed("stop_times.txt", "5:53:30,5:53:30", ","), /line 2: trip 'early' needs a time/],
    [changed("stop_times.txt", "east,7", "east,5"), /line 5: .* stop_sequence 5 on line 4 too/],
    [
      changed("stops.txt", `North,${place(8, 600)}`, "North,95,0"),
      /stops.txt line 10: stop_lat '95'/,
    ],
    [
      changed("stops.txt", "north,North", "south,North"),
      /stops.txt line 10: stop_id 'south' has an earlier/,
    ],
    [changed("calendar.txt", "0428", "0431"), /calendar.txt line 2: end_date '20240431'/],
    [changed("frequencies.txt", ",600", ",0"), /frequencies.txt line 2: headway_secs is 0/],
    [changed("trips.txt", "trip_id", "trip"), /trips.txt has no header line with trip_id/],
    [timeless, /feed0.zip: stop_times.txt is missing/],
    [whole.subarray(0, 900), /not a zip file, or its end is missing/],
    [spoilt, /stop_times.txt/],
    [zip(sampleFeed(), { "shapes.txt": 2e9 }), /hold 2000 MB, and the limit is 1000 MB/],
    [zip(sampleFeed(), { "shapes.txt": 2e8 }), /would unpack to 200 MB/],
    [zip(sampleFeed(), { "shapes.txt": 9 }), /cannot unpack shapes.txt/],
  ]) {
    const { save, command } = withFeeds(t, feed);
    assertRefused(await borough(...command), reason);
    assert.ok(!existsSync(save));
  }
});

test("the date lies within all the feeds, or after one whose last week then repeats", async (t) => {
  const later = {
    ...sampleFeed(),
    "calendar.txt": csv(WEEKS, "work,1,1,1,1,1,0,0,20240419,20241231"),
  };
  later["calendar_dates.txt"] = "";
  const both = await boroughJson(...withFeeds(t, sampleFeed(), later).command);
  assert.equal(both.transit.date, "2024-04-22");

  const dated = (date) => [...withFeeds(t, sampleFeed()).command, "--date", date];
  const { stdout } = await borough(...dated("2031-01-08"));
  assert.match(stdout, /Wednesday, 2031-01-08[^]* 26 of those run. It ended on 2024-04-28/);
  assertRefused(await borough(...dated("2024-03-01")), /runs from 2024-04-01 to 2024-04-28/);
  assert.equal((await borough(...dated("2024-02-30"))).status, 2);
  assertRefused(await borough(...withFeeds(t, later, later).command), /the same feed as/);
});

test("Porto Alegre's trips and stops find their streets", needsSharedData, async (t) => {
  const data = (name) => join(sharedData, "porto-alegre", name);
  const { transit } = await fastJson(
    ...["new", join(scratch(t), "town.db"), "--map", data("map.osm.pbf"), "--population", 0],
    ...[
      "--gtfs",
      data("buses.gtfs.zip"),
      "--gtfs",
      data("trains.gtfs.zip"),
      "--date",
      "2019-05-14",
    ],
  );
  for (const { crossing, running, stops, left_out: leftOut } of transit.sources) {
    assert.ok(crossing > 200 && running > 0.95 * crossing, `${running} of ${crossing}`);
    for (const { what, why, count } of leftOut)
      assert.ok(what !== "stop" || /edge/.test(why) || count < 0.02 * stops, `${count}: ${why}`);
  }
});
