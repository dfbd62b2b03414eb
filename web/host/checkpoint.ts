// A checkpoint is a VM between two slices, as plain data. A VM that is started from one goes on as that VM would
// have, which gives both rewinding and forking. Compiled code lies outside linear memory, and is made again.

import type { Machine, VmModule } from "rebrew-vm";
import type { Gate, SavedGate } from "../../sandbox/gate/gate.ts";
import { reserveMemory } from "./memory_image.ts";
import { epochMillis } from "./platform.ts";

export interface Checkpoint {
  readonly memory: Uint8Array<ArrayBuffer>;
  readonly clock: number;
  /** @internal */
  readonly gate: SavedGate;
}

const longestWaitMillis = 2000;
const pollMillis = 4;

/**
 * A copy cannot share a download. So the VM runs on until its own have arrived, or else the copy's are broken.
 * @internal
 */
export async function awaitDownloads(gate: Gate): Promise<void> {
  const deadline = epochMillis() + longestWaitMillis;
  while (gate.readAhead() && epochMillis() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, pollMillis));
  }
}

/** @internal */
export function takeCheckpoint(instance: VmModule, machine: Machine, gate: Gate): Checkpoint {
  return { memory: instance.HEAPU8.slice(0, instance.memoryInUse()), clock: machine.clock(), gate: gate.save() };
}

/**
 * `instance` must have run nothing.
 * @internal
 */
export function continueFrom(checkpoint: Checkpoint, instance: VmModule, gate: Gate): Machine {
  reserveMemory(instance, checkpoint.memory.length).set(checkpoint.memory);
  gate.restore(checkpoint.gate);
  const machine = instance.machine();
  machine.continueFrom(checkpoint.clock);
  return machine;
}
