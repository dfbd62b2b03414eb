// The manual's examples for Node and the shell. A fragment gets the names that it leaves to the reader.
import assert from "node:assert/strict";
import { it } from "node:test";
import { examples } from "../web/examples.js";

const source = 'import { readFileSync } from "node:fs"; const source = readFileSync("Main.java");';
const imports = 'import { compile, createVM, debug, run } from "rebrew";';

const scripts = {
  compileAndRun: [examples.compileAndRun, "exited 42\n"],
  run: [examples.run, "0 arguments=1 3 4\n\n"],
  pool: [`${examples.pool} console.log("set");`, "set\n"],
  library: [examples.library, "fig\npear\n"],
  fork: [
    `${imports} ${examples.fork} console.log(await list.size(), await copy.counterpartOf(list).get(0));`,
    "0 only in the copy\n",
  ],
  "compile and debug": [
    `${imports} ${source} ${examples.compile} ${examples.debug} console.log(ok, diagnostics, locals.length, stack.length);`,
    "true [] 3 1\n",
  ],
  assembly: [
    `${imports} const { classes } = await compile({ "Adder.j": ${JSON.stringify(examples.assembly)} });
     const vm = await createVM({ classpath: [classes] });
     console.log(await (await vm.importClass("Adder")).add(40, 2));`,
    "42\n",
  ],
};

export function manualCases(project) {
  for (const [name, [script, output]] of Object.entries(scripts)) {
    it(`runs the manual's script: ${name}`, async () => assert.equal(await project.module(script), output));
  }

  it("runs the manual's commands", async () => {
    const [run, screenshot] = examples.commands.split("\n");
    assert.equal(await project.shell(`${run}\n${screenshot}\n${examples.screenshot}`), "42\n");
    project.assertShowsClock("out.png");
    project.assertShowsClock("clock.png");
    assert.equal(await project.shell(examples.runCommands), "arguments=2 one two\narguments=0\n42\narguments=2 1,2\n");
    assert.equal(String(project.read("out/report.txt")), "1,2\n");
  });

  it("tells its version", async () => {
    const { version } = JSON.parse(project.read("node_modules/rebrew/package.json"));
    assert.equal((await project.shell("rebrew --version")).split(",")[0], `rebrew ${version}`);
  });

  it("serves an old site with the script that was copied to the new one", async () => {
    for (const command of [examples.commands.split("\n").slice(2).join("\n"), examples.serve]) {
      await project.serving(command, async (address) => {
        const [, script] = (await (await fetch(address)).text()).match(/<script src="(.+?)"/);
        const served = await (await fetch(new URL(script, address))).arrayBuffer();
        assert.ok(project.read("public/rebrew/rebrew.js").equals(Buffer.from(served)));
      });
    }
  });
}
