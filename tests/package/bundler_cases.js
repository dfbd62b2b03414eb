// A bundler moves the module away from the files that it loads.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { browsers } from "../../scripts/lib/browsers.js";
import { npmTool } from "../../scripts/lib/paths.js";
import { examples } from "../web/examples.js";

/** A display needs desktop.js, and more of the library than a snapshot holds. */
const app = `${examples.importApplets}
await Rebrew.configurePool({ concurrency: 2 });
${examples.compileAndRun}
void run({ classpath: ["/"], main: "Clock", display: document.querySelector("main"), limits: { timeMs: Infinity } });
window.printed = stdout;`;

/** Runs in the page. */
async function outcomeOfPage() {
  const canvasIn = (parent) =>
    parent.querySelector("canvas") ??
    [...parent.querySelectorAll("*")].map(({ shadowRoot }) => shadowRoot && canvasIn(shadowRoot)).find(Boolean);
  for (const deadline = Date.now() + 120_000; !window.fault && Date.now() < deadline; ) {
    const pixel = canvasIn(document.querySelector("main"))?.getContext("2d").getImageData(50, 50, 1, 1).data.join();
    if (pixel === "51,102,153,255") return `${window.printed}and the applet drew`;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return window.fault;
}

const page = `<!doctype html>
<script>onerror = (message) => (fault = message); onunhandledrejection = ({ reason }) => (fault = String(reason));</script>
<script type="module" src="/app.js"></script>
<rebrew-applet code="Clock" width="50" height="50"></rebrew-applet><main style="height: 400px"></main>`;

export function bundlerCases(project) {
  const vite = `"${npmTool("vite")}"`;
  const servers = {
    "the development server": `${vite} --host 127.0.0.1 --port 0 vite-app`,
    "a build": `${vite} build vite-app; ${vite} preview --host 127.0.0.1 --port 0 vite-app`,
  };
  for (const [name, command] of Object.entries(servers)) {
    it(`runs in a Vite project with no configuration, from ${name}`, async () => {
      project.write({
        "vite-app/index.html": page,
        "vite-app/app.js": app,
        "vite-app/public/Clock.class": project.read("Clock.class"),
      });
      const outcome = await project.serving(command, (address) => browsers.chromium(address, outcomeOfPage));
      assert.equal(outcome, "42\nand the applet drew");
    });
  }

  it("names no file that the package lacks", () => {
    const dist = join(project.folder, "node_modules/rebrew/dist");
    for (const entry of ["bundler.js", "bundler-applets.js"]) {
      const named = readFileSync(join(dist, entry), "utf8").match(/(?<=new URL\(")[^"?]+(?=[^"]*", import\.meta)/g);
      assert.deepEqual(
        named.filter((path) => !existsSync(join(dist, path))),
        [],
      );
    }
  });

  it("says what to do when a bundler leaves its files behind, and that works", async () => {
    project.write({ "app.js": examples.run });
    await project.shell(`"${npmTool("esbuild")}" app.js --bundle --format=esm --outfile=bundled/app.js`);
    await assert.rejects(project.shell("node bundled/app.js"), /copy them beside the bundle/);
    assert.match(await project.shell("cp -r node_modules/rebrew/dist/* bundled; node bundled/app.js"), /^0 arguments/);
  });
}
