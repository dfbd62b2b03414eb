import { pluginFiles } from "rebrew-build";
import type { PluginLoader } from "../../sandbox/gate/plugins.ts";
import { fflate } from "./compression.ts";
import { addressOf, type DistLocation } from "./dist_location.ts";
import { loadPacked, remembered } from "./packed_file.ts";
import { downloadNow, isLocalFile, isNode } from "./platform.ts";

const modules = remembered<WebAssembly.Module>();

/** A plug-in on Node's own disk is loaded at once, like the class library's chunks, so no thread has to wait. */
export function loadPlugin(base: DistLocation, name: string, blocks: boolean): ReturnType<PluginLoader> {
  if (!Object.hasOwn(pluginFiles, name)) return undefined;
  const url = addressOf(base, pluginFiles[name].path);
  if (!blocks && !isLocalFile(url)) {
    return modules(url.href, async () => WebAssembly.compile(await loadPacked(base, pluginFiles[name])));
  }
  try {
    const { gunzipSync } = isNode ? process.getBuiltinModule("node:zlib") : fflate();
    return new WebAssembly.Module(gunzipSync(downloadNow(url)) as Uint8Array<ArrayBuffer>);
  } catch (error) {
    return error as Error;
  }
}
