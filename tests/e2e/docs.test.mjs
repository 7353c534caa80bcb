// The manual says what the programs do.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { boroughJson, found, root, serverProgram, sql, start } from "./support/programs.mjs";

const page = (topic) => readFileSync(join(root, `docs/${topic}.md`), "utf8");

for (const topic of ["save", "protocol"]) {
  test(`the reference in docs/${topic}.md is current (scripts/update-docs)`, async () => {
    const { stdout } = await start(join(dirname(serverProgram), "generate-reference"), [topic])
      .ended;
    assert.equal(page(topic).split(/<!-- The rest is generated.*-->\n\n/)[1], stdout);
  });
}

// Those under "Years" need an older town, which years.test.mjs has.
test("each query finds something", async (t) => {
  const save = await found(t, "--population", 2000);
  await boroughJson("apply", save, "build_road", "points=5000,5000;5100,5000");
  await boroughJson("run", save, "--ticks", 10800 + 4600);
  const queries = [
    ...page("save")
      .split("## Years")[0]
      .matchAll(/```sql\n(.*?)```/gs),
  ].map(([, query]) => query);
  assert.ok(queries.length >= 10);
  for (const query of queries) assert.ok(sql(save, query).length > 0, query);
});
