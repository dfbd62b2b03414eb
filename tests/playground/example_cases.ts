import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { compile } from "./support.ts";

const folder = "demo-site/examples";
const examples: { id: string; files: string[] }[] = JSON.parse(readFileSync(join(folder, "index.json"), "utf8"));

test("the playground's examples compile", async () => {
  // The site's build compiles the gallery.
  for (const { id, files } of examples.filter(({ files }) => !files[0].includes("applets/"))) {
    const sources = files.filter((path) => /\.(java|j)$/.test(path));
    const { ok, diagnostics } = await compile(
      new Map(sources.map((path) => [basename(path), readFileSync(join(folder, path))])),
    );
    assert.ok(ok, `${id}: ${diagnostics[0]?.message}`);
  }
});
