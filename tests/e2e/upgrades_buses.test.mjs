// The release built three bus lines in this town and closed the second, and has people on them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { oldTown } from "./support/old_saves.mjs";
import { fastJson, sql, sqlValue } from "./support/programs.mjs";

test("format 1's bus lines answer the same queries, run on, and can be undone", async (t) => {
  const { save } = oldTown(t, "buses", "1-buses");
  const lines = () => ["bus_line", "bus_stop"].map((name) => sql(save, `SELECT * FROM ${name}`));
  const before = lines();
  assert.ok(sqlValue(save, "SELECT count(bus) FROM ride") > 0);
  await fastJson("run", save, "--ticks", 0);
  assert.deepEqual(lines(), before);

  await fastJson("run", save, "--ticks", 1500);
  assert.equal(sqlValue(save, "SELECT count(*) FROM vehicle WHERE bus_stop"), 11);
  assert.deepEqual(sql(save, "SELECT DISTINCT line, result FROM past_run ORDER BY 1"), [
    { line: 1, result: "completed" },
    { line: 3, result: "completed" },
  ]);

  await fastJson("apply", save, "undo");
  await fastJson("apply", save, "undo");
  const stops = "SELECT name, count(*) AS stops FROM bus_line l JOIN bus_stop ON line = l.id";
  assert.deepEqual(sql(save, `${stops} GROUP BY l.id`), [
    { name: "Line 1", stops: 4 },
    { name: "Closed", stops: 2 },
  ]);
  await fastJson("check", save);
});
