// What the caretaker does about the works that a player has left behind.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fastJson, sql, sqlValue } from "./support/programs.mjs";
import { EVERYONE_DRIVES, foundFast, millTownMap, street } from "./support/staging.mjs";

test("signals that keep people from work are retimed, but not while they are new", async (t) => {
  // Signals hardly delay those who walk or cycle.
  const save = await foundFast(
    t,
    600,
    ["district.count=1", ...EVERYONE_DRIVES],
    "--map",
    millTownMap(t),
  );
  const node = street(save, "Side Street").start;
  const plan = "5 E W; 300 N";
  const planNow = () => sqlValue(save, `SELECT signal_plan FROM node WHERE id = ${node}`);
  await fastJson("apply", save, "set_junction", `node=${node}`, "control=signals", `plan=${plan}`);
  // It looks at petitions of two days' standing at one in the morning.
  const twoHours = sqlValue(save, "SELECT day_ticks / 12 FROM world");
  await fastJson("run", save, "--days", 2, "--threads", 1);
  await fastJson("run", save, "--ticks", twoHours, "--threads", 1);
  const opened = () =>
    sqlValue(save, "SELECT opened_day FROM petition WHERE kind = 'long_commute'");
  assert.equal(opened(), 0);
  await fastJson("run", save, "--days", 2, "--threads", 1);
  assert.equal(opened(), 0, "the petition outlasts each midnight's changes of job");
  assert.equal(planNow(), plan);
  // As the town does after 60 days.
  sql(save, "DELETE FROM relic; DELETE FROM deed");
  await fastJson("run", save, "--days", 6, "--threads", 1);
  assert.equal(planNow(), null);
});
