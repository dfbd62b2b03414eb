import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { zip64 } from "../web/zip64.ts";
import { pages, pageWith, screenshot, site, writePage } from "./support.ts";

const agreement = "single true, multiple true, text true\n";

test("a List and a TextArea follow many edits", () => {
  assert.equal(screenshot(pageWith("Lists")).stdout, agreement);
});

test("an applet's jar may have more than 65,535 entries", () => {
  const classFile = readFileSync(join(site, "classes/Lists.class"));
  writeFileSync(join(pages, "many.jar"), zip64("Lists.class", classFile, 66_000, true));
  const { stdout, stderr } = screenshot(writePage("<applet code=Lists archive=many.jar width=9 height=9></applet>"));
  assert.equal(stdout, agreement, stderr);
});
