// The declarations must hold without skipLibCheck, and with only Node's types or only the DOM's.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { npmTool, root } from "../../scripts/lib/paths.js";
import { examples } from "../web/examples.js";

export function typeCases(project) {
  const settings = {
    Node: { module: "nodenext", lib: ["es2022"], types: ["node"], typeRoots: [join(root, "node_modules/@types")] },
    "a browser": { module: "preserve", lib: ["es2022", "dom"], types: [], files: ["page.ts"] },
  };
  for (const [name, { files = [], ...options }] of Object.entries(settings)) {
    it(`passes strict TypeScript for ${name}`, async () => {
      const compilerOptions = { ...options, target: "es2022", strict: true, noEmit: true, skipDefaultLibCheck: true };
      cpSync(join(root, "tests/package/typescript"), project.folder, { recursive: true });
      project.write({
        "tsconfig.json": JSON.stringify({ compilerOptions, include: ["guava.d.ts", "use.ts", ...files] }),
      });
      await project.shell(`${examples.types} "${npmTool("tsc")}"`);
    });
  }
}
