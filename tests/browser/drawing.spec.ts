import { expect, test } from "./site.ts";

test("heavyweight children are clipped and stacked, and a kept Graphics draws from any thread", async ({ visit }) => {
  await visit.run("Layers");
  await visit.shows(5, 5, "#00ff00");
  await visit.shows(110, 110, "#0000ff");
  expect(await visit.pixel(60, 60)).toBe("#ff0000");
  expect(await visit.pixel(160, 160)).toBe("#00ff00");

  // The click hides the red child and enlarges the blue one, on which the thread goes on drawing.
  await visit.click(5, 5);
  await visit.shows(30, 30, "#00ff00");
  await visit.shows(160, 160, "#0000ff");
});

test.describe("at one and a half device pixels to the CSS pixel", () => {
  test.use({ deviceScaleFactor: 1.5 });

  test("the raster is the screen's, and lines side by side leave no gaps", async ({ visit }) => {
    await visit.open('<applet code="Grid" codebase="classes" width="40" height="20"></applet>');
    await visit.ready();
    const canvas = visit.applet.locator("canvas");
    expect(await canvas.boundingBox()).toMatchObject({ width: 40, height: 20 });
    const raster = await canvas.evaluate((element: HTMLCanvasElement) => {
      const bytes = element.getContext("2d")?.getImageData(0, 0, element.width, element.height).data;
      return { width: element.width, colors: [...new Set(new Uint32Array(bytes?.buffer as ArrayBuffer))] };
    });
    expect(raster).toEqual({ width: 60, colors: [0xff00ff00] });
  });
});

test("a clip is decoded to PCM and played after a click", async ({ visit, site, page }) => {
  const header = Buffer.from(".snd\0\0\0\x18\0\0\0\x03\0\0\0\x01\0\0\x1f\x4c\0\0\0\x01", "latin1");
  site.files.set("/classes/ding.au", Buffer.concat([header, Buffer.from([0xff, 0x80, 0x00])]));
  await page.addInitScript(() => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
      const levels = [...(this.buffer?.getChannelData(0) ?? [])].map((level) => level.toFixed(2));
      console.log(`playing ${levels} at ${this.buffer?.sampleRate} Hz`);
      start.call(this);
    };
  });
  await visit.run("Chime");
  await visit.click(10, 10);
  await visit.printed("playing 0.00,0.98,-0.98 at 8012 Hz");
});
