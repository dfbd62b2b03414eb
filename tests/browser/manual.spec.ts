// The manual's examples for a page.
import { examples } from "../web/examples.js";
import { classFile, expect, jarOf, test } from "./site.ts";

test.beforeEach(({ site }) => void site.files.set("/Clock.class", classFile("Clock")));

test("the manual's tags run, with its configuration, and can be rewound", async ({ visit, site, page }) => {
  site.files.set("/clock.jar", await jarOf("Clock.class"));
  site.files.set("/readme.html", examples.scriptTag);
  await page.goto(`${site.origin}/readme.html`);
  await visit.shows(10, 10, "#336699");

  site.files.set("/tags.html", examples.config + examples.tags);
  await page.goto(`${site.origin}/tags.html`);
  await visit.shows(10, 10, "#336699");
  await visit.shows(10, 10, "#ffffff", page.locator("rebrew-applet").last());
  await visit.ready();
  expect(await page.evaluate(`(async () => { ${examples.checkpoint} return applet.state; })()`)).toBe("running");
  expect(visit.errors).toEqual([]);
});

test("the manual's script calls an applet", async ({ visit, page }) => {
  await page.addInitScript("RebrewConfig = { callTimeoutMs: Infinity }");
  await visit.open('<body onload=""><applet code="Clock" name="game" width="50" height="50"></applet>');
  await visit.ready();
  const color = await page.evaluate(`String(eval(${JSON.stringify(examples.liveConnect)}))`);
  expect(color).toBe("java.awt.Color[r=255,g=0,b=0]");
  await visit.printed("level 3");
  await visit.printed("move 1,2");
});
