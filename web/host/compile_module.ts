import { describeFailure } from "../../sandbox/gate/http.ts";
import { DownloadError, downloadNow, fetchOk, isLocalFile } from "./platform.ts";

const modules = new Map<string, Promise<WebAssembly.Module>>();

/** The VM's code, compiled once for all the VMs that this thread starts. */
export function compileModule(base: string): Promise<WebAssembly.Module> {
  let module = modules.get(base);
  if (!module) {
    const url = new URL("rebrew-vm.wasm", base);
    module = compile(url).catch((error: unknown) => {
      modules.delete(base);
      throw error instanceof DownloadError ? error : new DownloadError(url, describeFailure(error));
    });
    modules.set(base, module);
  }
  return module;
}

async function compile(url: URL): Promise<WebAssembly.Module> {
  if (isLocalFile(url)) {
    return new WebAssembly.Module(downloadNow(url));
  }
  const response = await fetchOk(url);
  // Compiling while it downloads needs a media type that old servers do not know.
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}
