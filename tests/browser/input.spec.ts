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
  // A busy machine must not part the two clicks.
  await page.addInitScript('Object.defineProperty(Event.prototype, "timeStamp", { value: 0 })');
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

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, isMobile: true });
  test.skip(({ browserName }) => browserName === "firefox", "Playwright has no touch drags or input method in Firefox");

  test("a finger drags, a second one right-clicks, and a button raises the keyboard", async ({ visit, page }) => {
    await visit.open(`<meta name="viewport" content="width=device-width"><body style="margin: 0">
      <applet code="OldEvents" codebase="classes" width="300" height="200"></applet>`);
    await visit.ready();
    const browser = await page.context().newCDPSession(page);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...points: number[][]) =>
      browser.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([id, x, y]) => ({ id, x, y })) });
    await touch("touchStart", [0, 20, 30]);
    await touch("touchMove", [0, 60, 90]);
    await touch("touchEnd");
    await touch("touchStart", [0, 100, 100]);
    await touch("touchStart", [0, 100, 100], [1, 150, 100]);
    await touch("touchEnd", [1, 150, 100]);
    await touch("touchEnd");
    await visit.printed("up 100,100 meta");
    expect(visit.output.slice(0, 3)).toEqual(["down 20,30", "drag 60,90", "up 60,90"]);

    await page.getByRole("button", { name: "Keyboard" }).tap();
    await expect(page.getByRole("textbox")).toHaveAttribute("inputmode", "text");
    await browser.send("Input.imeSetComposition", { text: "ご", selectionStart: 1, selectionEnd: 1 });
    await expect(page.getByRole("textbox")).toHaveCSS("opacity", "1");
    await page.keyboard.insertText("語");
    await visit.printed(`key ${"語".charCodeAt(0)}`);
    expect(visit.output.filter((line) => line.startsWith("key"))).toHaveLength(1);
  });
});
