import { type SnapshotFile, snapshotFiles } from "rebrew-build";
import { loadPacked, remembered } from "./packed_file.ts";
import type { VmOptions } from "./vm.ts";

const images = remembered<Uint8Array>();

/** The memory image from which a VM with these options can start, or nothing if it has to boot. */
export function loadSnapshot(options: VmOptions): Promise<Uint8Array> | undefined {
  // These are meant to cover the classes and the code of booting too.
  const watchesBoot =
    options.verboseClass || (!isMetered(options) && (options.gcStress || options.tiers === "compile"));
  const file = watchesBoot ? undefined : snapshotFiles.find((candidate) => suits(candidate, options));
  return file && images(options.base + file.path, () => loadPacked(options.base, file));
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
