// Entrepreneurs on a served town: the questions, the host's caps, a ban, and the season's table.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { joinedPage, UNDRAWN } from "./support/browser.mjs";
import { Client } from "./support/client.mjs";
import { boroughJson, found, scratch, serve, sql, sqlValue } from "./support/programs.mjs";
import { joinTerminal } from "./support/tmux.mjs";

const refusal = async (client, ...command) => (await client.command(...command)).error;
const linesOf = (answer, label) =>
  answer.split("\n").filter((line) => line.startsWith(`${label} `));
const commandOf = (line) => line.match(/\t\[(.*)\]$/)[1];

function type(client, line) {
  const [name, ...words] = line.split(" ");
  return client.must(name, Object.fromEntries(words.map((word) => word.split("="))));
}

async function hostedTown(t) {
  const save = await found(t, "--set", "district.count=4", "--set", "clock.day_ticks=1200");
  const server = await serve(t, save, "--speed", 0, "--snapshot-every", 9999);
  return { save, server, host: await Client.join(t, server.hostLink, "host") };
}

test("the questions lead from the market to a staffed company, which a replay rebuilds", async (t) => {
  const { save, server, host } = await hostedTown(t);
  const ann = await Client.join(t, server.inviteLink, "Ann");
  const market = await ann.must("market");
  assert.ok(linesOf(market, "process").length > 20);
  assert.match(await refusal(ann, "market", { process: "backery" }), /did you mean 'bakery'/);
  await ann.must("found_company", { process: "bakery", name: "Tab\tand [x]" });

  const [own] = linesOf(await ann.must("firms", { name: "ann" }), "company");
  assert.match(own, /\tname Tab and \[x\]\tplayer Ann\tprocess bakery\t/);
  const [limit] = linesOf(await type(ann, commandOf(own)), "limit");
  const [candidate] = linesOf(await type(ann, commandOf(limit)), "person");
  await type(ann, commandOf(candidate));
  assert.ok((await type(ann, commandOf(own))).includes(`worker ${candidate.match(/\d+/)[0]}\t`));

  await host.must("advance", { days: 2 });
  const chain = await ann.must("chain", { good: "flour" });
  assert.deepEqual(
    linesOf(chain, "good").map((line) => line.split("\t")[0]),
    ["good grain", "good flour", "good bread"],
  );
  assert.match(chain, /^flow flour\tfrom .*\tto Tab and/m);
  await server.stop();
  assert.equal(sqlValue(save, "SELECT player FROM company WHERE player IS NOT NULL"), "Ann");
  const replayed = await boroughJson("replay", save, join(scratch(t), "again.db"));
  assert.equal(replayed.hash, (await boroughJson("check", save)).hash);
});

test("a link's caps outlast a crash, and a ban takes a player's firm", async (t) => {
  const { save, server, host } = await hostedTown(t);
  assert.match(await refusal(host, "cap_link", { link: 99 }), /no link 99/);
  await host.must("cap_link", { link: 2, districts: 1, stakes: 1 });
  const ann = await Client.join(t, server.inviteLink, "Ann");
  await ann.must("take_district");
  await ann.must("found_company", { process: "cafe" });
  await server.stop("SIGKILL");

  await serve(t, save, "--port", server.port);
  const back = await Client.join(t, server.hostLink, "host");
  const bob = await Client.join(t, server.inviteLink, "Bob");
  assert.match(await refusal(bob, "take_district"), /govern 1 district/);
  assert.match(await refusal(bob, "set_tax", { district: 4, percent: 9 }), /govern 1 district/);
  assert.match(await refusal(bob, "found_company", { process: "cafe" }), /1 stake/);
  const cy = await Client.join(t, await back.must("invite"), "Cy");
  await cy.must("found_company", { process: "office" });

  assert.match(await back.must("free_name", { name: "Cy" }), /and its firm/);
  assert.match(await back.must("ban", { name: "Ann" }), /Their firm is sold or closed/);
  await bob.must("take_district");
  await back.must("save");
  assert.deepEqual(sql(save, "SELECT player FROM company WHERE player IS NOT NULL"), [
    { player: "Cy" },
  ]);
});

test("both clients show the entrepreneurs' final table", async (t) => {
  const { server, host } = await hostedTown(t);
  await host.must("start_season", { days: 2, crisis: "none" });
  const ann = await Client.join(t, server.inviteLink, "Ann");
  await ann.must("found_company", { process: "cafe", name: "<b>Blue" });
  await host.must("advance", { days: 2 });

  const page = await joinedPage(t, server.inviteLink, "Bob", UNDRAWN);
  await page.evaluate(`location.hash = "#/season"`);
  await page.getByRole("heading", { name: "Entrepreneurs" }).waitFor();
  assert.match(
    await page.getByRole("listitem").filter({ hasText: "<b>Blue" }).last().innerText(),
    /Ann[^]*\$\d/,
  );

  const terminal = await joinTerminal(t, server.inviteLink, "Cy", { rows: 40 });
  terminal.press("o");
  await terminal.sees(/Entrepreneurs[^]*Ann \(<b>Blue\)[^]*now worth/);
});
