import { downloadOf, expect, test } from "./site.ts";

test("buttons, check boxes, lists, choices and scroll bars take the mouse", async ({ visit, page }) => {
  await visit.run("Widgets");
  await visit.click(20, 10);
  await visit.printed("action Go");
  await visit.click(110, 10);
  await visit.printed("checked true");
  await visit.click(20, 70);
  await visit.printed("list [one]");
  await visit.click(210, 10);
  await visit.click(10, 25, page.locator("rebrew-window"));
  await visit.printed("choice green");
  await expect(page.locator("rebrew-window")).toHaveCount(0);
  await visit.click(292, 190);
  await visit.printed("scrolled to 11");
});

test("text is typed, edited, copied and pasted, and Tab leads through and out", async ({ visit, page }) => {
  await visit.open('<applet code="Widgets" codebase="classes" width="300" height="200"></applet><input>');
  await visit.ready();
  await visit.click(50, 40);
  await page.keyboard.type("helo world");
  for (const key of ["Home", "ArrowRight", "ArrowRight", "l", "End", "Control+Shift+ArrowLeft", "Backspace", "Enter"]) {
    await page.keyboard.press(key);
  }
  await visit.printed("entered [hello ]");

  await page.locator("input").fill("pasted");
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Control+c");
  await visit.click(250, 40);
  await page.keyboard.press("Control+v");
  await page.keyboard.press("Enter");
  await visit.printed("entered [hello pasted]");

  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");
  await visit.printed("list [two]");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await expect(page.locator("input")).toBeFocused();
});

test("a frame floats, is marked, moves and closes, and its menu opens a modal dialog", async ({ visit, page }) => {
  await visit.run("Windows");
  const windows = page.locator("rebrew-window");
  const frame = page.getByRole("dialog", { name: "<i>Editor</i>" });
  await expect(frame).toContainText("Java applet<i>Editor</i>");
  await visit.shows(100, 100, "#ffff00", frame);

  await page.mouse.move(500, 110);
  await page.mouse.down();
  await page.mouse.move(530, 150);
  await page.mouse.up();
  await visit.printed("moved to 380,140");

  await frame.getByRole("button", { name: "Maximize" }).click();
  await visit.shows(1200, 700, "#ffff00", frame);
  await frame.getByRole("button", { name: "Maximize" }).click();
  await expect(frame).toHaveCSS("left", "380px");
  await page.mouse.move(380, 200);
  await page.mouse.down();
  await page.mouse.move(330, 200);
  await page.mouse.up();
  await visit.printed("moved to 330,140");

  await visit.click(15, 35, frame);
  await visit.click(30, 10, windows.nth(1));
  const dialog = page.getByRole("dialog", { name: "Question" });
  await expect(dialog).toBeVisible();
  await visit.click(10, 10);
  await dialog.getByRole("button", { name: "Close" }).click();
  await visit.printed("answered");
  expect(visit.output).not.toContain("applet pressed");

  await frame.getByRole("button", { name: "Close" }).click();
  await expect(windows).toHaveCount(0);
  await visit.click(10, 10);
  await visit.printed("applet pressed");
});

test("Swing paints, and takes clicks, text and pop-ups", async ({ visit, page }) => {
  await visit.run("SwingForm");
  await visit.click(50, 15);
  await page.keyboard.type("Duke");
  // AWT holds keys back while the focus moves, and a click can overtake them.
  await visit.printed("name [Duke]");
  await visit.click(50, 45);
  await visit.printed("hello Duke");
  await visit.shows(290, 190, "#ffc800");
  await visit.click(50, 75);
  await page.keyboard.press("ArrowDown");
  await visit.printed("chose tea");
});

test("a file dialog opens the visitor's file, and saving downloads one", async ({ visit, page }) => {
  await visit.run("Shouter");
  const chooser = page.waitForEvent("filechooser");
  await visit.click(10, 10);
  await page.getByRole("button", { name: "Cancel" }).click();
  await visit.printed("cancelled");
  await chooser;

  await visit.click(10, 10);
  await page
    .getByLabel("File", { exact: true })
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from(" quiet") });
  const save = page.getByRole("dialog", { name: "Write" }).getByRole("button", { name: "Save" });
  expect(await downloadOf(page, () => save.click())).toEqual({ name: "loud.txt", bytes: Buffer.from("A.TXT QUIET") });
  await visit.printed("AccessControlException");
});

for (const way of ["copy", "rename"]) {
  test(`a file that is saved by a ${way} is downloaded`, async ({ visit, page }) => {
    await visit.run("Shouter", { way });
    await visit.click(10, 10);
    const buffer = Buffer.from("kept");
    await page.getByLabel("File", { exact: true }).setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer });
    const save = page.getByRole("dialog", { name: "Write" }).getByRole("button", { name: "Save" });
    expect(await downloadOf(page, () => save.click())).toEqual({ name: "loud.txt", bytes: buffer });
  });
}

test("Swing takes the wheel where it scrolls, drags and drops, and copies to the page", async ({ visit, page }) => {
  await visit.open('<applet code="Shelves" codebase="classes" width="300" height="200"></applet><input>');
  await visit.ready();
  await visit.pointAt(50, 10);
  await page.mouse.wheel(0, 100);
  await visit.printed("at 60");

  await page.mouse.down();
  for (const x of [60, 70, 80]) await visit.pointAt(x, 10);
  await expect(visit.applet.locator("canvas")).toHaveCSS("cursor", "no-drop");
  await visit.pointAt(200, 100);
  await page.mouse.up();
  await visit.printed("field [d]");

  await expect(async () => {
    await visit.click(250, 100);
    for (const key of ["Control+a", "Control+c"]) await page.keyboard.press(key);
    await page.locator("input").fill("");
    await page.keyboard.press("Control+v");
    await expect(page.locator("input")).toHaveValue("d", { timeout: 200 });
  }).toPass();
});
