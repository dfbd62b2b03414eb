import { type Box, largestSide } from "../page/protocol.ts";

const pngSignature = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];

function pngChunk(type: string, data: Uint8Array): Buffer {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  chunk.writeUint32BE(data.length);
  chunk.writeUint32BE(process.getBuiltinModule("node:zlib").crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

/** What a canvas would show of a surface. */
export class Picture {
  #width = 1;
  #height = 1;
  #words = Uint32Array.of(0xffffff);

  /** Like a canvas, it is cleared when its size changes. */
  resize(width: number, height: number): void {
    const [across, down] = [width, height].map((side) => Math.min(Math.max(side, 1), largestSide));
    if (across !== this.#width || down !== this.#height) {
      [this.#width, this.#height] = [across, down];
      this.#words = new Uint32Array(across * down).fill(0xffffff);
    }
  }

  draw([x, y, width, height]: Box, words: Uint32Array): void {
    const visible = x < 0 || y < 0 ? 0 : Math.min(width, this.#width - x);
    for (let row = 0; visible > 0 && row < Math.min(height, this.#height - y); row++) {
      this.#words.set(words.subarray(row * width, row * width + visible), (y + row) * this.#width + x);
    }
  }

  toPng(): Buffer {
    const header = Buffer.from([...Array(8).fill(0), 8, 2, 0, 0, 0]);
    header.writeUint32BE(this.#width, 0);
    header.writeUint32BE(this.#height, 4);
    // Each row starts with the number of its filter, which is none.
    const rows = Buffer.alloc((1 + 3 * this.#width) * this.#height);
    for (let index = 0, at = 0; index < this.#words.length; index++) {
      at = rows.writeUintBE(this.#words[index] & 0xffffff, index % this.#width === 0 ? at + 1 : at, 3);
    }
    const data = process.getBuiltinModule("node:zlib").deflateSync(rows);
    const chunks = [pngChunk("IHDR", header), pngChunk("IDAT", data), pngChunk("IEND", new Uint8Array())];
    return Buffer.concat([Buffer.from(pngSignature), ...chunks]);
  }
}
