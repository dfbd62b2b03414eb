import { wasmFile } from "rebrew-build";
import { loadPacked, remembered } from "./packed_file.ts";
import { isNode } from "./platform.ts";

const modules = remembered<WebAssembly.Module>();

/** The VM's code, compiled once for all the VMs that this thread starts. */
export function compileModule(base: string): Promise<WebAssembly.Module> {
  return modules(base, async () => {
    const bytes = await loadPacked(base, wasmFile);
    return isNode ? new WebAssembly.Module(bytes) : WebAssembly.compile(bytes);
  });
}
