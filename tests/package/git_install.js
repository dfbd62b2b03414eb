// `npm run test:git-install`: npm builds the checkout's last commit in a clone of its own, which takes minutes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/lib/paths.js";
import { examples } from "../web/examples.js";
import { Project, userEnvironment } from "./project.js";

test("installed from git, the package runs a program and draws an applet", async (context) => {
  const project = new Project();
  context.after(() => project.remove());
  const commit = execFileSync("git", ["rev-parse", "HEAD"], { cwd: root, encoding: "utf8" }).trim();
  execFileSync("npm", ["install", `git+${pathToFileURL(root)}#${commit}`], {
    cwd: project.folder,
    env: userEnvironment,
  });
  await project.addSamples();
  assert.equal(await project.module(examples.compileAndRun), "exited 42\n");
  assert.equal(await project.shell("rebrew run Main.java; rebrew applet page.html --screenshot=out.png"), "42\n");
  project.assertShowsClock("out.png");
});
