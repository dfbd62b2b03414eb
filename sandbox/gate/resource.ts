import { totalOf } from "./parts.ts";
import { Fault, FileKind, type FileStatus } from "./protocol.ts";

/** What a handle stands for. A method that is absent is one that the handle does not allow. */
export interface Resource {
  /** What it keeps of the host's memory, for this handle alone. */
  readonly heldBytes?: number;
  status(): FileStatus;
  /** Returns the count of bytes, which is zero at the end, or a Fault. Streams ignore `position`. */
  read?(target: Uint8Array, position: number): number;
  write?(source: Uint8Array, position: number): number;
  resize?(size: number): void;
  /** Makes what has been written last. */
  sync?(): void;
  close?(): void;
  /** In place of `close`, when the VM has ended without closing it. */
  abandon?(): void;
}

export function plainStatus(mode: number, size: number, identity = 0): FileStatus {
  return { mode: BigInt(mode), size: BigInt(size), identity: BigInt(identity), modified: 0n, accessed: 0n };
}

export function bytesResource(bytes: Uint8Array, status = plainStatus(FileKind.Regular, bytes.length)): Resource {
  return {
    status: () => status,
    read(target, position) {
      const part = bytes.subarray(position, position + target.length);
      target.set(part);
      return part.length;
    },
  };
}

export function textResource(text: string): Resource {
  const bytes = new TextEncoder().encode(text);
  return { ...bytesResource(bytes), heldBytes: bytes.length };
}

/** Texts, each followed by a zero byte. */
export function listResource(items: Iterable<string>): Resource {
  return textResource(Array.from(items, (item) => `${item}\0`).join(""));
}

export interface SavedPipe {
  readonly chunks: readonly Uint8Array[];
  readonly ending: "complete" | "broken";
}

/**
 * Bytes that arrive over time. It asks its source for more only when the VM finds it empty, so a fast source
 * cannot fill the host's memory. Its size is the count of bytes that can be read without blocking.
 */
export class Pipe implements Resource {
  readonly #askForMore: () => void;
  readonly #chunks: Uint8Array[] = [];
  #asked = false;
  #ending: "complete" | "broken" | undefined;

  constructor(askForMore: () => void) {
    this.#askForMore = askForMore;
  }

  push(bytes: Uint8Array): void {
    this.#asked = false;
    if (bytes.length > 0) {
      this.#chunks.push(bytes);
    }
  }

  end(ending: "complete" | "broken"): void {
    this.#ending = ending;
  }

  get hasEnded(): boolean {
    return this.#ending !== undefined;
  }

  status(): FileStatus {
    this.#refill();
    const size = totalOf(this.#chunks, (chunk) => chunk.length);
    return plainStatus(FileKind.Pipe | 0o600, size);
  }

  read(target: Uint8Array): number {
    this.#refill();
    const chunk = this.#chunks[0];
    if (!chunk) {
      if (this.#ending === "complete") {
        return 0;
      }
      return this.#ending === "broken" ? Fault.InputOutput : Fault.WouldBlock;
    }
    const part = chunk.subarray(0, target.length);
    target.set(part);
    if (part.length === chunk.length) {
      this.#chunks.shift();
    } else {
      this.#chunks[0] = chunk.subarray(part.length);
    }
    return part.length;
  }

  /** Asks for more, however much it holds. Returns false once it has ended. */
  readAhead(): boolean {
    if (!this.#asked && !this.#ending) {
      this.#asked = true;
      this.#askForMore();
    }
    return !this.#ending;
  }

  /** The copy has no source, so it breaks off unless this has ended. */
  save(): SavedPipe {
    return { chunks: [...this.#chunks], ending: this.#ending ?? "broken" };
  }

  static restore({ chunks, ending }: SavedPipe): Pipe {
    const pipe = new Pipe(() => {});
    for (const chunk of chunks) {
      pipe.push(chunk);
    }
    pipe.end(ending);
    return pipe;
  }

  #refill(): void {
    if (this.#chunks.length === 0) {
      this.readAhead();
    }
  }
}
