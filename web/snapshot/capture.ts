// Run by the build (scripts/targets/machine.js): boots a VM as far as a point, and takes its memory image.

import createModule from "rebrew-vm";
import { compileModule } from "../host/compile_module.ts";
import { takeImage } from "../host/memory_image.ts";
import { startVm } from "../host/start.ts";
import type { VmOptions } from "../host/vm.ts";

/** As in rebrew.snapshot.Snapshot. */
const channelKind = -1;
/** RunOutcome::State::Runnable. */
const runnable = 0;

export interface Captured {
  readonly image: Uint8Array;
  /** The system properties that were read on the way. */
  readonly properties: Record<string, string | null>;
}

export async function capture(options: VmOptions & { snapshotPoint: string }): Promise<Captured> {
  const module = await compileModule(options.base);
  const fresh = await createModule({
    print() {},
    printErr() {},
    instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports)),
  });
  let output = "";
  let arrived: (notes: string) => void;
  const vm = startVm(
    { ...options, tiers: "interpret" },
    {
      output: (_stream, bytes) => {
        output += new TextDecoder().decode(bytes);
      },
      message: (kind, bytes) => kind === channelKind && arrived(new TextDecoder().decode(bytes)),
    },
  );
  const notes = await new Promise<string>((resolve, reject) => {
    arrived = resolve;
    vm.finished.then(({ reason }) => reject(new Error(`The VM ended early. ${reason ?? ""}\n${output}`)), reject);
  });
  if (output !== "") {
    throw new Error(`The VM wrote this on its way:\n${output}`);
  }
  const image = vm.withMachine((instance, machine) => {
    while (machine.run(Infinity).state === runnable) {}
    const size = machine.freeze();
    return takeImage(instance.HEAPU8.subarray(0, size), fresh.HEAPU8);
  });
  const entries = notes
    .split("\0")
    .slice(0, -1)
    .map((note) => note.split(/=(.*)/s))
    .map(([name, value]) => [name, value ?? null]);
  return { image, properties: Object.fromEntries(entries.sort()) };
}
