// Commands as people write them. The grammar is in docs/protocol.md, and tests/command_lines.json
// holds this and protocol/command_line.c to it.
import type { Order } from "./session";

const SPACES = /^[ \t-\r]+/;
const HAS_KEY = /^[^ \t-\r]*=/;
const ONLY_QUOTES = /^["']+([ \t-\r]|$)/;

/** Whether it is inside a word, and has a letter after it or no other that could close it. */
const isLoneApostrophe = (text: string, at: number): boolean =>
  at > 0 && /^[^="']'([A-Za-z\u0080-\uffff]|(\\.|[^\\'])*\\?$)/s.test(text.slice(at - 1));

/** The first word without its quoting, and the text after it. */
function readWord(text: string, isName: boolean): [word: string, rest: string] {
  // Words that only go on with a value are often prose or SQL, and keep their apostrophes.
  const quotes = isName || ONLY_QUOTES.test(text) || HAS_KEY.test(text) ? `"'` : `"`;
  let [word, quote, at] = ["", "", 0];
  for (; at < text.length && (quote || !SPACES.test(text.charAt(at))); at++) {
    const [letter, next] = [text.charAt(at), text.charAt(at + 1)];
    if (letter === "\\" && next) {
      word += quote && next !== quote ? letter + next : next;
      at++;
    } else if (letter === quote) quote = "";
    else if (!quote && quotes.includes(letter) && !isLoneApostrophe(text, at)) quote = letter;
    else word += letter;
  }
  return [word, text.slice(at)];
}

function readWords(line: string): string[] {
  const words: string[] = [];
  for (let text = line; (text = text.replace(SPACES, ""));) {
    const continues = words.length > 1 && !HAS_KEY.test(text);
    const [word, rest] = readWord(text, words.length === 0);
    if (word) words.push(continues ? [words.pop(), word].join(" ") : word);
    text = rest;
  }
  return words;
}

/** Reads `name key=value key="two words"`, or gives nothing if the line has another form. */
export function parseCommandLine(line: string): Order | undefined {
  const [name = "", ...words] = readWords(line);
  const args = new Map<string, string>();
  for (const word of words) {
    const [, key, value = ""] = /^(\w+)=(.*)$/s.exec(word) ?? [];
    if (!key || args.has(key)) return undefined;
    args.set(key, value);
  }
  return /^\w+$/.test(name) ? { name, args: Object.fromEntries(args) } : undefined;
}

/** Only the quote itself can be escaped within quotes, so the others go between two. */
const quoted = (value: string): string =>
  `"${value.replace(/["\\\n]/g, (letter) => (letter === '"' ? '\\"' : `"\\${letter}"`))}"`;

/** A line that reads back as the same order. */
export function commandLine({ name, args }: Order): string {
  const written = (value: Order["args"][string]): string =>
    typeof value === "boolean" ? (value ? "yes" : "no") : quoted(String(value));
  return [name, ...Object.entries(args).map(([key, value]) => `${key}=${written(value)}`)].join(
    " ",
  );
}
