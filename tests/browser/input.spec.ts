import { expect, test } from "./site.ts";

test("an applet with a thread that never pauses still repaints and takes clicks and keys", async ({ visit, page }) => {
  await visit.run("Busy");
  await visit.shows(10, 10, "#0000ff");
  await visit.click(50, 50);
  await visit.shows(10, 10, "#00ff00");
  await page.keyboard.press("r");
  await visit.shows(10, 10, "#ff0000");
  await visit.printed("the count has risen");
});

test("the 1.0 event model", async ({ visit, page }) => {
  await visit.run("OldEvents");
  await visit.pointAt(20, 30);
  await page.mouse.down();
  await visit.pointAt(60, 70);
  await page.mouse.up();
  await page.mouse.down({ button: "right" });
  await page.mouse.up({ button: "right" });
  await page.keyboard.press("Shift+A");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Enter");
  await visit.printed("key 10");
  expect(visit.output).toEqual([
    "down 20,30",
    "drag 60,70",
    "up 60,70",
    "down 60,70 meta",
    "up 60,70 meta",
    "key 65 shift",
    "key 1006",
    "key 10",
  ]);
});

test("listeners, with double clicks, the wheel, composed text and cursors", async ({ visit, page }) => {
  await visit.run("Listeners");
  await visit.applet.locator("canvas").dblclick({ position: { x: 110, y: 60 } });
  await visit.printed("clicked 10,10 twice");
  await visit.printed("focus gained");
  await expect(visit.applet.locator("canvas")).toHaveCSS("cursor", "crosshair");
  await page.mouse.wheel(0, 200);
  await visit.printed("wheel 2");
  await page.keyboard.press("F2");
  await visit.printed("pressed 113");
  await page.keyboard.insertText("語");
  await visit.printed("typed 語");

  await page.keyboard.down("ArrowUp");
  await page.mouse.click(600, 400);
  await visit.printed("released 38");
  await visit.printed("focus lost");
});

test("an exception in a listener is logged, and the applet goes on", async ({ visit, page }) => {
  await visit.run("Listeners");
  await visit.click(110, 60);
  await page.keyboard.type("!a");
  await visit.printed("typed a");
  expect(visit.errors).toEqual([
    expect.stringMatching(/^Exception in thread "AWT-EventQueue.*ArithmeticException.*\n\tat Listeners/),
  ]);
});
