import assert from "node:assert/strict";
import { test } from "node:test";
import { decodePage, readMarkup } from "../../web/headless/markup.ts";
import { Resampler } from "../../web/page/sound_stream.ts";

const appletsIn = (html: string) =>
  readMarkup(html).applets.map(({ attributes, parameters }) => [...attributes.sort(), ...parameters].join(" "));

test("applets are found as a browser would find them", () => {
  assert.deepEqual(appletsIn("<!-- <applet code=Old> --><script>'<applet code=S>'</script><APPLET\nCODE='A>'>"), [
    "code,A>",
  ]);
  assert.deepEqual(appletsIn("<applet code=A><param name=a value=1><applet code=B><param name=b value=&#x32;>"), [
    "code,A a,1",
    "code,B b,2",
  ]);
  const nested = `<object classid="clsid:8AD9C840-0" codebase=installer width=9><param name=code value=A>
    <!--[if !IE]>--><embed type=application/x-java-applet height=8><!--<![endif]--></object><param name=late value=1>`;
  assert.deepEqual(appletsIn(nested), [
    "classid,clsid:8AD9C840-0 height,8 type,application/x-java-applet width,9 code,A",
  ]);
  assert.deepEqual(appletsIn("<object data=a.swf><embed src=a.swf></object>"), []);
});

test("a parameter's entities and line ends are read as a browser reads them", () => {
  const value = "&#150; &euro; &hellip; &copy 1997\r\na.html?b&copy=1&amp;c";
  assert.deepEqual(appletsIn(`<applet code=A><param name=a value="${value}">`), [
    "code,A a,– € … © 1997\na.html?b&copy=1&c",
  ]);
});

test("a page's encoding is the one that it names, or else what its bytes allow", () => {
  assert.equal(decodePage(Buffer.from("é", "latin1")), "é");
  assert.equal(decodePage(Buffer.from("\x80 \x93a\x94", "latin1")), "€ “a”");
  assert.equal(decodePage(Buffer.from("é")), "é");
  assert.equal(decodePage(Buffer.from("\ufeffé", "utf16le")), "é");
  assert.match(decodePage(Buffer.from("<meta charset=koi8-r>\xd6", "latin1")), /ж$/);
});

test("no cut or shuffled markup makes the reader throw or hang", () => {
  const parts = [
    "<applet",
    "</applet>",
    "<object ",
    "<param name",
    "=",
    '"',
    "'",
    ">",
    "<!--",
    "-->",
    "&#",
    "9",
    " ",
    "/",
  ];
  let seed = 1;
  for (let round = 0; round < 500; round++) {
    const html = Array.from({ length: 30 }, () => {
      seed = (seed * 48271) % 0x7fffffff;
      return parts[seed % parts.length];
    }).join("");
    assert.ok(readMarkup(html).applets.length <= html.split("<").length);
  }
});

test("a stream is resampled alike however it is cut into pieces", () => {
  const samples = Float32Array.from({ length: 2000 }, (_, index) => Math.sin(index / 7));
  for (const step of [8012 / 48000, 1, 96000 / 44100]) {
    const [, whole] = new Resampler().convert(samples, 2, step);
    const resampler = new Resampler();
    const cuts = [0, 2, 4, 90, 1200, 2000];
    const pieces = cuts
      .slice(1)
      .flatMap((end, at) => [...resampler.convert(samples.subarray(cuts[at], end), 2, step)[1]]);
    assert.equal(pieces.length, whole.length);
    assert.ok(pieces.every((level, index) => Math.abs(level - whole[index]) < 1e-5));
  }
});
