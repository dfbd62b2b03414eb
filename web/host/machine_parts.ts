// The two large things that a VM starts from. Each is loaded once for all the VMs that this thread starts.

import { type SnapshotFile, snapshotFiles, wasmFile } from "rebrew-build";
import { addressOf } from "./dist_location.ts";
import { loadPacked, remembered } from "./packed_file.ts";
import { isNode } from "./platform.ts";
import type { VmOptions } from "./vm.ts";

export interface MachineParts {
  readonly module: Promise<WebAssembly.Module>;
  /** A snapshot's memory. Absent if the VM has to boot, or starts from a checkpoint. */
  readonly image?: Promise<Uint8Array>;
}

const modules = remembered<WebAssembly.Module>();
const images = remembered<Uint8Array>();

export function loadParts(options: VmOptions): MachineParts {
  const { base } = options;
  const file = snapshotFor(options);
  const module = modules(addressOf(base, wasmFile.path).href, async () => {
    const bytes = await loadPacked(base, wasmFile);
    return isNode ? new WebAssembly.Module(bytes) : WebAssembly.compile(bytes);
  });
  // A Worker can then make its instance while this thread decompresses the image.
  return { module, image: file && images(addressOf(base, file.path).href, () => loadPacked(base, file, module)) };
}

export function snapshotFor(options: VmOptions): SnapshotFile | undefined {
  // These are meant to cover the classes and the code of booting too.
  const watchesBoot =
    options.verboseClass || (!isMetered(options) && (options.gcStress || options.tiers === "compile"));
  return watchesBoot || options.checkpoint ? undefined : snapshotFiles.find((file) => suits(file, options));
}

/** Metered code is decoded in its own way. It starts from its snapshot in any tier, or its count would differ. */
function isMetered({ limits }: Pick<VmOptions, "limits">): boolean {
  return (limits?.fuel ?? Infinity) < Infinity;
}

function suits({ main, properties, limits }: SnapshotFile, options: VmOptions): boolean {
  return (
    isMetered({ limits }) === isMetered(options) &&
    (main === undefined || main === options.main) &&
    Object.entries(options.properties ?? {}).every(
      ([name, value]) => !Object.hasOwn(properties, name) || properties[name] === value,
    )
  );
}
