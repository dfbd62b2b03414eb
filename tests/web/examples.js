// The manual's examples, by name. tests/package runs those for Node and the shell, and tests/browser the rest.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/lib/paths.js";

/**
 * Their time limits are lifted, so that a busy machine fails no test.
 * @param {string} page
 */
export const blocksOf = (page) =>
  [...readFileSync(page, "utf8").matchAll(/^```(\w*)\n(.*?)^```/gms)].map(([, language, text]) => ({
    language,
    text: text.replace(/timeMs: \d+/, "timeMs: Infinity"),
  }));

/**
 * @param {string} page
 * @param {string} phrase is in that one block
 */
function block(page, phrase) {
  const found = blocksOf(join(root, page)).filter(({ text }) => text.includes(phrase));
  if (found.length !== 1) throw new Error(`${page} has ${found.length} examples with "${phrase}"`);
  return found[0].text;
}

export const examples = {
  install: block("README.md", "npm install"),
  scriptTag: block("README.md", "<applet"),
  compileAndRun: block("README.md", "await compile"),
  commands: block("README.md", "rebrew run"),
  tags: block("docs/embedding.md", "<rebrew-applet"),
  importApplets: block("docs/embedding.md", "rebrew/applets"),
  liveConnect: block("docs/embedding.md", "setLevel"),
  serve: block("docs/embedding.md", "rebrew serve"),
  run: block("docs/module.md", "await run"),
  pool: block("docs/module.md", "configurePool"),
  library: block("docs/library.md", "createVM"),
  types: block("docs/library.md", "rebrew types"),
  runCommands: block("docs/command.md", "rebrew run"),
  screenshot: block("docs/graphics.md", "rebrew applet"),
  compile: block("docs/inspection.md", "await compile"),
  assembly: block("docs/inspection.md", ".class public"),
  debug: block("docs/inspection.md", "await debug"),
  config: block("docs/sandbox.md", "RebrewConfig"),
  checkpoint: block("docs/startup.md", "applet.checkpoint()"),
  fork: block("docs/startup.md", "vm.fork()"),
};
