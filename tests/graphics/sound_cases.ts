import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { showApplet } from "../../web/headless/headless_page.ts";
import { openSite } from "../../web/headless/site.ts";
import { pageWith } from "./support.ts";

/** What the page would be given to play. */
async function listen(way: string) {
  const heard = { levels: [] as number[], rate: 0, channels: 0, pieces: 0, messages: new Set(), lines: [] as string[] };
  await showApplet(await openSite(pageWith("Band", { way })), {
    base: pathToFileURL("dist/").href,
    afterMillis: 1000,
    date: new Date(),
    pixelRatio: 1,
    net: [],
    timeMs: 300_000,
    log: (_isError, text) => heard.lines.push(text),
    overhear([name, , rate, channels], words) {
      heard.messages.add(name);
      if (words && (name === "clip" || name === "stream")) {
        for (const level of new Float32Array(words.buffer)) heard.levels.push(level);
        Object.assign(heard, { rate, channels, pieces: heard.pieces + 1 });
      }
    },
  });
  return heard;
}

function assertHalfLevel(levels: number[]): void {
  assert.equal(levels.length, 4000);
  assert.ok(
    levels.every((level) => Math.abs(level - 0.5) < 0.02),
    `${levels[0]}`,
  );
}

test("an AudioClip of mu-law reaches the page whole, at its own rate", async () => {
  const { levels, rate, messages } = await listen("level.au");
  assertHalfLevel(levels);
  assert.equal(rate, 8012);
  assert.ok(messages.has("play"));
});

test("a SourceDataLine takes as long as its sound, and gathers small writes", async () => {
  const { levels, lines, pieces, messages } = await listen("line");
  assertHalfLevel(levels);
  assert.deepEqual(lines, ["4000 in 5"]);
  assert.ok(pieces < 100 && !messages.has("silence"));
});

test("a Clip has its gain and its events", async () => {
  const { levels, lines } = await listen("clip");
  assertHalfLevel(levels);
  assert.deepEqual(lines, ["Open", "Start", "Stop"]);
});

test("sun.audio plays bare mu-law", async () => {
  const { levels, rate, lines } = await listen("sun.audio");
  assert.deepEqual(lines, []);
  assertHalfLevel(levels);
  assert.equal(rate, 8000);
});

test("a MIDI file's A is heard at 440 Hz", async () => {
  const { levels, rate, channels, lines } = await listen("a440.mid");
  assert.deepEqual(lines, []);
  const left = levels.filter((_, index) => index % channels === 0);
  const strengthAt = (hertz: number) => {
    const part = (wave: (angle: number) => number) =>
      left.reduce((sum, level, index) => sum + level * wave((2 * Math.PI * hertz * index) / rate), 0);
    return Math.hypot(part(Math.sin), part(Math.cos));
  };
  assert.ok(left.some((level) => level > 0.03));
  assert.ok(strengthAt(440) > 10 * Math.max(strengthAt(415), strengthAt(466)));
});
