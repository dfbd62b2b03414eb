// A smoke test of all three engines, which is all that WebKit gets: Playwright cannot drive Debian's build of it.
import { browsers } from "../../scripts/lib/browsers.js";
import { jdkTool } from "../../scripts/lib/paths.js";
import { quietly } from "../../scripts/lib/process.js";
import type { AppletElement } from "../../web/page/element.ts";
import { classesFolder } from "./compile_applets.ts";
import { expect, Site, test } from "./site.ts";

/** Runs in the page. */
async function smoke(elsewhere: string) {
  const program = { classpath: ["/classes/"], main: "Hot", limits: { timeMs: Infinity } };
  const { stdout, stderr, usage } = await window.Rebrew.run(program);
  const pixels = [];
  for (const element of document.querySelectorAll<AppletElement>("rebrew-applet")) {
    await element.ready;
    pixels.push(element.shadowRoot?.querySelector("canvas")?.getContext("2d")?.getImageData(9, 9, 1, 1).data.join());
  }
  await fetch(elsewhere, { mode: "no-cors" }).catch(() => {});
  return { stdout, stderr, compiledMethods: usage.compiledMethods, pixels };
}

for (const [engine, evaluate] of Object.entries(browsers)) {
  test(`${engine} compiles Java, draws applets, and is kept to 127.0.0.1`, async ({ site }) => {
    test.setTimeout(300_000);
    const tags = ["worker", "page"].map(
      (thread) => `<applet code="Greeter" codebase="classes" width="20" height="20" thread="${thread}"></applet>`,
    );
    site.files.set("/page.html", `<script src="/rebrew/rebrew.js"></script>${tags.join("")}`);
    await new Site("127.0.0.2").serveDuring(async (elsewhere) => {
      const { compiledMethods, ...outcome } = await evaluate(`${site.origin}/page.html`, smoke, elsewhere.origin);
      expect(outcome).toEqual({
        stdout: await quietly(jdkTool("java"), ["-cp", classesFolder, "Hot"]),
        stderr: "",
        pixels: tags.map(() => "51,102,153,255"),
      });
      expect(compiledMethods).toBeGreaterThan(0);
      expect(elsewhere.requests).toEqual([]);
    });
  });
}
