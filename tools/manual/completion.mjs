// Fills the table of completion.bash from a program's pages of help (common/help.h).
import { readFileSync } from "node:fs";

const FILES = "<files>";
const nameOf = ({ term }) => term.split(" ")[0];
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** The keys and values of the table, as completion.bash describes them. */
function* offers(page) {
  const prefix = page.subcommand ?? "-";
  const listed = (place) => page.lists.find((list) => list.place === place)?.entries.map(nameOf);
  yield [`${prefix} options`, page.options.map(nameOf)];

  for (const { term } of page.options) {
    const [name, placeholder] = term.split(" ");
    const files = /\b(FILE|CSV|DIR|SAVE)\b/.test(placeholder) ? [FILES] : [];
    if (placeholder) yield [`${prefix} ${name}`, [...(listed(name) ?? []), ...files]];
  }
  const operands = page.usage.replace(/[[\].]/g, "").split(" ");
  for (const [index, operand] of operands.entries()) {
    const free = /^(LINK|QUERY|ARGUMENT)$|["=]/.test(operand);
    yield [`${prefix} ${index}`, listed(operand) ?? (free ? [] : [FILES])];
  }
  for (const entry of page.lists.flatMap(({ entries }) => entries)) {
    const command = `${prefix} command ${nameOf(entry)}`;
    if (entry.arguments.length) yield [command, entry.arguments.map(({ term }) => `${term}=`)];
    for (const { term, choices } of entry.arguments)
      if (choices.length) yield [`${command} ${term}`, choices];
  }
}

export function completion(pages) {
  const rows = pages
    .flatMap((page) => [...offers(page)])
    .map(([key, words]) => `        [${quoted(key)}]=${quoted(words.join(" "))}`);
  return readFileSync(new URL("completion.bash", import.meta.url), "utf8")
    .replaceAll("PROGRAM", pages[0].program)
    .replace(/^ *# OFFERS$/m, () => rows.join("\n"));
}
