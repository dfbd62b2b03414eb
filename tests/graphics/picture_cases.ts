import assert from "node:assert/strict";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pages, pageWith, screenshot, writePage } from "./support.ts";

const [red, green, blue, yellow, white] = [0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0xffffff];

test("an animation is at the same frame after the same virtual time, to the last pixel", () => {
  const page = pageWith("Metronome", { greeting: "caf&eacute; &amp; co" });
  const options = ["--after=1250", "--date=1997-03-01T10:08:00Z"];
  const { stdout, picture } = screenshot(page, ...options);
  assert.equal(stdout, "café & co 1997-03-01T10:08\n");
  assert.deepEqual([picture.width, picture.height, picture.at(119, 5), picture.at(120, 5)], [200, 20, red, blue]);
  assert.deepEqual(screenshot(page, ...options).picture.file, picture.file);
});

test("ten virtual minutes are not waited for, and --scale multiplies the pixels", () => {
  const { picture } = screenshot(pageWith("Gallery", { images: "green.gif" }), "--after=600000", "--scale=2");
  assert.deepEqual([picture.width, picture.height, picture.at(31, 31)], [400, 40, green]);
});

test("GIF, JPEG, PNG and BMP show, and a GIF's frames keep their times", () => {
  const page = pageWith("Gallery", { images: "green.gif,green.jpg,GREEN.png,green.bmp,blink.gif" });
  const { picture, stdout, stderr } = screenshot(page, "--after=1500");
  assert.equal(stdout + stderr, "");
  const colors = [0, 1, 2, 3, 4].map((index) => picture.at(20 * index + 8, 8));
  assert.deepEqual(colors, [green, 0x00ff01, green, green, blue]);
  assert.equal(screenshot(page, "--after=2500").picture.at(88, 8), yellow);
});

test("an image that is too large, damaged or outside the site fails alone", () => {
  const gif = readFileSync(join(pages, "green.gif"));
  writeFileSync(join(pages, "vast.gif"), Buffer.from(gif).fill(0x7f, 6, 10));
  writeFileSync(join(pages, "cut.jpg"), readFileSync(join(pages, "green.jpg")).subarray(0, 100));
  symlinkSync(resolve("package.json"), join(pages, "link.gif"));
  const { picture, stdout, stderr } = screenshot(
    pageWith("Gallery", { images: "vast.gif,cut.jpg,link.gif,green.jpg" }),
  );
  assert.equal(stdout, "no vast.gif\nno cut.jpg\nno link.gif\n");
  assert.match(stderr, /at most 67108864 pixels, but this one is 32639 by 32639/);
  assert.equal(picture.at(68, 8), 0x00ff01);
});

test("other scripts have glyphs, and Arabic and Devanagari are shaped", () => {
  const lines = [
    "Ωμέγα",
    "Жук",
    "ひらカタ漢字",
    "简体",
    "繁體",
    "한글",
    "שלום",
    "ไทย",
    "ب",
    "ببب",
    "ि",
    "क",
    "कि",
    "\u0378",
  ];
  const parameters = { lines: lines.join(), font: "TimesRoman-PLAIN-16" };
  const { picture, stdout } = screenshot(pageWith("Scripts", parameters, `width=100 height=${30 * lines.length}`));
  const glyphs: number[][] = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const of = (line: string) => glyphs[lines.indexOf(line)];
  for (const [index, line] of lines.entries()) {
    assert.equal(glyphs[index].includes(0), line === "\u0378", line);
    const colors = Array.from({ length: 100 * 30 }, (_, at) => picture.at(at % 100, 30 * index + Math.floor(at / 100)));
    assert.ok(colors.filter((color) => color !== white).length > 10 || line === "\u0378", line);
  }
  // The letter alone, and its final, medial and initial forms.
  assert.ok(new Set([...of("ب"), ...of("ببب")]).size >= 4);
  // The vowel comes after its consonant in the text, and before it on the line.
  assert.equal(of("कि").at(-1), of("क")[0]);
});

test("a failure is named, and no picture is written", () => {
  const failures = {
    "<frameset><frame src=a.html>": /has no applet's tag\. Try one of its frames: a\.html/,
    "<applet code=Absent width=9 height=9>": /Absent/,
    "<applet code=A codebase=/>": /--root=DIR/,
  };
  for (const [html, message] of Object.entries(failures)) {
    const result = screenshot(writePage(html));
    assert.equal(result.status, 1);
    assert.match(result.stderr, message);
    assert.throws(() => result.picture);
  }
  assert.equal(screenshot(writePage(""), "--after=soon").status, 2);
});
