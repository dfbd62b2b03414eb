// The manual's links lead somewhere, and no example of it goes untested.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { filesUnder } from "../../scripts/lib/files.js";
import { root } from "../../scripts/lib/paths.js";
import { blocksOf, examples } from "./examples.js";

const pages = [join(root, "README.md"), join(root, "SECURITY.md"), ...filesUnder(join(root, "docs"), ".md")];

/** @param {string} file */
const anchorsOf = (file) =>
  [...readFileSync(file, "utf8").matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link in the manual has its file and heading", () => {
  const broken = pages.flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([\w./-]+\.[a-z]+|LICENSE|)(?:#([\w-]+))?\)/g)].flatMap(
      ([link, path, anchor]) => {
        const file = path ? join(dirname(page), path) : page;
        return existsSync(file) && (!anchor || anchorsOf(file).includes(anchor)) ? [] : [`${page}: ${link}`];
      },
    ),
  );
  assert.deepEqual(broken, []);
});

test("every example is one that the tests run, or a command of the checkout that exists", () => {
  const { scripts } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const isOfCheckout = (text) => {
    const commands = [...text.matchAll(/^npm (?:run )?([\w:-]+)|^node (scripts\/\S+)/gm)];
    const exists = ([, name, path]) => (name ? name === "pack" || name in scripts : existsSync(join(root, path)));
    return commands.length > 0 && commands.every(exists);
  };
  const untested = pages
    .flatMap(blocksOf)
    .filter(({ language }) => ["js", "ts", "html", "sh"].includes(language))
    .filter(({ text }) => !Object.values(examples).includes(text) && !isOfCheckout(text));
  assert.deepEqual(untested, []);
});
