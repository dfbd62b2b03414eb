/** What a slice writes last is lost if its thread has to be ended, so only a flood waits for the end of the slice. */
const promptWrites = 16;

/** Gathers a flood of writes in one slice, so that they cost few messages or system calls. Their order is kept. */
export class WriteBatch<Target> {
  readonly #send: (target: Target, parts: Uint8Array[]) => void;
  #waiting: { target: Target; parts: Uint8Array[] } | undefined;
  #writesInSlice = 0;

  constructor(send: (target: Target, parts: Uint8Array[]) => void) {
    this.#send = send;
  }

  add(target: Target, bytes: Uint8Array): void {
    if (target !== this.#waiting?.target) {
      this.flush();
    }
    this.#waiting ??= { target, parts: [] };
    this.#waiting.parts.push(bytes);
    if (this.#writesInSlice++ === 0) {
      queueMicrotask(() => {
        this.#writesInSlice = 0;
        this.flush();
      });
    }
    if (this.#writesInSlice <= promptWrites) {
      this.flush();
    }
  }

  flush(): void {
    const waiting = this.#waiting;
    this.#waiting = undefined;
    if (waiting) {
      this.#send(waiting.target, waiting.parts);
    }
  }
}
