// The inspector's pages, the host's edits, and the pages for watching a server.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";
import { Client, tokenOf } from "./support/client.mjs";
import { boroughJson, found, serve, sql, sqlValue, until } from "./support/programs.mjs";

const bearer = (secret) => ({ authorization: `Bearer ${secret}` });

test("the inspector", async (t) => {
  const save = await found(t);
  const server = await serve(t, save, "--speed", 0, "--snapshot-every", 9999);
  const origin = `http://127.0.0.1:${server.port}`;
  const [asHost, asGuest] = [server.hostLink, server.inviteLink].map((link) =>
    bearer(tokenOf(link)),
  );
  const host = await Client.join(t, server.hostLink, "host");

  async function get(path, headers = {}, options = {}) {
    const response = await fetch(origin + path, { headers, redirect: "manual", ...options });
    return { status: response.status, headers: response.headers, text: await response.text() };
  }
  const json = async (path) =>
    JSON.parse((await get(path, { ...asGuest, accept: "application/json" })).text);
  const post = (eid, form, headers = asHost) =>
    get(`/entity?eid=${eid}`, headers, { method: "POST", body: new URLSearchParams(form) });
  const fieldOf = async (eid, name) =>
    (await json(`/entity?eid=${eid}`)).components[0].fields.find((field) => field.name === name);

  await t.test("data needs a token, a pass or the cookie; the client does not", async (t) => {
    for (const path of ["/entity", "/component", "/system", "/metrics", "/login"]) {
      for (const headers of [{}, bearer("wrong"), bearer(`1.0.0.${"0".repeat(32)}`)])
        assert.equal((await get(path, headers)).status, 401, path);
      assert.equal((await get(path, asGuest)).status, 200, path);
    }
    for (const path of ["/", "/index.html", "/statistics"])
      assert.match((await get(path)).text, /main\.js/);

    const { pass } = (await Client.join(t, server.inviteLink, "Gus")).joined;
    const given = (await get("/login", bearer(pass))).headers.get("set-cookie");
    assert.match(given, /HttpOnly; SameSite=Strict/);
    const cookie = { cookie: `other=1; ${given.split(";")[0]}` };
    assert.equal((await get("/entity", cookie)).status, 200);
    assert.equal((await get("/entity", bearer(pass.replace(/^2/, "1")))).status, 401);
    await Client.join(t, server.inviteLink, "Ann"); // Or the ban would revoke the link.
    await host.must("ban", { name: "Gus" });
    assert.match((await get("/entity", cookie)).text, /banned you/);

    const spare = await host.must("invite");
    await host.must("revoke", { link: 3 });
    assert.equal((await get("/entity", bearer(tokenOf(spare)))).status, 401);
  });

  await t.test("it shows what the save holds, less the access tables", async () => {
    const { components } = await json("/component");
    for (const { name, kind, rows } of components) {
      if (kind === "state")
        assert.equal(rows, sqlValue(save, `SELECT count(*) FROM ${name}`), name);
      assert.equal((await get(`/entity?component=${name}`, asHost)).status, 200, name);
      const [first] = (await json(`/entity?component=${name}`)).entities;
      if (first) assert.equal((await get(`/entity?eid=${first.eid}`, asHost)).status, 200, name);
    }
    for (const name of ["token", "player", "identity", "receipt"]) {
      assert.ok(!components.some((component) => component.name === name));
      for (const query of [`component=${name}`, `eid=${name}:1`])
        assert.equal((await get(`/entity?${query}`, asHost)).status, 404);
      assert.match(
        (await host.command("set_field", { table: name, id: 1, field: "role", value: "host" }))
          .error,
        /no table/,
      );
    }

    const ids = [];
    for (let page = 1, pages = 1; page <= pages; page++) {
      const list = await json(`/entity?component=person&page=${page}`);
      ids.push(...list.entities.map(({ id }) => id));
      pages = list.pages;
    }
    assert.deepEqual(
      ids,
      sql(save, "SELECT id FROM person ORDER BY id").map(({ id }) => id),
    );

    const [{ name, age, home }] = sql(save, "SELECT name, age, home FROM person WHERE id = 7");
    assert.equal((await json("/entity?eid=7")).name, name);
    assert.equal((await fieldOf("person:7", "age")).value, age);
    assert.equal((await fieldOf("link:1", "length_m")).unit, "m");
    assert.ok(
      (await get("/entity?eid=person:7", asGuest)).text.includes(
        `href="entity?eid=building:${home}"`,
      ),
    );
    const residents = await json(`/entity?component=person&field=home&value=${home}`);
    assert.equal(
      residents.total,
      sqlValue(save, `SELECT count(*) FROM person WHERE home = ${home}`),
    );
    const company = sqlValue(save, "SELECT company FROM stock");
    assert.ok(
      (await json(`/entity?eid=company:${company}`)).components.some(
        ({ component }) => component === "stock",
      ),
    );
  });

  await t.test("a wrong address is a 404 that escapes what it echoes", async () => {
    const markup = encodeURIComponent('"><script>x');
    for (const path of [
      `/${markup}`,
      `/entity?eid=${markup}`,
      `/entity?component=${markup}`,
      `/entity?page=${markup}`,
    ]) {
      const { status, text, headers } = await get(path, asHost);
      assert.deepEqual(
        [status, text.includes("&#34;&#62;&#60;script&#62;x"), text.includes("<script")],
        [404, true, false],
        path,
      );
      assert.match(headers.get("content-security-policy"), /^default-src 'none'; style-src 'self'/);
    }
    for (const query of [
      "eid=",
      "eid=person:99999999999",
      "eid=%ff",
      "page=0",
      "component=person&field=age",
    ])
      assert.equal((await get(`/entity?${query}&format=json`, asHost)).status, 404, query);
  });

  await t.test("only the host edits, and never from another page", async () => {
    const form = { field: "name", value: '<b>Ann & "Bo" 100% + שרה' };
    const cookie = (await get("/login", asHost)).headers.get("set-cookie").split(";")[0];
    for (const headers of [
      asGuest,
      { cookie },
      { cookie, origin: "http://127.0.0.1:1" },
      { cookie, origin: "null" },
    ])
      assert.equal((await post("person:7", form, headers)).status, 403);
    assert.doesNotMatch((await get("/entity?eid=person:7", asGuest)).text, /method="post"/);

    assert.equal((await post("person:7", form, { cookie, origin })).status, 303);
    assert.equal((await fieldOf("person:7", "name")).value, form.value);
    for (const path of [
      "/entity?eid=person:7",
      "/entity?component=person",
      "/entity?component=command_log",
    ])
      assert.doesNotMatch((await get(path, asHost)).text, /<b>Ann/);
    assert.match(
      (await post("person:7", { field: "age", value: 256 })).text,
      /role="alert">Not changed: age: .* 0 to 255/,
    );
    assert.equal(
      (await get("/entity?eid=7", asHost, { method: "POST", body: "field=name&value=%zz" })).status,
      400,
    );
  });

  await t.test(
    "an edit that would break the town is refused, and others reach the map",
    async () => {
      const refusals = [
        ["person", 7, "home", 999999, /no building 999999/],
        ["person", 7, "partner", 7, /partner/],
        ["person", 7, "name", "", /is empty/],
        ["person", 7, "agee", 1, /did you mean 'age'/],
        ["node", 1, "x_m", 4000, /length_m/],
        ["world", 1, "tick", 5, /cannot be edited/],
        ["command_log", 1, "tick", 5, /history/],
      ];
      for (const [table, id, field, value, reason] of refusals)
        assert.match((await host.command("set_field", { table, id, field, value })).error, reason);
      host.look(0, 0, 1500);
      await until("roads", () => host.rows("road").length);
      const [id] = host.rows("road")[0];
      await host.must("set_field", { table: "link", id, field: "name", value: "Edited Way" });
      await until("the new name", () => host.rows("road")[0].includes("Edited Way"));
    },
  );

  await t.test("pages queue within a bound, and a reader may leave early", async () => {
    const request = `GET /entity HTTP/1.1\r\nHost: localhost\r\nAuthorization: ${asHost.authorization}\r\n\r\n`;
    for (let i = 0; i < 20; i++)
      await once(connect(server.port, "127.0.0.1").end(request).resume(), "close");
    const replies = await Promise.all(Array.from({ length: 100 }, () => get("/system", asHost)));
    assert.ok(replies.every(({ status }) => status === 200 || status === 503));
    assert.equal((await get("/healthz")).text, "ok\n");
  });

  await t.test(
    "random edits to a running town leave it sound, recoverable and replayable",
    async () => {
      await host.must("set_speed", { ticks_per_s: 500 });
      let seed = 20240607;
      const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
      const tables = (await json("/component")).components.filter(({ kind }) => kind === "state");
      let applied = 0;
      for (let i = 0; i < 80; i++) {
        const { name: table, fields } = pick(tables);
        const { entities } = await json(`/entity?component=${table}`);
        const { name, type, choices = [], min = 0, max = 1 } = pick(fields);
        const value = pick([...choices, min, max, Math.floor(max / 2), 1, 2, 3, "-0", ""]);
        const field = type === "levels" ? `${name}_2` : name;
        applied += (
          await host.command("set_field", { table, id: pick(entities)?.id ?? 1, field, value })
        ).ok;
      }
      assert.ok(applied > 5, `${applied} edits were applied`);

      const { systems, ticks_timed } = await json("/system");
      assert.ok(ticks_timed > 0 && systems.some(({ us_per_tick }) => us_per_tick > 0));
      const metrics = (await get("/metrics", asGuest)).text;
      assert.match(metrics, /^borough_clients 1$/m);
      assert.ok(metrics.includes(`borough_system_seconds_total{system="${systems[0].name}"} `));

      await host.must("pause");
      assert.equal(
        (await post("person:8", { field: "skill_3", value: 201, format: "json" })).status,
        200,
      );
      await server.stop("SIGKILL");
      const { hash } = await boroughJson("run", save, "--ticks", 200);
      assert.equal((await boroughJson("replay", save, `${save}2`)).hash, hash);
      const last = sql(save, "SELECT player, args FROM command_log ORDER BY seq DESC")[0];
      assert.deepEqual([last.player, JSON.parse(last.args).field], ["host", "skill_3"]);
    },
  );
});
