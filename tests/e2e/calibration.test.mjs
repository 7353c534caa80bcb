// Fitting a town's rules to mode shares and to traffic counts.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertRefused,
  borough,
  boroughJson,
  fastJson,
  sql,
  sqlValue,
} from "./support/programs.mjs";
import { files, METRES_PER_DEGREE, riverTown } from "./support/sketch.mjs";

async function study(t, population, ...rules) {
  const { folder, map, save } = files(t, riverTown("Town Bridge"));
  const settings = rules.flatMap((rule) => ["--set", rule]);
  await fastJson("new", save, "--map", map, "--population", population, "--study", ...settings);
  const table = (content) => {
    writeFileSync(join(folder, "table.csv"), content);
    return join(folder, "table.csv");
  };
  return { save, table };
}

test("mode shares", async (t) => {
  const { save, table } = await study(t, 600, "clock.day_ticks=7200");

  await t.test("are read as people save them", async () => {
    const forms = [
      "from_km,to_km,walk,bicycle,car\n0,1.5,60,10,30\n1.5,,5,5,90\n",
      "\uFEFFOur survey\r\nDistance;Driver (%);Bike (%);Walk (%)\r\n" +
        "Under 1,5 km;30 %;10 %;60 %\r\nOver 1,5 km;90,0 %;5 %;5 %\r\n",
      "dist_group,main_mode,share\n0 - 1500,walk,0.24\n0 - 1500,bike,0.04\n0 - 1500,car,0.12\n" +
        "1500+,walk,0.03\n1500+,bike,0.03\n1500+,car,0.54\n1500+,other,0.01\n",
    ];
    for (const form of forms) {
      const { modes } = await fastJson("calibrate", save, "--modes", table(form), "--days", 1);
      assert.deepEqual(
        modes.rows.map((row) => row.slice(0, 3).join(" ")),
        [
          ...["walk 60", "bicycle 10", "car 30"].map((share) => `under 1.5 km ${share}`),
          ...["walk 5", "bicycle 5", "car 90"].map((share) => `over 1.5 km ${share}`),
        ],
      );
    }
  });

  await t.test("a fault is refused with its line", async () => {
    const faults = [
      ["a,b\n1,2\n", /no header line with columns such as walk/],
      ["distance,walk,car\nnear,1,2\n", /line 2: 'near' is not a band/],
      ["distance,walk,car\n2-1 km,1,2\n", /line 2: the band must end/],
      ["walk,car\n-1,2\n", /line 2: walk '-1' is not a number/],
      ["mode,share\nwalk,1\nhorse,2\n", /line 3: 'horse' is not walk/],
      ["walk,car\n0,0\n", /all the shares are 0/],
    ];
    for (const [content, reason] of faults)
      assertRefused(await borough("calibrate", save, "--modes", table(content)), reason);
    const counts = table("link,vehicles\n1,5\n");
    assertRefused(await borough("calibrate", save, "--counts", counts), /need a true day/);
    assert.equal(sqlValue(save, "SELECT count(*) FROM command_log"), 0);
  });

  await t.test("are met by logged rules, and the town then runs as reported", async () => {
    const survey = table("mode,share\nwalk,45\nbicycle,15\ncar,40\n");
    const { modes, rules } = await boroughJson("calibrate", save, "--modes", survey);
    assert.ok(modes.worst_before > 10 && modes.worst_after < 4, JSON.stringify(modes));
    assert.deepEqual(
      sql(save, "SELECT tick, args FROM command_log WHERE command = 'set_rule'").map(
        ({ tick, args }) => [tick, JSON.parse(args)],
      ),
      rules.rows.map(([rule, , value]) => [0, { rule, value }]),
    );
    const { hash } = await fastJson("run", save, "--days", 1);
    assert.equal((await fastJson("replay", save)).hash, hash);
    const cycled = sqlValue(
      save,
      "SELECT round(100 * avg(mode = 'bicycle'), 1) FROM journey WHERE person AND mode != 'transit'",
    );
    assert.equal(cycled, modes.rows.find(([, mode]) => mode === "bicycle")[4]);
  });
});

test("traffic counts", async (t) => {
  const real = await study(t, 100, "through.scale=0.6");
  const { save, table } = await study(t, 100, "through.scale=0.1");
  await fastJson("run", real.save, "--days", 1);

  await t.test("a fault is refused with its line", async () => {
    const faults = [
      ["link,vehicles\n99999,5\n", /line 2: the town has no link '99999'/],
      ["link,hour,vehicles\n1,8:30,5\n", /line 2: hour '8:30' is not a whole hour/],
      ["link,direction,vehicles\n1,up,5\n", /line 2: direction 'up'/],
      ["lon,lat,vehicles\n9.7,50.8,5\n", /no road within 60 m/],
    ];
    for (const [content, reason] of faults)
      assertRefused(await borough("calibrate", save, "--counts", table(content)), reason);
  });

  await t.test("by place and compass, they give back the rule that made them", async () => {
    const counts = sql(
      real.save,
      `SELECT link, direction, sum(vehicles) AS vehicles, (a.x_m + b.x_m) / 2 AS x, a.y_m AS y,
        (b.x_m > a.x_m) = (direction = 'forward') AS east
      FROM link_hour JOIN link ON link.id = link
      JOIN node a ON a.id = from_node JOIN node b ON b.id = to_node
      WHERE osm_highway = 'primary' GROUP BY 1, 2`,
    );
    const degrees = (metres) => (metres / METRES_PER_DEGREE).toFixed(6).replace(".", ",");
    const lines = counts.map(
      ({ x, east, vehicles }) => `${degrees(x)};0;${east ? "Eastbound" : "W"};${vehicles}\n`,
    );
    const file = table(`Longitude;Latitude;Direction;Count\n${lines.join("")}`);
    const fit = await fastJson("calibrate", save, "--counts", file, "--days", 2);
    assert.deepEqual(
      [...fit.fitted.rows, ...fit.held_out.rows]
        .map(([link, direction, , counted]) => `${link} ${direction} ${counted}`)
        .sort(),
      counts.map(({ link, direction, vehicles }) => `${link} ${direction} ${vehicles}`).sort(),
    );
    const fittedLinks = new Set(fit.fitted.rows.map(([link]) => link));
    assert.ok(fit.held_out.rows.every(([link]) => !fittedLinks.has(link)));
    assert.deepEqual([fit.held_out.good_percent_before, fit.held_out.good_percent_after], [0, 100]);
    const scale = Number(fit.rules.rows.find(([rule]) => rule === "through.scale")[2]);
    assert.ok(scale > 0.3 && scale < 0.8, `${scale}`);
  });
});
