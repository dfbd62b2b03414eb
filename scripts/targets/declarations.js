// dist/types: the module's TypeScript declarations, to which those of `rebrew types` add.
import { join } from "node:path";
import { emptyFolder, filesUnder } from "../lib/files.js";
import { distFolder, npmTool, root } from "../lib/paths.js";
import { run } from "../lib/process.js";

export async function writeDeclarations() {
  const output = join(distFolder, "types");
  emptyFolder(output);
  await run(npmTool("tsc"), [
    ...["--ignoreConfig", "--noCheck", "--declaration", "--emitDeclarationOnly", "--allowImportingTsExtensions"],
    // What is marked @internal would lead users' compilers on to types that only our own build has.
    "--stripInternal",
    ...["--target", "es2023", "--module", "esnext", "--rootDir", root, "--outDir", output],
    join(root, "web/index.ts"),
    join(root, "web/page/rebrew.ts"),
    ...filesUnder(join(root, "web"), ".d.ts"),
  ]);
}
