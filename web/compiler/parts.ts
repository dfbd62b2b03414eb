// The messages to and from rebrew.compiler.CompileServer: rows of parts, each a big-endian length and that many bytes.

export type Part = string | number | Uint8Array;

const lengthBytes = 4;

export function joinParts(parts: readonly Part[]): Uint8Array {
  const encoder = new TextEncoder();
  const encoded = parts.map((part) => (part instanceof Uint8Array ? part : encoder.encode(String(part))));
  const message = new Uint8Array(encoded.reduce((size, part) => size + lengthBytes + part.length, 0));
  const view = new DataView(message.buffer);
  let offset = 0;
  for (const part of encoded) {
    view.setUint32(offset, part.length);
    message.set(part, offset + lengthBytes);
    offset += lengthBytes + part.length;
  }
  return message;
}

export class PartReader {
  #rest: Uint8Array;

  constructor(message: Uint8Array) {
    this.#rest = message;
  }

  get isDone(): boolean {
    return this.#rest.length === 0;
  }

  bytes(): Uint8Array<ArrayBuffer> {
    const end = lengthBytes + new DataView(this.#rest.buffer, this.#rest.byteOffset).getUint32(0);
    const part = this.#rest.slice(lengthBytes, end);
    this.#rest = this.#rest.subarray(end);
    return part;
  }

  text(): string {
    return new TextDecoder().decode(this.bytes());
  }

  number(): number {
    return Number(this.text());
  }
}
