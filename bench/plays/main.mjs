// Runs the checks in checks/. Each exports `title`, and `check({ seeds, days })`, which gives a list
// of figures.mjs's figures for seasons of that length. One that exports `anyLength` runs only once.
import { readdirSync, readFileSync } from "node:fs";
import { printFigure } from "./figures.mjs";
import { endGames } from "./game.mjs";
import { commandParameters } from "./protocol.mjs";

const DEFAULT_DAYS = commandParameters.start_season.find(({ name }) => name === "days").fallback;
const known = readdirSync(new URL("checks", import.meta.url)).map((file) => file.split(".")[0]);

function misuse(reason) {
  console.error(`${reason}\nusage: bench/play [${known.join("|")}]... [SEEDS]`);
  process.exit(2);
}

function count(text, what) {
  return /^[1-9]\d*$/.test(text) ? Number(text) : misuse(`'${text}' is not ${what}`);
}

/** That of this process, and of every server and town's founding that has ended. */
function processorSeconds() {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ");
  return fields.slice(11, 15).reduce((sum, hundredths) => sum + hundredths / 100, 0);
}

const words = process.argv.slice(2);
const named = [];
while (known.includes(words[0])) named.push(words.shift());
const names = named.length ? named : known;
const seedCount = count(words.shift() ?? "10", "a check or a number of seeds");
if (words.length) misuse(`'${words[0]}' is one argument too many`);
const firstSeed = count(process.env.FIRST_SEED ?? "1", "a seed");
const seeds = Array.from({ length: seedCount }, (_, index) => firstSeed + index);
const lengths = (process.env.DAYS ?? `${DEFAULT_DAYS},30`)
  .split(",")
  .map((days) => count(days, "a number of days"));

for (const signal of ["SIGINT", "SIGTERM"])
  process.once(signal, () => endGames().finally(() => process.exit(1)));

try {
  for (const name of names) {
    const { title, check, anyLength } = await import(`./checks/${name}.mjs`);
    for (const days of anyLength ? lengths.slice(0, 1) : lengths) {
      console.log(`\n${title}${anyLength ? "" : `, in seasons of ${days} days`}`);
      const began = processorSeconds();
      for (const figure of await check({ seeds, days })) {
        printFigure(figure);
        if (figure.met === false) process.exitCode = 1;
      }
      const each = (processorSeconds() - began) / seedCount;
      console.error(`  (${each.toFixed(1)} s of processor time a seed)`);
    }
  }
} finally {
  await endGames();
}
