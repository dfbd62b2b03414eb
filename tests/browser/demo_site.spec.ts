import { expect, test } from "./site.ts";

test("every applet of the demo site runs", async ({ visit, site, page }) => {
  await page.goto(`${site.origin}/demo/index.html`);
  await expect(page.locator('rebrew-applet[state="running"]')).toHaveCount(3);
  expect(visit.errors).toEqual([]);
});
