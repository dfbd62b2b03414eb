import type { VmModule } from "rebrew-vm";

/** Puts a message in the VM's mailbox. The address comes from the VM, so a wrong one harms only that. */
export function deliverLetter(instance: VmModule, words: Int32Array, size: number): void {
  const start = instance._mailbox_reserve(size) >>> 2;
  const memory = instance.HEAP32;
  if (size > 32) {
    memory.set(words.subarray(0, size), start);
  } else {
    // Making the view would take longer than this.
    for (let index = 0; index < size; index++) {
      memory[start + index] = words[index];
    }
  }
  instance._mailbox_deliver();
}
