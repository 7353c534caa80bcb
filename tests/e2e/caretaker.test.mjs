// What the caretaker does about the works that a player has left behind.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fastJson, sql, sqlValue } from "./support/programs.mjs";
import { foundFast, millTownMap, street } from "./support/staging.mjs";

test("signals that keep people from work are retimed, but not while they are new", async (t) => {
  const save = await foundFast(t, 600, ["district.count=1"], "--map", millTownMap(t));
  const node = street(save, "Side Street").start;
  const plan = "5 E W; 150 N";
  const planNow = () => sqlValue(save, `SELECT signal_plan FROM node WHERE id = ${node}`);
  await fastJson("apply", save, "set_junction", `node=${node}`, "control=signals", `plan=${plan}`);
  await fastJson("run", save, "--days", 4, "--threads", 1);
  assert.equal(planNow(), plan);
  assert.equal(sqlValue(save, "SELECT count(*) FROM petition WHERE kind = 'long_commute'"), 1);
  // As the town does after 60 days.
  sql(save, "DELETE FROM relic; DELETE FROM deed");
  await fastJson("run", save, "--days", 6, "--threads", 1);
  assert.equal(planNow(), null);
});
