// The files in docker/ suit Debian 12's Docker and Compose. packaging/check-image builds the image.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, scratch } from "./support/programs.mjs";

const cwd = join(root, "docker");
const { PATH } = process.env;
const output = (program, args, env) => execFileSync(program, args, { cwd, env, encoding: "utf8" });
const config = (...options) =>
  output("docker-compose", [...options, "--profile=tls", "--profile=redis", "config"], { PATH });

test("Compose accepts the file, and finds the volumes under any project's name", () => {
  assert.deepEqual(config("--project-name=other").match(/(?<=^ +name: )\S+_[ct]\w+/gm), [
    "borough_certificates",
    "borough_town",
  ]);
});

test("Caddy is given the public address without its path", (t) => {
  const folder = scratch(t);
  writeFileSync(join(folder, "caddy"), '#!/bin/sh\necho "$@"', { mode: 0o755 });
  const [, quoted] = /- -c\n +- ([^]*?)\n {4}\w/.exec(config());
  const script = quoted.replace(/\s+/g, " ").replaceAll("$$", "$");
  for (const path of ["", "/", "/town/"]) {
    const env = { PATH: `${folder}:${PATH}`, BOROUGH_PUBLIC_URL: `https://example.org${path}` };
    assert.equal(
      output("sh", ["-c", script], env),
      "reverse-proxy --to=borough:4237 --from=https://example.org\n",
    );
  }
});

test("the Dockerfile needs nothing of BuildKit", () => {
  const dockerfile = readFileSync(join(cwd, "Dockerfile"), "utf8");
  assert.doesNotMatch(dockerfile, /^(RUN --|(COPY|ADD) .*--(?!from=|chown=)|#\s*syntax)|<</im);
});

test("the image's build has every file that it reads", (t) => {
  const context = scratch(t);
  for (const [, path] of readFileSync(join(root, ".dockerignore"), "utf8").matchAll(/^!(.*)/gm))
    cpSync(join(root, path), join(context, path), { recursive: true });
  const build = join(context, "build");
  assert.match(output("cmake", ["-S", context, "-B", build, "-G", "Ninja"]), /Generating done/);
});
