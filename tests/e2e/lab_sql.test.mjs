// The SQL console and what-ifs, on the command line and on a server.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import {
  assertRefused,
  borough,
  boroughJson,
  clientProgram,
  fastJson,
  fastProgram,
  found,
  serve,
  sqlValue,
  start,
  until,
} from "./support/programs.mjs";

const COUNTING = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c)";
const ENDLESS = `${COUNTING} SELECT count(*) FROM c`;

test("queries and what-ifs", async (t) => {
  // So short a day leaves little time to earn, and so little tax.
  const rules = ["clock.day_ticks=2400", "district.count=1", "district.least_reserve=100000"];
  const save = await found(t, ...rules.flatMap((rule) => ["--set", rule]));
  await fastJson("run", save, "--days", 2);
  const server = await serve(t, save, "--speed", 50);
  const [ann, bo] = await Promise.all(
    ["Ann", "Bo"].map((name) => Client.join(t, server.inviteLink, name)),
  );
  const fastSql = (...args) => start(fastProgram, ["sql", save, ...args]).ended;
  const ask = async (client, name, args) => {
    const result = await client.command(name, args);
    assert.ok(result.ok, result.error);
    const table = client.received.find(({ type, id }) => type === "table" && id === result.id);
    return {
      ...table,
      ...result,
      columns: JSON.parse(table.columns),
      rows: JSON.parse(table.rows),
    };
  };

  await t.test("a result comes as a table, JSON or CSV, and text stays text", async () => {
    const query = `SELECT '=1+1' AS a, -2 AS b, NULL AS c, x'0aff' AS d, 'x"' || char(27) AS e`;
    assert.deepEqual((await boroughJson("sql", save, query)).rows, [
      ["=1+1", -2, null, "0aff", 'x"\x1b'],
    ]);
    assert.equal(
      (await borough("sql", save, query, "--csv")).stdout,
      `"a","b","c","d","e"\n"'=1+1",-2,,"0aff","x""\x1b"\n`,
    );
    assert.equal(
      (await borough("sql", save, query)).stdout,
      'a      b  c  d     e\n=1+1  -2     0aff  x"\uFFFD\n',
    );
  });

  await t.test("a query cannot write, or read access data or files", async () => {
    for (const [query, reason] of [
      ["DELETE FROM person", /only SELECT/],
      [`ATTACH '${save}.new' AS other`, /only SELECT/],
      [`VACUUM INTO '${save}.new'`, /only SELECT/],
      ["SELECT * FROM pragma_database_list", /only SELECT/],
      ["SELECT 1; SELECT 2", /one statement/],
      ["SELECT load_extension('x')", /not allowed/],
      ["SELECT hash FROM token", /access data/],
      ["SELECT count(*) FROM PLAYER", /access data/],
      ["SELECT 1 FROM (SELECT 'serve' AS note) NATURAL JOIN main.token", /access data/],
      ["SELECT * FROM dbstat", /no such table/],
      ["SELECT nmae FROM person", /no such column: nmae/],
    ])
      assertRefused(await fastSql(query), reason);
    assert.ok(!readdirSync(dirname(save)).some((name) => name.endsWith(".new")));
    assert.match((await ann.command("sql", { query: "SELECT * FROM token" })).error, /access data/);
  });

  await t.test("runaway queries are stopped with a message", async () => {
    const runaways = [
      ["SELECT printf('%.*c', 2000000000, 'a') || printf('%.*c', 2000000000, 'b')", /after 1 s/],
      ["SELECT count(*) FROM person a, person b, person c, person d, person e", /after 1 s/],
      [`${COUNTING} SELECT printf('%900d', n) AS t FROM c ORDER BY t DESC`, /memory/, 60],
      [
        "WITH RECURSIVE c(t) AS (SELECT 'a' UNION ALL SELECT t || t FROM c) SELECT max(t) FROM c",
        /bytes/,
        60,
      ],
    ];
    await Promise.all(
      runaways.map(async ([query, reason, seconds = 1]) =>
        assertRefused(await fastSql(query, "--seconds", seconds, "--memory-mb", 16), reason),
      ),
    );
  });

  await t.test("every example finds something, and some paint the map", async () => {
    const examples = await ask(ann, "sql_examples");
    const paints = new Set();
    for (const [title, query] of examples.rows) {
      const table = await fastJson("sql", save, query);
      assert.ok(table.rows.length > 0, title);
      assert.equal(table.paints !== "none", title.startsWith("Map:"), title);
      paints.add(table.paints);
    }
    assert.deepEqual([...paints].sort(), ["building", "link", "none"]);
  });

  await t.test("a client gets rows, up to a limit, and `send` gets text", async () => {
    const floors = await ask(ann, "sql", { query: "SELECT id, floors FROM building" });
    assert.deepEqual([floors.columns, floors.paints, floors.more], [["id", "floors"], 2, false]);
    assert.ok(floors.rows.length > 50 && floors.tick > 0);
    const many = await ask(ann, "sql", { query: `${COUNTING} SELECT n FROM c` });
    assert.deepEqual([many.rows.length, many.more], [20000, true]);
    const wide = await ask(ann, "sql", {
      query: `${COUNTING} SELECT printf('%900000d', n) FROM c`,
    });
    assert.deepEqual([wide.rows.length, wide.more], [2, true]);
    const sent = start(
      clientProgram,
      [server.inviteLink, "--name", "Cy", "send", "sql", "query=SELECT 6 * 7 AS n"],
      {
        env: { XDG_STATE_HOME: dirname(save) },
      },
    );
    assert.equal(JSON.parse((await sent.ended).stdout).summary, " n\n42\n");
  });

  await t.test(
    "the town ticks and saves while queries wait, and they go with their sender",
    async () => {
      const dee = await Client.join(t, server.inviteLink, "Dee");
      for (let id = 101; id <= 104; id++)
        dee.send({ type: "command", id, name: "sql", args: { query: ENDLESS }, preview: false });
      assert.match((await dee.command("sql", { query: "SELECT 1" })).error, /already have 4/);
      const { tick } = bo;
      await bo.must("save");
      await until("ticks", () => bo.tick > tick + 10);
      assert.ok(!dee.received.some(({ type, id }) => type === "result" && id === 104));

      const tasks = `/proc/${server.child.pid}/task`;
      const children = () =>
        readdirSync(tasks)
          .map((id) => readFileSync(`${tasks}/${id}/children`, "utf8"))
          .join("");
      const [child] = (await until("the child", children)).split(" ");
      assert.equal(readFileSync(`/proc/${child}/stat`, "utf8").split(" ")[18], "10");
      dee.socket.terminate();
      assert.deepEqual((await ask(bo, "sql", { query: "SELECT 1" })).rows, [[1]]);
    },
  );

  await t.test("a what-if sees the latest command, and changes nothing", async () => {
    await ann.must("build_road", { points: "5000,5000;5100,5000" });
    const sketch = "build_building at=5050,5016 | set_tax percent=90";
    const { rows, columns, summary } = await ask(ann, "what_if", { sketch, days: 2 });
    assert.deepEqual(columns, [
      "measure",
      "unit",
      "without",
      "with",
      "difference",
      "verdict",
      "margin",
      "section",
    ]);
    const verdicts = Object.fromEntries(rows.map((row) => [row[0], row[5]]));
    assert.deepEqual([verdicts.happiness, verdicts.budget], ["worse", "better"]);
    assert.match(summary, /After 2 days:.*commute.*jobs.*your district's budget/s);
    await ann.must("save");
    assert.equal(sqlValue(save, "SELECT count(*) FROM building WHERE x_m > 4000"), 0);

    const same = await fastJson("what-if", save, "chat text=hello", "--days", 1);
    assert.ok(same.rows.every((row) => row[5] === "same"));
  });

  await t.test("a sketch is held to its sender's rights", async () => {
    const refusal = async (sketch) => (await bo.command("what_if", { sketch })).error;
    assert.match(await refusal("chat text=a\nset_tux percent=1"), /command 2 .*set_tax/);
    assert.match(await refusal("start_season"), /only the host/);
    const host = await Client.join(t, server.hostLink, "Host of all");
    const watcher = await Client.join(t, await host.must("invite", { role: "observer" }), "Eve");
    assert.match((await watcher.command("what_if", { sketch: "undo" })).error, /steward/);
  });

  await t.test("the server stops cleanly in the middle of a query", async () => {
    bo.send({ type: "command", id: 900, name: "sql", args: { query: ENDLESS }, preview: false });
    await bo.must("chat", { text: "bye" });
    assert.equal((await server.stop()).status, 0);
    assert.deepEqual(
      readdirSync(dirname(save)).filter((name) => name.startsWith("town")),
      ["town.db"],
    );
  });
});
