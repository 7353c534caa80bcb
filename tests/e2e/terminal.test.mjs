// The full-screen terminal client, played by its keys in tmux.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { describe, test } from "node:test";
import { atEnd, boroughJson, found, serve, sql, sqlValue } from "./support/programs.mjs";
import { joinTerminal, startTerminal } from "./support/tmux.mjs";

const BRAILLE = /[\u2801-\u28ff]/;
/** A place far from any generated town. */
const WILDERNESS = "-6000,6000";

async function pausedTown(t) {
  const save = await found(t, "--set", "district.count=1", "--set", "caretaker.enabled=no");
  return { save, server: await serve(t, save, "--speed", 0) };
}

async function saveFrom(terminal) {
  terminal.enter(":", "save");
  await terminal.sees(/Done\./); // An earlier command's "Done:" may still be showing.
}

/** The place of a building where somebody lives. */
function aHome(save) {
  const [home] = sql(
    save,
    `SELECT id, round(x_m) AS x, round(y_m) AS y FROM building
     WHERE kind = 'house' AND id IN (SELECT home FROM person)`,
  );
  return { id: home.id, place: `${home.x},${home.y}` };
}

/** The link of a server that takes a WebSocket, and answers its hello by closing it. */
async function closingServer(t, code, reason) {
  const server = createServer().on("upgrade", (request, socket) => {
    const key = `${request.headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    socket.on("error", () => socket.destroy());
    socket.write(
      "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" +
        `Sec-WebSocket-Accept: ${createHash("sha1").update(key).digest("base64")}\r\n` +
        "Sec-WebSocket-Protocol: borough\r\n\r\n",
    );
    const close = Buffer.from([
      0x88,
      reason.length + 2,
      code >> 8,
      code & 255,
      ...Buffer.from(reason),
    ]);
    socket.once("data", () => socket.end(close));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  atEnd(t, () => server.close());
  return `http://127.0.0.1:${server.address().port}/#token=any`;
}

describe("the full screen", { concurrency: 2 }, () => {
  test("vehicles move, and one leads to its driver", async (t) => {
    const save = await found(t, "--population", 2000, "--set", "travel.car_overhead_s=0");
    await boroughJson("run", save, "--ticks", 600);
    const server = await serve(t, save, "--speed", 0);
    const host = await joinTerminal(t, server.hostLink, "Ann", { columns: 160, rows: 50 });
    await host.sees(/Day 0 07:00 {2}paused {2}2000 people {2}\d+ vehicles? {2}1 player/);

    host.enter(":", "set_speed ticks_per_s=10");
    await host.sees(/speed 5×/);
    host.press("]");
    await host.sees(/speed 10×[^]*[▲►▼◄]/);
    const places = new Set();
    await host.sees((screen) => places.add(screen.search(/[▲►▼◄]/)).size > 4);

    const names = sql(save, "SELECT name FROM person").map((person) => person.name);
    await host.sees((screen) => {
      host.press("v", "Enter");
      return names.some((name) => screen.includes(`│ ${name}`));
    });
    host.press("Space");
    await host.sees(/paused/);
  });

  test("a building's card leads to a resident and back", async (t) => {
    const { save, server } = await pausedTown(t);
    const home = aHome(save);
    const residents = sql(save, `SELECT name FROM person WHERE home = ${home.id}`);
    const ann = await joinTerminal(t, server.inviteLink, "Ann");
    await ann.goTo(home.place);
    await ann.sees(/house, \d floor/);

    ann.press("Enter");
    await ann.sees(/│ building/i);
    let name;
    for (let selected = ""; !name;) {
      ann.press("Tab");
      const before = selected;
      selected = await ann.sees((screen) => {
        const now = screen.match(/» .*/)?.[0];
        return now !== before && now;
      });
      name = residents.find((resident) => selected.includes(resident.name))?.name;
    }
    ann.press("Enter");
    await ann.sees(new RegExp(`│ ${name}.*\n.*│ person`, "i"));
    let page = ann.screen();
    do {
      const before = page;
      ann.press("PageDown");
      page = await ann.sees((screen) => screen !== before && screen);
    } while (!/[━╸]·/.test(page));

    ann.press("BSpace");
    await ann.sees(/│ building/i);
    ann.press("Escape");
    await ann.sees((screen) => !screen.includes("│"));
  });

  test("a road built by keys shows in a second terminal and in the save", async (t) => {
    const { save, server } = await pausedTown(t);
    const ann = await joinTerminal(t, server.inviteLink, "Ann");
    const bob = await joinTerminal(t, server.inviteLink, "Bob");
    await ann.goTo(WILDERNESS);
    await bob.goTo(WILDERNESS);
    assert.doesNotMatch(bob.screen(), BRAILLE);

    ann.press("r", "Space", "J");
    await ann.sees(/Road: street {2}✓ 60 m/);
    ann.press("Escape");
    await ann.sees((screen) => !screen.includes("Road:") && !BRAILLE.test(screen));

    ann.press("K", "r", "Tab", "o", "Space", "L", "L");
    await ann.sees(/Road: tertiary, one-way {2}✓ 120 m/);
    ann.press("Enter");
    await ann.sees(/Done: 120 m/);
    await bob.sees(/[\u2801-\u28ff]{15}[^]*tertiary, one-way/);

    await saveFrom(bob);
    const built = `SELECT kind, oneway, length_m FROM link
                   WHERE from_node IN (SELECT id FROM node WHERE y_m > 5000)`;
    assert.deepEqual(sql(save, built), [{ kind: "tertiary", oneway: 1, length_m: 120 }]);

    bob.press("x");
    await bob.sees(/Demolish {2}✓ 120 m/);
    bob.press("Enter");
    await ann.sees((screen) => !BRAILLE.test(screen));
  });

  test("keys choose a style, change a junction from its card and open a bus line", async (t) => {
    const { server } = await pausedTown(t);
    const ann = await joinTerminal(t, server.inviteLink, "Ann", { columns: 120, rows: 40 });
    await ann.goTo(WILDERNESS);
    ann.press("r", "s");
    await ann.sees(/Road: street, style \w+/);
    ann.press("Escape");
    await ann.sees((screen) => !screen.includes("Road:"));

    for (const points of ["-6200,6000;-5800,6000", "-6000,5800;-6000,6200"])
      ann.enter(":", `build_road points=${points}`);
    await ann.sees(/junction, priority/);
    ann.press("Enter");
    await ann.sees(/Control +: priority/);
    ann.press("Tab", "Enter");
    await ann.sees(/^:set_junction node=\d+ control=priority$/m);
    ann.press(...Array.from("priority", () => "BSpace"));
    ann.enter("", "signals");
    ann.press("+", "+");
    await ann.sees((screen) => /Plan +: \d+/.test(screen) && /○/.test(screen) && /×/.test(screen));

    ann.press("B", "-", "-", "H", "Space", "L", "L");
    await ann.sees(/Bus line, every 5 min: 1 stop marked {2}✓/);
    ann.press("Enter");
    await ann.sees(/ stop, /);
  });

  test("a building is refused far from roads, and placed beside one", async (t) => {
    const { save, server } = await pausedTown(t);
    const ann = await joinTerminal(t, server.inviteLink, "Ann");
    await ann.goTo(WILDERNESS);
    ann.press("b", "Tab", "Tab");
    await ann.sees(/Building: shop {2}✗ there is no road/);

    ann.enter(":", 'build_road points="-6050,6030; -5950,6030" name=Mill Lane');
    await ann.sees(/Building: shop {2}✓/);
    ann.press("Enter");
    await ann.sees(/shop, \d floor/);
    await saveFrom(ann);
    const street = `SELECT link.name FROM building JOIN link ON link.id = building.link
                    WHERE building.y_m > 5000`;
    assert.equal(sqlValue(save, street), "Mill Lane");
  });

  test("the command line completes and explains, and ? lists the keys", async (t) => {
    const { server } = await pausedTown(t);
    const ann = await joinTerminal(t, server.inviteLink, "Ann");
    await ann.goTo("-12,34");
    ann.press(":", "b", "u", "Tab");
    await ann.sees(/Tab: build_road [^]*build_building[^]*^:build_$/m);
    ann.press("b", "u", "i", "Tab", "a", "Tab", "Tab", "Space", "k", "Tab", "s", "c", "Tab");
    await ann.sees(/Put up a building[^]*^:build_building at=-12,34 kind=school$/m);
    ann.press("C-u");
    ann.enter("", "pause");
    await ann.sees(/Refused: only the host/);

    ann.press("?");
    await ann.sees(/Move the cursor[^]*Quit/);
    ann.press(...Array(20).fill("PageDown"));
    await ann.sees(/a barrier[^]*a station/);
    ann.press("PageUp");
    await ann.sees(/motorway/);
  });

  test("chat stays text, in any locale and without colour", async (t) => {
    const { server } = await pausedTown(t);
    const env = { LC_ALL: "xx_XX.ISO-8859-1", NO_COLOR: "1" };
    const bob = await joinTerminal(t, server.inviteLink, "Bob", { env });
    const ann = await joinTerminal(t, server.inviteLink, "安娜");
    ann.enter("t", 'Grüße, "世界" a=b');
    await bob.sees(/<安娜> Grüße, "世界" a=b/);

    const eve = await joinTerminal(t, server.inviteLink, "<b>שלום</b> 🙂");
    eve.press("t");
    eve.paste("<img src=x>\nمرحبا ❤️ 👩‍🔬 %s");
    eve.press("Enter");
    await bob.sees(/<<b>שלום<\/b> 🙂> <img src=x> مرحبا ❤ 👩🔬 %s/);
    bob.press("P");
    await bob.sees(/› <b>שלום<\/b> 🙂/);
    await bob.escape();

    const hostile = "text=\x1b[2J\x1b]2;owned\x07\x1b[31mred";
    const mallory = startTerminal(t, [server.inviteLink, "--name", "M", "send", "chat", hostile]);
    assert.equal((await mallory.ended()).status, 0);
    await bob.sees(/Day 0[^]*<M> \uFFFD\[2J\uFFFD\]2;owned\uFFFD\uFFFD\[31mred/);
    assert.notEqual(bob.query("#{pane_title}"), "owned");
    assert.ok(ann.styledScreen().includes("\x1b[38;5;"));
    assert.ok(!["[38;5;", "\x1b[31m"].some((code) => bob.styledScreen().includes(code)));
  });

  test("the screen follows the terminal's size, and keeps the credit in sight", async (t) => {
    const save = await found(t);
    sql(save, "UPDATE world SET credit = '© The mappers'");
    const server = await serve(t, save, "--speed", 0);
    const ann = await joinTerminal(t, server.inviteLink, "Ann");
    const creditAt = (row, columns) => (screen) => {
      const line = screen.split("\n")[row] ?? "";
      return line.endsWith("© The mappers") && line.length === columns - 1;
    };
    await ann.sees(creditAt(22, 80));
    ann.resize(20, 5);
    await ann.sees(/Too small/);
    ann.resize(140, 40);
    await ann.sees(creditAt(38, 140));
    ann.press("?");
    await ann.sees((screen) => screen.includes("This help") && creditAt(38, 140)(screen));
  });

  test("it reconnects to a restarted server, with its view and card", async (t) => {
    const { save, server } = await pausedTown(t);
    const ann = await joinTerminal(t, server.inviteLink, "Ann");
    await ann.goTo(aHome(save).place);
    await ann.sees(/house, \d floor/);
    ann.press("Enter");
    await ann.sees(/│ building/i);

    await server.stop();
    await ann.sees(/Reconnecting/);
    await serve(t, save, "--port", server.port, "--speed", 2);
    await ann.sees(/speed 1×[^]*│ building[^]*Connected again[^]*house, \d floor/i);
    assert.doesNotMatch(ann.screen(), /Reconnecting/);
  });

  test("a wrong link, a full server and another version each get one plain line", async (t) => {
    const { server } = await pausedTown(t);
    const refusals = [
      [server.inviteLink.replace(/=.*/, "=wrong"), /Ask the host for a new link/],
      [await closingServer(t, 4003, "The server is full."), /The server is full/],
      [await closingServer(t, 4002, "It speaks another version."), /another version/],
    ];
    for (const [link, words] of refusals) {
      const { status, stderr, modesRestored } = await startTerminal(t, [link]).ended();
      assert.deepEqual([status, modesRestored], [1, true]);
      assert.match(stderr, /^borough-client: .*\n$/);
      assert.match(stderr, words);
    }
  });

  test("a terminal that cannot be drawn on is refused", async (t) => {
    const { server } = await pausedTown(t);
    for (const TERM of ["dumb", "no-such-terminal"]) {
      const { status, stderr } = await startTerminal(t, [server.inviteLink], {
        env: { TERM },
      }).ended();
      assert.equal(status, 1);
      assert.match(stderr, /cannot draw on a terminal of type/);
    }
  });

  test("the terminal is given back on q, Ctrl+C and SIGTERM", async (t) => {
    const { server } = await pausedTown(t);
    const ways = [
      (terminal) => terminal.press("q"),
      (terminal) => terminal.press("C-c"),
      (terminal) => process.kill(terminal.pid(), "SIGTERM"),
    ];
    const modes = "#{alternate_on} #{cursor_flag} #{keypad_cursor_flag} #{mouse_any_flag}";
    for (const [index, leave] of ways.entries()) {
      const terminal = await joinTerminal(t, server.inviteLink, `Ann ${index}`);
      assert.equal(terminal.query(modes), "1 0 1 1");
      leave(terminal);
      assert.deepEqual(await terminal.ended(), { status: 0, stderr: "", modesRestored: true });
      assert.equal(terminal.query(modes), "0 1 0 0");
    }
  });
});
