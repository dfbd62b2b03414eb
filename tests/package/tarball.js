// The package as `npm pack` makes it, installed as the README says, and used as the manual shows.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe } from "node:test";
import { root } from "../../scripts/lib/paths.js";
import { examples } from "../web/examples.js";
import { bundlerCases } from "./bundler_cases.js";
import { manualCases } from "./manual_cases.js";
import { Project, userEnvironment } from "./project.js";
import { typeCases } from "./type_cases.js";

describe("the installed package", () => {
  const project = new Project();
  before(async () => {
    const destination = join(project.parent, "rebrew");
    mkdirSync(destination);
    const options = ["--ignore-scripts", "--loglevel=error", `--pack-destination=${destination}`];
    execFileSync("npm", ["pack", ...options], { cwd: root, env: userEnvironment });
    await project.addSamples();
    await project.shell(examples.install);
  });
  after(() => project.remove());

  manualCases(project);
  typeCases(project);
  bundlerCases(project);
});
