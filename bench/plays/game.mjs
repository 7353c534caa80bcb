// A served town that is played in lock step: it stands still while the players take their turns, one
// after another, and then runs at full speed to an exact tick. So a game is repeatable.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import {
  atEnd,
  scratch,
  serverProgram,
  serveWith,
  start,
} from "../../tests/e2e/support/programs.mjs";
import { Player } from "./player.mjs";

const program = resolve(process.env.BOROUGH ?? serverProgram);
const POPULATION = Number(process.env.POPULATION ?? 3000);
/** Nobody reads the town afterwards, so none is saved unless a script says `save`. */
const SERVING = ["--speed", 0, "--threads", 1, "--backups", 0, "--snapshot-every", 3600];

/** Stands in for a test's context, by which the tests' support code ends what it starts. */
class Scope {
  static open = new Set();
  #cleanups = [];

  constructor() {
    Scope.open.add(this);
  }

  after(cleanup) {
    this.#cleanups.push(cleanup);
  }

  async end() {
    Scope.open.delete(this);
    for (const cleanup of this.#cleanups.splice(0)) await cleanup();
  }
}

/** Stops every server and removes every town. */
export function endGames() {
  queue.length = 0;
  return Promise.allSettled([...Scope.open].map((scope) => scope.end()));
}

let freeJobs = Number(process.env.JOBS ?? availableParallelism());
const queue = [];

async function asJob(work) {
  if (freeJobs-- <= 0) await new Promise((begin) => queue.push(begin));
  try {
    return await work();
  } finally {
    freeJobs++;
    queue.shift()?.();
  }
}

async function borough(...args) {
  const { status, stderr } = await start(program, args).ended;
  assert.equal(status, 0, stderr);
}

async function found({ seed, population, set, age }) {
  const save = join(scratch(new Scope()), "town.db");
  const rules = Object.entries(set).flatMap(([rule, value]) => ["--set", `${rule}=${value}`]);
  await borough("new", save, "--seed", seed, "--population", population, ...rules);
  if (age) await borough("run", save, "--days", age, "--threads", 1);
  return save;
}

const founded = new Map();

function foundOnce({ seed, population = POPULATION, set = {}, age = 2 }) {
  const town = { seed, population, set, age };
  const key = JSON.stringify(town);
  if (!founded.has(key)) founded.set(key, found(town));
  return founded.get(key);
}

class Game {
  #scope;
  /** Whether anyone has done or asked for anything since the last frames were sent. */
  stale = true;
  /** How often frames have been called for. */
  rounds = 0;

  constructor(scope, server, save) {
    this.#scope = scope;
    this.server = server;
    this.save = save;
  }

  /** A player under a new name, by the invite link unless another is given. */
  async join(name, link = this.server.inviteLink) {
    const player = await Player.join(this.#scope, link, name);
    player.game = this;
    this.stale = true;
    return player;
  }

  /** Runs the town on by `advance`'s days, hours and ticks, and has everyone sent it as it then stands. */
  async advance(time) {
    await this.host.must("advance", time);
    this.stale = false;
    this.host.heard(++this.rounds);
  }

  /**
   * Gives each [player, script] a turn, in order, every so many hours for so many days, or until
   * `isOver` says so. A script is called with its player and { turn, day }, both counted from 0.
   */
  async play(seats, { days, hours = 12, isOver = () => false }) {
    for (let turn = 0; turn * hours < 24 * days && !isOver(); turn++) {
      for (const [player, script] of seats) {
        await player.refresh();
        await script(player, { turn, day: Math.floor((turn * hours) / 24) });
      }
      await this.advance({ hours: Math.min(hours, Math.round(24 * days) - turn * hours) });
    }
    for (const [player] of seats) await player.refresh();
  }

  /** Ends this game, and gives its town as it stands, for others to go on from. */
  async keep() {
    await this.server.stop();
    const save = join(scratch(new Scope()), "town.db");
    copyFileSync(this.save, save);
    return { save };
  }

  /** Starts a season and plays it to its end. Gives its row, and its final table as `standings`. */
  async season(seats, { days, crisis = "none", hours }) {
    await this.host.must("start_season", { days, crisis });
    await this.host.refresh();
    const season = () => this.host.layer("season")[0];
    await this.play(seats, { days, hours, isOver: () => season().state !== "running" });
    return { ...season(), standings: this.host.layer("standing") };
  }
}

/**
 * Serves a fresh copy of a town, paused, for as long as `use(game)` takes, and gives its
 * result. The town is { seed, population, set, age }: `set` has rules by name, and `age` is the days
 * that it has run unattended. Or it is what a game has kept. Start any number at once; they wait their turn.
 */
export const withGame = (town, use) =>
  asJob(async () => {
    const scope = new Scope();
    try {
      const save = join(scratch(scope), "town.db");
      copyFileSync(town.save ?? (await foundOnce(town)), save);
      const server = await serveWith(program, scope, save, ...SERVING);
      atEnd(scope, () => server.stop("SIGKILL"));
      const game = new Game(scope, server, save);
      game.host = await game.join("Host", server.hostLink);
      await game.host.refresh();
      return await use(game);
    } finally {
      await scope.end();
    }
  });

/** Plays `use(game, seed)` in a town of each seed, and gives the results in order. */
export const eachSeed = (seeds, use, town = {}) =>
  Promise.all(seeds.map((seed) => withGame({ ...town, seed }, (game) => use(game, seed))));
