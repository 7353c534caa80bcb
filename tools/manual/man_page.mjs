// A page of help (common/help.h) in the man macros.

export const pageName = ({ program, subcommand }) =>
  subcommand ? `${program}-${subcommand}` : program;

/** Whatever is pasted from the page must be plain ASCII again, so nothing is left to typography. */
const escapes = { "\\": "\\e", "-": "\\-", "'": "\\(aq", '"': "\\(dq", "`": "\\(ga" };

function literal(text) {
  const code = (character) => character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0");
  return text
    .replace(/[\\\-'"`]|[^ -~]/gu, (each) => escapes[each] ?? `\\[u${code(each)}]`)
    .replace(/^\./, "\\&.");
}

const prose = (text) => literal(text).replace(/\\\(ga(.*?)\\\(ga/g, "\\fB$1\\fR");

/** What is typed as it stands is bold, and what stands for something else is italic. */
const typed = (text) =>
  text.replace(/([A-Z][A-Z_]*)|([^A-Z[\] ]+)/g, (word, placeholder) =>
    placeholder ? `\\fI${word}\\fR` : word === "..." ? word : `\\fB${literal(word)}\\fR`,
  );

const entryLines = ({ term, text, arguments: keys = [] }) => [
  ".TP",
  typed(term),
  prose(text),
  ...(keys.length ? [".RS", ...keys.flatMap(entryLines), ".RE"] : []),
];

const exampleLines = ({ purpose, command }) => [
  ".PP",
  prose(purpose),
  ".IP",
  ".EX",
  literal(command),
  ".EE",
];

const section = (heading, lines) =>
  lines.length ? [`.SH ${heading.toUpperCase()}`, ...lines.slice(lines[0] === ".PP" ? 1 : 0)] : [];

/** `pages` are all of the program's, its own first. */
export function manPage(page, pages) {
  const seconds = process.env.SOURCE_DATE_EPOCH;
  const date = (seconds ? new Date(seconds * 1000) : new Date()).toISOString().slice(0, 10);
  const name = literal(pageName(page));
  const brief = page.summary.replace(/^./, (first) => first.toLowerCase()).replace(/\.$/, "");
  const others = page.subcommand ? pages.slice(0, 1) : pages.slice(1);
  const lines = [
    `.TH ${literal(pageName(page).toUpperCase())} 1 ${date} "Borough ${page.version}" "Borough Manual"`,
    ".nh",
    ".ad l",
    ...section("Name", [`${name} \\- ${literal(brief.replaceAll("`", ""))}`]),
    ...section("Synopsis", [typed(`${page.program} ${page.usage} [OPTION]...`)]),
    ...section(
      "Description",
      [page.summary, page.details].flatMap((text) => (text ? [".PP", prose(text)] : [])),
    ),
    ...section("Options", page.options.flatMap(entryLines)),
    ...page.lists.flatMap(({ heading, entries }) => section(heading, entries.flatMap(entryLines))),
    ...section("Exit status", ["0 when done, 1 when refused or failed, 2 after wrong usage."]),
    ...section("Examples", page.examples.flatMap(exampleLines)),
    ...section("See also", [
      others.map((other) => `\\fB${literal(pageName(other))}\\fR(1)`).join(",\n"),
    ]),
  ];
  return `${lines.join("\n")}\n`;
}
