import type { OutputStream } from "../../sandbox/gate/gate.ts";

const inputChunkBytes = 65536;

/** Writes all the bytes before it returns, as `java` does. False if the stream has no reader. */
export function writeAll(stream: OutputStream, bytes: Uint8Array): boolean {
  const { writeSync } = process.getBuiltinModule("node:fs");
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(stream, bytes, written);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") {
        return false;
      }
      // A full pipe that is in non-blocking mode.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
  return true;
}

export function writeText(stream: OutputStream, text: string): void {
  writeAll(stream, Buffer.from(text));
}

let pipedInput: AsyncIterator<Buffer> | undefined;

/** Hands over the next bytes of stdin, or null at its end: at once from a file, later from a pipe or a terminal. */
export function readInput(receive: (bytes: Uint8Array | null) => void): void {
  const { fstatSync, readSync } = process.getBuiltinModule("node:fs");
  if (fstatSync(0).isFile()) {
    const bytes = new Uint8Array(inputChunkBytes);
    const count = readSync(0, bytes);
    receive(count > 0 ? bytes.subarray(0, count) : null);
    return;
  }
  pipedInput ??= process.stdin[Symbol.asyncIterator]();
  pipedInput.next().then(
    ({ done, value }) => receive(done ? null : value),
    () => receive(null),
  );
}
