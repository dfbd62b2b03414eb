// The two large things that a VM starts from. Each is loaded once for all the VMs that this thread starts.

import { type SnapshotFile, snapshotFiles, wasmFile } from "rebrew-build";
import { addressOf } from "./dist_location.ts";
import { loadPacked, remembered } from "./packed_file.ts";
import { isNode } from "./platform.ts";
import type { VmOptions } from "./vm.ts";

export interface MachineParts {
  readonly module: Promise<WebAssembly.Module>;
  /** A snapshot's memory. Absent if the VM has to boot, or starts from a checkpoint. */
  readonly image?: Promise<Uint8Array<ArrayBuffer>>;
}

const modules = remembered<WebAssembly.Module>();
const loadedImages = new Map<string, Promise<Uint8Array<ArrayBuffer>>>();
const images = remembered(loadedImages);
/** By an image's address, how many VMs have asked for it. */
const imageUses = new Map<string, number>();

export function loadParts(options: VmOptions): MachineParts {
  return { module: loadModule(options), image: loadImage(options) };
}

export function loadModule({ base }: VmOptions): Promise<WebAssembly.Module> {
  return modules(addressOf(base, wasmFile.path).href, async () => {
    const bytes = await loadPacked(base, wasmFile);
    return isNode ? new WebAssembly.Module(bytes) : WebAssembly.compile(bytes);
  });
}

function loadImage(options: VmOptions): MachineParts["image"] {
  const file = snapshotFor(options);
  if (!file) return undefined;
  const address = addressOf(options.base, file.path).href;
  imageUses.set(address, (imageUses.get(address) ?? 0) + 1);
  // A Worker can make its instance while this thread decompresses the image.
  return images(address, () => loadPacked(options.base, file, loadModule(options)));
}

/** Most pages start one VM, so its Worker gets the image itself. Once another has asked, this thread keeps a copy. */
export async function postImage(
  options: VmOptions,
  file: SnapshotFile,
  post: (image: Uint8Array<ArrayBuffer>, transfer: Transferable[]) => void,
): Promise<void> {
  const image = await loadImage(options);
  const address = addressOf(options.base, file.path).href;
  if (image) post(image, imageUses.get(address) === 1 && loadedImages.delete(address) ? [image.buffer] : []);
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
