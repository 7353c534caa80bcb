// What `cmake --install` leaves works by itself. The slow checks are scripts in packaging/.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { atEnd, fastProgram, root, scratch, start, until } from "./support/programs.mjs";

const nameOf = ({ term }) => term.split(" ")[0];
const squeezed = (text) => text.replace(/[\s`]/g, "");
const output = (program, args, options) =>
  execFileSync(program, args, { encoding: "utf8", ...options });

/** What bash offers at the end of each line. */
function completions(prefix, cwd, lines) {
  const script = `
    . /usr/share/bash-completion/bash_completion
    for file in "$0"/share/bash-completion/completions/*; do . "$file"; done
    while IFS= read -r COMP_LINE; do
      read -ra COMP_WORDS <<<"\${COMP_LINE//=/ = }"
      [[ $COMP_LINE != *" " ]] || COMP_WORDS+=("")
      COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)) COMP_POINT=\${#COMP_LINE} COMPREPLY=()
      "_\${COMP_WORDS[0]}"
      echo "\${COMPREPLY[*]}"
    done`;
  const input = `${lines.join("\n")}\n`;
  const offers = output("bash", ["--norc", "-c", script, prefix], { input, cwd }).split("\n");
  return offers.slice(0, -1).map((line) => line.split(" ").filter(Boolean));
}

test("an installed Borough", async (t) => {
  const prefix = scratch(t);
  output("cmake", ["--install", dirname(fastProgram), "--prefix", prefix]);
  const run = (program, ...args) => output(join(prefix, "bin", program), args, { cwd: prefix });
  const pages = ["borough", "borough-client"].flatMap((program) => {
    const top = JSON.parse(run(program, "--help", "--json"));
    const names = top.lists[0].entries.map(nameOf);
    return [top, ...names.map((name) => JSON.parse(run(program, name, "--help", "--json")))];
  });
  const wordsOf = ({ program, subcommand }) => (subcommand ? [program, subcommand] : [program]);

  await t.test("has a page for every subcommand, and a version", () => {
    const declared = readFileSync(join(root, "server/cli/subcommands.def"), "utf8");
    const names = [...declared.matchAll(/^SUBCOMMAND\((\w+)/gm)].map(([, name]) => name);
    assert.deepEqual(
      pages.flatMap(({ subcommand }) => subcommand?.replace("-", "_") ?? []),
      [...names, "send", "watch"],
    );
    const [, version] = /^## (.*)/m.exec(readFileSync(join(root, "CHANGELOG.md"), "utf8"));
    for (const program of ["borough", "borough-client"])
      assert.equal(run(program, "--version"), `${program} ${version}\n`);
  });

  await t.test("says the same in --help and in sound man pages", () => {
    for (const page of pages) {
      const words = wordsOf(page);
      const input = gunzipSync(readFileSync(`${prefix}/share/man/man1/${words.join("-")}.1.gz`));
      const man = output("mandoc", ["-Tutf8", "-Wwarning,stop"], { input });
      const help = run(...words, "--help");
      const entries = [...page.options, ...page.lists.flatMap((list) => list.entries)];
      const facts = [...entries, ...page.examples].flatMap((each) =>
        each.term ? [each.term, each.text] : [each.purpose, each.command],
      );
      for (const text of [help, man.replace(/.[\b]/g, "")].map(squeezed))
        for (const fact of facts) assert.ok(text.includes(squeezed(fact)), `${words}: ${fact}`);
    }
    assert.equal(run("borough", "help", "run"), run("borough", "run", "--help"));
    assert.match(run("borough", "apply", "a.db", "start_outbreak", "--help"), /cases +How many/);
  });

  await t.test("has examples on every page, whose options it accepts", () => {
    for (const page of pages) {
      assert.ok(page.examples.length, `${wordsOf(page)} has no example`);
      for (const { command } of page.examples) {
        const script = `borough() { command borough "$@" --help; }
          borough-client() { command borough-client "$@" --help; }
          mpirun() { shift 2; "$@"; }
          ${command}`;
        const env = { PATH: `${prefix}/bin:${process.env.PATH}` };
        const { status, stderr } = spawnSync("bash", ["--norc", "-c", script], {
          cwd: prefix,
          env,
        });
        assert.equal(status, 0, `${command}: ${stderr}`);
      }
    }
  });

  await t.test("completes subcommands, options, commands, their arguments and files", () => {
    const expected = {
      "borough ser": ["serve"],
      "borough check sha": ["share"],
      "borough new town.db --map sha": ["share"],
      "borough new town.db --seed ": [],
      "borough new town.db --scenario rush": ["rush_hour"],
      "borough link town.db --role ob": ["observer"],
      "borough link town.db --role=ob": ["observer"],
      "borough apply town.db start_outb": ["start_outbreak"],
      "borough apply --json town.db start_outbreak ca": ["cases="],
      "borough-client LINK --name send ": ["send", "watch"],
      "borough-client LINK --name Ann send invite role=st": ["steward"],
    };
    for (const page of pages) {
      const line = wordsOf(page).join(page.program === "borough" ? " " : " LINK ");
      expected[`${line} --`] = page.options.map(nameOf);
    }
    const lines = Object.keys(expected);
    const offers = completions(prefix, prefix, lines);
    assert.deepEqual(Object.fromEntries(lines.map((line, i) => [line, offers[i]])), expected);
  });

  await t.test("has a copyright file with the notice of each work that is built in", () => {
    const read = (path) => readFileSync(path, "utf8");
    const stanzas = (name) => {
      const [header, ...rest] = read(`${prefix}/share/doc/${name}/copyright`).split("\n\n");
      assert.match(header, /^Format: https:.*\/copyright-format\/1.0\/$/m);
      const form = /^Files: (.+)\nCopyright: .+(\n .+)*\nLicense: \S+(\n .*\S)+\n?$/;
      return new Map(rest.map((text) => (assert.match(text, form), [form.exec(text)[1], text])));
    };
    assert.deepEqual([...stanzas("borough-mpi").keys()], ["*"]);
    assert.deepEqual([...stanzas("borough-client").keys()], ["*", "*/pack_template.h"]);
    const server = stanzas("borough");
    assert.match(server.get("*/xxhash.h"), /Copyright: .*Yann Collet[^]*SUCH DAMAGE/);
    assert.match(server.get("*/osmformat.proto"), /Copyright: 2010 Scott A. Crosby[^]*Permission/);
    for (const name of Object.keys(JSON.parse(read(join(root, "package.json"))).dependencies)) {
      const folder = join(root, "node_modules", name);
      const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
      const stanza = server.get(`node_modules/${name}/*`).replaceAll("\n .\n", "\n");
      assert.match(stanza, /^Copyright: .*\d{4}/m);
      assert.ok(squeezed(stanza).includes(squeezed(read(join(folder, licence)))), name);
    }
  });

  const unit = join(prefix, "lib/systemd/system/borough.service");

  await t.test("has a service that systemd finds sound and confined", () => {
    const verified = spawnSync("systemd-analyze", ["verify", "--man=no", unit]);
    assert.equal(verified.status, 0);
    assert.doesNotMatch(String(verified.stderr), /borough/);
    output("systemd-analyze", ["security", "--offline=yes", "--threshold=15", unit]);
  });

  await t.test("founds and serves a town by the service's commands, with no tools", async (t) => {
    const setting = (key) => new RegExp(`^${key}=(.*)`, "m").exec(readFileSync(unit, "utf8"))[1];
    const script = (key) =>
      /^\/bin\/sh -c '(.*)'$/
        .exec(setting(key))[1]
        .replace(/([$%])\1/g, "$1")
        .replace("/etc/borough/", `${root}/packaging/`)
        .replace("date", "/bin/date");
    const cwd = scratch(t);
    const options = { cwd, env: { PATH: join(prefix, "bin") } };
    const shell = (line) => start("/bin/sh", ["-c", `umask ${setting("UMask")}; ${line}`], options);

    for (const printed of [/^Founded/, /^$/]) {
      const { status, stdout, stderr } = await shell(script("ExecStartPre")).ended;
      assert.equal(status, 0, stderr);
      assert.match(stdout, printed);
    }
    const server = shell(`${script("ExecStart")} --port 0`);
    atEnd(t, () => server.child.kill());
    const links = join(cwd, "links.txt");
    const [link] = await until("the links", () => {
      assert.equal(server.child.exitCode, null, server.stderr);
      return existsSync(links) && /http\S+/.exec(readFileSync(links, "utf8"));
    });
    assert.match(await (await fetch(link)).text(), /<script/);
    const sent = await shell(`HOME=$PWD borough-client '${link}' --name host send save`).ended;
    assert.equal(JSON.parse(sent.stdout).ok, true);

    server.child.kill();
    const { status, stdout, stderr } = await server.ended;
    assert.equal(status, 0, stderr);
    assert.doesNotMatch(stdout + stderr, /token=/);
    for (const file of ["links.txt", "town.db"])
      assert.equal(statSync(join(cwd, file)).mode & 0o077, 0, file);
  });
});
