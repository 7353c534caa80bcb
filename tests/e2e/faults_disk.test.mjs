// Disks that fill up or fail, other programs in the save, and files that are not what they were.
import assert from "node:assert/strict";
import {
  copyFileSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import {
  amount,
  assertKept,
  crashAfterBuilding,
  dice,
  faultyDisk,
  filesOf,
  lanes,
  launch,
  road,
  shell,
} from "./support/faults.mjs";
import {
  assertRefused,
  borough,
  boroughJson,
  fastJson,
  fastProgram,
  found,
  scratch,
  serve,
  serveWith,
  serverProgram,
  sql,
  sqlValue,
  start,
  until,
} from "./support/programs.mjs";

test("on a bad disk it acknowledges nothing, says so, and carries on after", async (t) => {
  const [save, disk] = [await found(t), faultyDisk(t)];
  const server = launch(t, serverProgram, save, disk, "--speed", 0);
  const host = await Client.join(t, await server.link, "host");
  const causes = { full: /disk is full/, write: /I\/O error/, sync: /I\/O error/ };
  for (const [trouble, cause] of Object.entries(causes)) {
    await t.test(trouble, async () => {
      await host.must("save");
      const logged = server.stderr.length;
      writeFileSync(disk.DISK_TROUBLE, trouble);
      let result;
      const waiting = host.command("chat", { text: trouble }).then((answer) => (result = answer));
      await until("the warning", () => /refuses commands/.test(host.town.warning));
      assert.match((await host.command("chat", { text: "no" })).error, /cannot write its journal/);
      assert.equal(result, undefined);
      assert.match(server.stderr.slice(logged), cause);

      rmSync(disk.DISK_TROUBLE);
      assert.ok((await waiting).ok);
      await until("the warning to go", () => host.town.warning === "");
      assert.match(server.stderr.slice(logged), /the journal works again/);
    });
  }

  await t.test("a stop on a full disk fails, and the journal has everything", async () => {
    await host.must("build_road", road);
    writeFileSync(disk.DISK_TROUBLE, "write");
    const { status, stderr } = await server.stop();
    assert.equal(status, 1);
    assert.match(stderr, /stopped without a last snapshot/);
  });

  await t.test("a disk that cannot be read is not taken for a damaged save", async () => {
    const before = filesOf(save);
    writeFileSync(disk.DISK_TROUBLE, "read");
    const result = await start(serverProgram, ["run", save, "--ticks", 1], { env: disk }).ended;
    assertRefused(result, /cannot (open|read) .*I\/O error/);
    assert.deepEqual(filesOf(save), before);
  });

  await assertKept(t, save, Object.keys(causes));
  assert.equal(sqlValue(save, lanes), 1);
});

test("a snapshot that does not fit gives its space back, and commands go on", async (t) => {
  const [save, disk] = [join(scratch(t), "town.db"), faultyDisk(t)];
  await fastJson("new", save, "--population", 6000);
  const server = launch(t, fastProgram, save, disk, "--speed", 0);
  const host = await Client.join(t, await server.link, "host");
  await host.must("set_field", { table: "person", id: "1", field: "name", value: "Ann" });
  writeFileSync(disk.DISK_TROUBLE, "tight");
  assert.equal((await host.command("save")).ok, false);
  assert.equal(statSync(`${save}-wal`).size, 0);
  await until("the warning", () => /Commands are still kept/.test(host.town.warning));
  await host.must("chat", { text: "still here" });

  rmSync(disk.DISK_TROUBLE);
  await until("the warning to go", () => host.town.warning === "");
  assert.match((await server.stop()).stderr, /disk is full\n.*saving works again/);
  await assertKept(t, save, ["still here"]);
});

test("play goes on through another program's transactions", async (t) => {
  const save = await found(t);
  const server = await serve(t, save, "--speed", 50, "--snapshot-every", 1);
  const host = await Client.join(t, server.hostLink, "host");
  const sqlite = shell(t, save);
  const said = [];
  const playOn = async () => {
    const [tick, end] = [host.tick ?? 0, Date.now() + amount("LOCK_S", 0) * 1000];
    do {
      said.push(`line ${said.length}`);
      await host.must("chat", { text: said.at(-1) });
    } while (Date.now() < end);
    await until("ticks", () => host.tick > tick + 5);
  };
  const savedLines = () =>
    sqlValue(save, "SELECT count(*) FROM command_log WHERE command = 'chat'");

  await t.test("a reader holds up no snapshot", async () => {
    await sqlite("BEGIN; SELECT count(*) FROM person");
    await playOn();
    await host.must("save");
    assert.equal(savedLines(), said.length);
    await sqlite("COMMIT");
  });

  await t.test("a writer does, and saving resumes after", async () => {
    await sqlite("BEGIN IMMEDIATE");
    const saving = host.command("save");
    await playOn();
    assert.equal((await saving).ok, false);
    await until("the warning", () => /cannot save/.test(host.town.warning));
    await sqlite("ROLLBACK");
    await until("a snapshot", () => host.town.warning === "" && savedLines() === said.length);
  });

  await t.test("a change is kept aside whole, and taken back whole", async () => {
    await sqlite(`BEGIN IMMEDIATE; UPDATE link SET name = 'Lasting Lane' WHERE id = 1;
      DELETE FROM command_log; DELETE FROM start; DROP TABLE stock; COMMIT`);
    await host.must("save");
    await host.must("save");
    const aside = `${save}.aside-1`;
    assert.deepEqual([sqlValue(save, lanes), sqlValue(aside, lanes)], [0, 1]);
    assert.equal(sqlValue(aside, "SELECT count(*) FROM command_log"), 0);
  });

  assert.equal((await server.stop()).stderr.match(/another program changed/g).length, 1);
  await assertKept(t, save, said);
});

test("a reader that never lets go cannot fill the disk", async (t) => {
  const save = join(scratch(t), "town.db");
  await fastJson("new", save, "--population", 10_000);
  const server = await serveWith(fastProgram, t, save, "--speed", 100, "--threads", 1);
  const host = await Client.join(t, server.hostLink, "host");
  const sqlite = shell(t, save);
  await sqlite("BEGIN; SELECT count(*) FROM person");
  while ((await host.command("save")).ok) assert.ok(statSync(`${save}-wal`).size < 120e6);
  assert.match(server.stderr, /reading it in one transaction for too long/);
  await host.must("chat", { text: "still here" });
  await sqlite("COMMIT");
  await host.must("save");
});

test("an older copy takes nothing from the newer files beside it", async (t) => {
  const save = join(scratch(t), "a town?#%41.db");
  const older = await found(t);
  const { hash } = await fastJson("check", older);
  copyFileSync(older, save);
  await crashAfterBuilding(t, save);
  copyFileSync(older, save);

  const before = filesOf(save);
  assert.equal((await boroughJson("check", save)).hash, hash);
  assert.deepEqual(filesOf(save), before);
  const { stdout, stderr } = await borough("run", save, "--ticks", 0, "--json");
  assert.equal(JSON.parse(stdout).hash, hash);
  assert.match(stderr, /-wal belongs to another copy of the save; it is kept as .*-wal.aside-1/);
  assert.match(stderr, /another copy of the save; it is kept as .*commands.aside-1/);
  assert.equal(
    sqlValue(`${save}.commands.aside-1`, "SELECT command FROM command_log"),
    "build_road",
  );
});

test("a file that is copied over a served save is not written to", async (t) => {
  const [save, older] = [await found(t), await found(t, "--seed", 5)];
  const server = await serve(t, save, "--speed", 0);
  const host = await Client.join(t, server.hostLink, "host");
  copyFileSync(older, save);
  assert.equal((await host.command("save")).ok, false);
  assert.match((await server.stop()).stderr, /another file has been copied over it/);
  assert.ok(readFileSync(save).equals(readFileSync(older)));
  assert.equal(
    (await fastJson("run", save, "--ticks", 0)).hash,
    (await fastJson("check", older)).hash,
  );
});

test("a write that sqlite3 died in is explained, and taken back", async (t) => {
  const save = await found(t);
  const { hash } = await fastJson("check", save);
  const sqlite = shell(t, save);
  await sqlite("PRAGMA cache_size = 1; BEGIN; DELETE FROM person; DELETE FROM building");
  await sqlite.kill();
  assertRefused(await borough("check", save), /died while writing to it; `borough run --ticks 0`/);
  assert.equal((await fastJson("run", save, "--ticks", 0)).hash, hash);
});

test("with its standard streams closed, it writes no message into the save", async (t) => {
  const save = await found(t);
  sql(save, "UPDATE person SET health = 9");
  await start("sh", ["-c", '"$0" run "$1" --ticks 1 2>&-', fastProgram, save]).ended;
  assert.equal((await fastJson("check", save)).tick, 1);
});

test("a damaged save is refused and left untouched, with its journal", async (t) => {
  const below = dice(t);
  const [stopped, crashed] = [await found(t), await found(t)];
  await crashAfterBuilding(t, crashed);
  const save = join(scratch(t), "town.db");
  let refusals = 0;
  for (let round = 0; round < amount("DAMAGES", 24); round++) {
    for (const name of readdirSync(dirname(save))) rmSync(join(dirname(save), name));
    for (const [name, bytes] of Object.entries(filesOf(round % 2 ? crashed : stopped)))
      writeFileSync(join(dirname(save), name), bytes);
    const bytes = readFileSync(save);
    const cuts = round % 3 === 0;
    const at = 1 + below(bytes.length - 4096);
    if (cuts) truncateSync(save, [0, bytes.length - 1, at, at - (at % 4096)][(round / 6) & 3]);
    else writeFileSync(save, bytes.fill(below(2) * below(256), at, at + 1 + below(4096)));

    const before = filesOf(save);
    const result = await start(fastProgram, ["run", save, "--ticks", 1]).ended;
    if (result.status === 0) {
      // Only space that is free, or that the WAL covers, or a value that is still a fair one.
      assert.ok(!cuts || round % 2, `round ${round}`);
      await fastJson("check", save);
      continue;
    }
    assertRefused(result, /damaged|not a Borough save|newer version/);
    assert.deepEqual(filesOf(save), before);
    refusals++;
  }
  assert.ok(refusals >= amount("DAMAGES", 24) / 3, `only ${refusals} refusals`);
});
