// The client's sound, rendered offline in the browser and measured.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { build } from "esbuild";
import { openPage } from "./support/browser.mjs";
import { root } from "./support/programs.mjs";

const RATE = 9000;

/** Defines `sound` in the page, with `render`, which gives the samples that a function plays. */
async function loadVoices(page) {
  const contents = `
    export * from "./ambience";
    export * from "./music";
    export * from "./traffic";
    export async function render(seconds, play) {
      const context = new OfflineAudioContext(1, seconds * ${RATE}, ${RATE});
      play(context.destination);
      return (await context.startRendering()).getChannelData(0);
    }`;
  const stdin = { contents, resolveDir: join(root, "client/web/src/sound") };
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    write: false,
    globalName: "window.sound",
  });
  await page.evaluate(outputFiles[0].text);
}

const during = (samples, fromS, toS) => samples.slice(fromS * RATE, toS * RATE);
const loudness = (samples) =>
  Math.sqrt(samples.reduce((sum, each) => sum + each ** 2, 0) / samples.length);

/** The strongest frequency that an engine may have. */
function pitchHz(samples) {
  const strength = (hertz) =>
    Math.hypot(
      ...[Math.cos, Math.sin].map((wave) =>
        samples.reduce((sum, each, i) => sum + each * wave((2 * Math.PI * hertz * i) / RATE), 0),
      ),
    );
  const tried = Array.from({ length: 200 }, (_, i) => [80 + i / 2, strength(80 + i / 2)]);
  return tried.sort((a, b) => b[1] - a[1])[0][0];
}

test("sound", async (t) => {
  const page = await openPage(t, "about:blank");
  await loadVoices(page);

  await t.test(
    "a passing car's pitch falls as Doppler says, and it is loudest abreast",
    async () => {
      const samples = await page.evaluate(() =>
        window.sound.render(8, (out) => {
          const traffic = new window.sound.Traffic(out);
          const ear = { at: [0, 0], heightM: 2, right: [1, 0] };
          for (let s = 0; s < 8; s += 0.1) {
            const car = {
              id: 1,
              kind: "car",
              at: [20 * (s - 4), 5],
              headingDeg: 0,
              speedMPerS: 20,
            };
            traffic.hear([car], ear, s);
          }
        }),
      );
      const [coming, going] = [during(samples, 1, 2), during(samples, 6, 7)];
      const ratio = pitchHz(coming) / pitchHz(going);
      assert.ok(Math.abs(ratio - (343 + 20) / (343 - 20)) < 0.02, `it fell by ${ratio}`);
      assert.ok(loudness(during(samples, 3.5, 4.5)) > 1.5 * loudness(coming));
    },
  );

  await t.test("height, forest and sea are each heard over open land", async () => {
    const levelAt = async (place) =>
      loudness(
        await page.evaluate(
          (some) =>
            window.sound.render(2, (out) =>
              new window.sound.Ambience(out).hear(
                { heightM: 20, forest: 0, water: 0, night: 0, ...some },
                0,
              ),
            ),
          place,
        ),
      );
    const open = await levelAt({});
    for (const place of [{ heightM: 2000 }, { forest: 1 }, { water: 1 }]) {
      assert.ok((await levelAt(place)) > 1.5 * open, JSON.stringify(place));
    }
  });

  await t.test("the music plays on, quietly", async () => {
    const samples = await page.evaluate(() =>
      window.sound.render(10, (out) => {
        const music = new window.sound.Music(out);
        for (let s = 0; s < 10; s++) music.play(0, s);
      }),
    );
    assert.ok(loudness(during(samples, 8, 10)) > 0.01);
    assert.ok(samples.every((each) => Math.abs(each) < 0.7));
  });
});
