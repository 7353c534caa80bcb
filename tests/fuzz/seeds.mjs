// Writes a small first corpus for each fuzzer, in folders under the one that is given.
import { encode } from "@msgpack/msgpack";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Client } from "../e2e/support/client.mjs";
import { gridMap, sampleFeed, zip } from "../e2e/support/feeds.mjs";
import { found, root, serve, serverProgram, until } from "../e2e/support/programs.mjs";
import { osm, village } from "../e2e/support/sketch.mjs";

const hashOf = (bytes) => createHash("sha1").update(bytes).digest();
const textOf = (...path) => readFileSync(join(root, ...path), "utf8");
const withoutComments = (text) => text.replace(/^\s*[#;].*\n/gm, "");

function add(fuzzer, seeds) {
  const folder = join(process.argv[2], fuzzer);
  mkdirSync(folder, { recursive: true });
  for (const seed of seeds) writeFileSync(join(folder, hashOf(seed).toString("hex")), seed);
}

/** What a real server sends, a patch at a time, and what a client says. */
async function messages() {
  let end;
  const t = { after: (cleanup) => (end = cleanup) };
  const server = await serve(t, await found(t), "--speed", 1000);
  const client = await Client.join(t, server.hostLink);
  client.look(0, 0, 200);
  await client.must("chat", { text: "Hello" });
  await until("the morning's traffic", () => client.tick > 1200);
  await end();
  const kinds = new Map();
  for (const message of client.received) {
    if (!message.patches) kinds.set(message.type, message);
    for (const [layer, part, action, rows, dropped] of message.patches ?? []) {
      const patches = [[layer, part, action, rows.slice(0, 2), dropped.slice(0, 2)]];
      if (rows.length) kinds.set(`${layer} ${action}`, { ...message, patches });
    }
  }
  return [
    ...kinds.values(),
    { type: "hello", version: 1, token: "0123456789abcdef" },
    { type: "join", name: "Zoë", key: "the key of Zoë.." },
    { type: "cursor", shown: true, x_m: 1.5, y_m: -2 },
    { type: "view", west_m: 0, south_m: 0, east_m: 9.5, north_m: 9, m_per_px: 1 },
    { type: "command", id: 1, name: "build_road", args: { points: "0,0;90,0" }, preview: false },
  ].map((message) => encode(message));
}

/** Each declared command, with plain values for its required arguments and then for all. */
function commands() {
  const values = {
    INT: (rest) => Math.max(2, Number(rest[1]) || 0),
    REAL: () => 20.5,
    BOOL: () => "yes",
    TEXT: () => "flu",
    POINTS: (rest) =>
      `'${["20,30", "120,30", "120,130"].slice(0, Number(rest[0]) || 1).join(";")}'`,
  };
  const folder = "protocol/commands";
  const text = readdirSync(join(root, folder)).map((name) => textOf(folder, name));
  const lines = text
    .join("")
    .split(/^COMMAND\(/m)
    .slice(1)
    .flatMap((declaration) => {
      const parameters = [...declaration.matchAll(/\b(INT|REAL|BOOL|TEXT|POINTS)\((\w+), (.*)/g)];
      const line = (chosen) =>
        [
          declaration.split(",")[0],
          ...chosen.map(([, type, key, rest]) => `${key}=${values[type](rest.split(", "))}`),
        ].join(" ");
      const required = parameters.filter(
        ([, type, , rest]) => type === "POINTS" || /^(REQUIRED|NULL)/.test(rest),
      );
      return [line(required), line(parameters)];
    });
  const road = "build_road points='300,300;400,300;400,420'";
  return [
    ...lines,
    `${road} kind=primary oneway=yes\nundo\nredo`,
    `@take_district district=1\n@${road}\n@undo`,
    "set_rule rule=traffic.gap_m value=3",
    "set_field table=person id=3 field=age value=40",
    "add_trips trips='0 1 5;4 2 7 lorry;'",
    "set_junction node=3 control=signals plan='30 N S; 20 E W'",
    "zone points='0,0;90,0;90,90' use=none",
    "build_building at=20,30 kind=school",
  ];
}

const xml = osm(village());
const pbf = (format) => execFileSync("osmium", ["cat", "-F", "osm", "-f", format], { input: xml });
const rules = withoutComments(execFileSync(serverProgram, ["rules"]).toString());
const ages = (row) => Array.from({ length: 86 }, (_, age) => `${age},${row}\n`).join("");
const scenarios = readdirSync(join(root, "scenarios")).filter((name) => name.endsWith(".ini"));
const study = (name) => withoutComments(textOf("scenarios/studies", name));

add("message", await messages());
add("command", commands());
add("map-xml", [xml, gzipSync(xml), osm(village().slice(0, 5))]);
add(
  "map-pbf",
  ["pbf", "pbf,pbf_compression=none", "pbf,pbf_compression=none,pbf_dense_nodes=false"].map(pbf),
);
writeFileSync(join(process.argv[2], "grid.osm"), osm(gridMap().objects));
add("feed", [zip(sampleFeed()), Object.entries(sampleFeed()).flat().join("\f")]);
add("rules", [
  ...rules.split(/^(?=\[)/m),
  `[life]\nmortality_table = other\n\fage,male_qx,female_qx\n${ages(".1,.2")}`,
  '[life]\nfertility_table = other\n\f\ufeffAge;births_per_woman_year\r\n20;"0,1"\r\n21;0,2\r\n',
]);
add("trips", [
  "depart_s,from_node,to_node\n0,1,5\n2.5,7,2\n",
  '\ufeffkind;to_node;from_node;depart_s\r\n"lorry";3.0;9;1\r\n\r\n',
]);
add("scenario", [
  ...scenarios.map((name) => withoutComments(textOf("scenarios", name))),
  study("schools.ini"),
]);
add("sweep", [
  `${study("schools.sweep").replace("schools.ini", "other")}\f${study("schools.ini")}`,
  "[sweep]\ndays = 1\n[vary]\npopulation = 5 | 9\n[measures]\nn = SELECT count(*) FROM person\n",
]);
add(
  "save",
  Array.from({ length: 100 }, (_, i) => hashOf(`${i}`).subarray(0, 8)),
);
add("small", [
  `a${"\0".repeat(60)}`,
  "c[serve]\nport = 80\ntls_key = 'a.pem'\ninsecure = yes\nredis = a\nredis = b\n",
  ...[...textOf("docs/airspace.md").matchAll(/\{"[^`\n]*\}/g)].map(([json]) => `j${json}`),
  "rredis://user:p%40ss@[::1]:6379",
  "s30 N S; 20 E W",
  "uhttps://[::1]:8443/town/",
]);
