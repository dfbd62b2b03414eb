// The manual's links lead somewhere, and the README's example does what it says.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { filesUnder } from "../../scripts/lib/files.js";
import { root } from "../../scripts/lib/paths.js";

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

test("the README's example prints what its comment says", () => {
  const [, example] = readFileSync(pages[0], "utf8").match(/```js\n(.*?)```/s) ?? ["", ""];
  const output = execFileSync(process.execPath, ["--input-type=module"], {
    input: example,
    cwd: root,
    encoding: "utf8",
  });
  assert.equal(output.trim(), example.match(/\/\/ (.+)$/m)?.[1]);
});
