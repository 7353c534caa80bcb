// A town's years: in its save, on its cards, in both clients' statistics, and in a comparison.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { cardOf, joinedPage, UNDRAWN, untilCard } from "./support/browser.mjs";
import { Client } from "./support/client.mjs";
import { fastJson, root, serve, sql, sqlValue, until } from "./support/programs.mjs";
import { foundFast } from "./support/staging.mjs";
import { joinTerminal } from "./support/tmux.mjs";

const YEARS = 20;
const LAST = `year = ${YEARS - 1}`;

const show = (client, subject, id) => client.must("show", { subject, id });

async function statisticsOf(t, server) {
  const client = await Client.join(t, server.hostLink, "Ann");
  client.send({ type: "ask", measure: 0, statistics: true });
  await until(
    "the statistics",
    () => client.rows("skill_year").length && client.rows("trade_year").length,
  );
  return client;
}

test("a town of twenty years", async (t) => {
  const save = await foundFast(t, 300);
  await fastJson("run", save, "--days", YEARS - 2);
  const taxed = join(dirname(save), "taxed.db");
  copyFileSync(save, taxed);
  await fastJson("apply", taxed, "set_tax", "district=1", "percent=60");
  await Promise.all([save, taxed].map((town) => fastJson("run", town, "--days", 2)));
  const [firm] = sql(
    save,
    `SELECT * FROM firm WHERE opened_day < ${YEARS - 3} ORDER BY staff DESC`,
  );
  const [closed] = sql(save, "SELECT * FROM former_company ORDER BY most_staff DESC");
  const [income] = sql(save, `SELECT * FROM distribution_year WHERE ${LAST} AND kind = 'income'`);

  await t.test("each of the manual's queries of the years finds something", () => {
    const [, section] = readFileSync(join(root, "docs/save.md"), "utf8").split("## Years");
    const queries = [...section.matchAll(/```sql\n(.*?)```/gs)].map(([, query]) => query);
    assert.ok(queries.length >= 6);
    for (const query of queries) assert.ok(sql(save, query).length > 0, query);
  });

  await t.test("the last year's rows are what SQL makes of the town", () => {
    const incomes = sql(save, "SELECT income_cents AS cents FROM wealth ORDER BY 1");
    assert.equal(income.count, incomes.length);
    assert.equal(income.median_cents, incomes[Math.ceil(incomes.length / 2) - 1].cents);
    const gini = sqlValue(
      save,
      `WITH h AS (SELECT total(w.wealth_cents) AS cents FROM person p
         LEFT JOIN wealth w ON w.person = p.id GROUP BY household)
       SELECT avg(abs(a.cents - b.cents)) / avg(a.cents) / 2 FROM h a, h b`,
    );
    const recorded = sqlValue(
      save,
      `SELECT gini FROM distribution_year WHERE ${LAST} AND kind = 'wealth'`,
    );
    assert.ok(gini > 0 && Math.abs(recorded - gini) < 1e-9, `${recorded}, not ${gini}`);
    const same = (one, other) => assert.deepEqual(sql(save, one), sql(save, other));
    same(
      `SELECT process, staff FROM process_year WHERE ${LAST} AND sites`,
      "SELECT process, sum(staff) AS staff FROM company GROUP BY process",
    );
    same(
      `SELECT school, pupils FROM school_year WHERE ${LAST} AND pupils`,
      "SELECT school, count(*) AS pupils FROM attendance GROUP BY school",
    );
    same(
      `SELECT staff, worth_cents FROM firm_year WHERE ${LAST} AND firm = ${firm.id}`,
      `SELECT staff, worth_cents FROM firm WHERE id = ${firm.id}`,
    );
    same(
      `SELECT sum(population) AS people, sum(jobs) AS jobs FROM district_year WHERE ${LAST}`,
      "SELECT count(*) AS people, count(company) AS jobs FROM person",
    );
  });

  await t.test("a comparison has incomes and wealth", async () => {
    const report = join(dirname(save), "report.html");
    const { figures } = await fastJson("compare", save, taxed, "--runs", 0, "--out", report);
    assert.equal(figures.income[0], Math.round(income.median_cents / 10) / 10);
    assert.match(readFileSync(report, "utf8"), /median income[^]*Gini of wealth/);
  });

  const server = await serve(t, save, "--speed", 0);

  await t.test("cards tell of the living and the dead, the open and the closed", async () => {
    const ann = await Client.join(t, server.hostLink, "Ann");
    const card = await show(ann, "company", firm.id);
    assert.match(card, /\nTier: \d.*\nQuality: .*\nMethod: [^]*\nDebt: [^]*\nWorth: /);
    assert.match(
      card,
      new RegExp(`\nYears \\d+ to ${YEARS - 1}\nStaff: ${firm.staff}\\b[^]*\nStory\n`),
    );
    assert.match(
      await show(ann, "person", firm.owner),
      new RegExp(`\nOwns: .*company ${firm.id}\\)`),
    );
    const richest = sqlValue(save, "SELECT person FROM wealth ORDER BY wealth_cents DESC");
    assert.match(await show(ann, "person", richest), /\nWealth: \$[\d,.]+, above 9\d%/);
    assert.match(await show(ann, "district", 1), /\nYears 0 to 19\n[^]*\nRent per place: \$/);
    const school = sqlValue(save, "SELECT id FROM school ORDER BY pupils DESC");
    assert.match(await show(ann, "school", school), /\nYears? \d[^]*\nPupils' best level: \d/);

    const former = await show(ann, "company", closed.company);
    assert.ok(former.startsWith(`Former company: ${closed.name}\n`), former);
    assert.match(
      former,
      new RegExp(
        `to day ${closed.closed_day}\nClosed: [^]*\nLast owner: .*person ${closed.owner}\\)`,
      ),
    );
    const [parent] = sql(
      save,
      `SELECT d.*, p.id AS child FROM departed d JOIN person p ON d.person IN (p.mother, p.father)
       WHERE fate = 'died'`,
    );
    assert.match(
      await show(ann, "person", parent.child),
      new RegExp(`died at \\d+ \\(person ${parent.person}\\)`),
    );
    assert.match(
      await show(ann, "person", parent.person),
      new RegExp(
        `^Former resident: .*\nDied: On day ${parent.day}, aged ${parent.age}\nDied of: [^]*person ${parent.child}\\)`,
      ),
    );
    assert.match((await ann.command("show", { subject: "person", id: 999999 })).error, /no person/);
  });

  await t.test("the terminal has pages for incomes, tiers and skills", async (t) => {
    const bob = await joinTerminal(t, server.hostLink, "Bob", { columns: 120, rows: 50 });
    bob.press("s");
    await bob.select(/Incomes, wealth/);
    bob.press("Enter");
    await bob.sees(
      new RegExp(`Gini +[▁-█]+ ${Number(income.gini.toPrecision(3))} [^]*year 0 +year 19`),
    );
    bob.press("e");
    await bob.sees(/Wrote/);
    const written = readdirSync(bob.folder).find((name) => name.endsWith(".csv"));
    assert.match(
      readFileSync(join(bob.folder, written), "utf8"),
      new RegExp(`^19,"?Adults' income in a year"?,${income.median_cents},`, "m"),
    );
    bob.press("BSpace");
    await bob.select(/Tiers and trades/);
    bob.press("Enter", "Up");
    await bob.sees(/Electronics works[^]*Needs level \d+ in engineering[^]*Tier 3/);
  });

  await t.test("the web page has them too, and a closed company's card has charts", async (t) => {
    const page = await joinedPage(t, server.hostLink, "Cat", UNDRAWN);
    await page.goto(new URL(`#/company/${closed.company}`, server.hostLink).href);
    await untilCard(page, closed.name);
    await cardOf(page).locator("svg.course").first().waitFor({ state: "attached" });
    await page.goto(new URL("statistics", server.hostLink).href);
    const tile = (name) => page.getByRole("region", { name, exact: true });
    await tile("Incomes")
      .getByText(`Gini ${income.gini.toFixed(2)}`)
      .waitFor();
    await tile("Tiers")
      .getByText(/Needs level \d+ in medicine: \d+ qualify/)
      .waitFor();
    await tile("Trades")
      .getByRole("row", { name: /^Bakery/ })
      .getByRole("button")
      .first()
      .click();
    await tile("Trades").getByText("Bakery: staff").waitFor();
  });
});

test("part way through a long year, the statistics end with the present", async (t) => {
  const save = await foundFast(t, 200, ["clock.days_per_year=2"]);
  await fastJson("run", save, "--days", 3);
  const ann = await statisticsOf(t, await serve(t, save, "--speed", 0));
  const years = (layer) => [...new Set(ann.rows(layer).map(([, year]) => year))];
  assert.deepEqual(
    [years("trade_year"), years("skill_year")],
    [
      [0, 1],
      [0, 1],
    ],
  );
  assert.equal(
    ann
      .rows("trade_year")
      .reduce((sum, [, year, , , , staff]) => sum + (year === 1 ? staff : 0), 0),
    sqlValue(save, "SELECT count(*) FROM employment"),
  );
});

test("without money, the statistics and the cards keep to work and skill", async (t) => {
  const save = await foundFast(t, 200, ["economy.money=off"]);
  await fastJson("run", save, "--days", 2);
  const ann = await statisticsOf(t, await serve(t, save, "--speed", 0));
  assert.deepEqual(ann.rows("distribution"), []);
  const [firm] = sql(save, "SELECT * FROM firm ORDER BY staff DESC");
  const cards = [
    ["company", firm.id],
    ["person", firm.owner],
    ["district", 1],
  ];
  const text = (await Promise.all(cards.map((card) => show(ann, ...card)))).join("");
  assert.match(text, /\nYears 0 to 1\nStaff: [^]*\nBest level: [^]*\nJobs: /);
  assert.doesNotMatch(text, /\$/);
});
