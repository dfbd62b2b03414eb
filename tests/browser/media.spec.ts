import { expect, test } from "./site.ts";

test("a line is heard only after a gesture, and plug-ins are fetched only when used", async ({ page, site, visit }) => {
  const photo = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.fillStyle = "#808080";
    context.fillRect(0, 0, 16, 16);
    return canvas.toDataURL("image/jpeg", 1).split(",")[1];
  });
  site.files.set("/classes/photo.jpg", Buffer.from(photo, "base64"));
  await page.addInitScript(() => {
    // Chromium counts a test's own scripts as gestures.
    let hasBeenActive = false;
    addEventListener("pointerdown", () => (hasBeenActive = true), true);
    Object.defineProperty(UserActivation.prototype, "hasBeenActive", { get: () => hasBeenActive });
    const { start } = AudioBufferSourceNode.prototype;
    let end = 0;
    AudioBufferSourceNode.prototype.start = function (when = 0) {
      const levels = this.buffer?.getChannelData(0) ?? [];
      const frame = Math.round(when * this.context.sampleRate);
      console.log(`level ${levels[0].toFixed(1)} ${frame === end ? "without a seam" : "after a gap"}`);
      end = frame + levels.length;
      start.call(this, when);
    };
  });
  const plugins = () => site.requests.flatMap((path) => /\/(jpeg|shaping|color|warp)-/.exec(path)?.[1] ?? []).sort();

  await visit.run("Drone");
  await visit.printed("streaming");
  expect(visit.output).toEqual(["streaming"]);
  expect(plugins()).toEqual([]);

  await visit.click(100, 100);
  await visit.printed("level 0.5 without a seam");
  await visit.shows(8, 8, "#808080");
  expect(plugins()).toEqual(["jpeg", "shaping"]);
});
