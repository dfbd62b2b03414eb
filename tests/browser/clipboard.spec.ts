import { expect, test } from "./site.ts";

test("an applet cannot read the clipboard, and sets it only when the visitor acts", async ({
  visit,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await visit.open("");
  await page.evaluate(() => navigator.clipboard.writeText("the visitor's"));
  await visit.run("Copier");
  await visit.printed("found null");
  expect(await clipboard()).toBe("the visitor's");
  // A copy counts only just after the click, which a busy machine can miss.
  await expect.poll(() => visit.click(10, 10).then(clipboard)).toBe("clicked");
});
