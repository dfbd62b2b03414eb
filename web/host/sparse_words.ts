// Words that lie scattered in memory, in the form that deflates best. Most are pointers to somewhere nearby, whose
// bytes never repeat though their distances do. So each word is told as one of a few kinds, and each kind has a stream.
//
// The whole is the little-endian 32-bit size of each stream, and then their bytes.

/** A word's lead byte is its kind, and above that how many words lie between it and the one before. */
const Kind = { AllOnes: 0, Small: 1, LastPointer: 2, NearLastPointer: 3, NearItself: 4, Pointer: 5, Other: 6 } as const;
const kindBits = 3;
/** The rest of a gap this long or longer is in a stream. */
const longGap = 0xff >> kindBits;
const streamCount = 7;

const smallEnd = 2 ** 16;
/** The index of a word below this address takes three bytes. */
const pointerEnd = 2 ** 26;
/** In words. */
const nearLastPointer = 64;
const nearItself = 8192;

/** Makes small negative numbers small too. */
const fold = (distance: number) => (distance << 1) ^ (distance >> 31);
const unfold = (folded: number) => (folded >> 1) ^ -(folded & 1);

const isPointer = (word: number) => word >= smallEnd && word < pointerEnd && word % 4 === 0;

/** Whether it takes less room here than it does as bytes. */
export const suitsSparseForm = (word: number) => word < smallEnd || isPointer(word);

/** @param indexes which of the words to keep, in rising order */
export function toSparseForm(words: Uint32Array, indexes: Iterable<number>): Uint8Array {
  const streams = Array.from({ length: streamCount }, (): number[] => []);
  const [leads, gaps, smalls, steps, distances, pointers, others] = streams;
  const putNumber = (stream: number[], value: number) => {
    for (; value >= 0x80; value >>= 7) stream.push((value & 0x7f) | 0x80);
    stream.push(value);
  };
  const putBytes = (stream: number[], value: number, count: number) => {
    for (let byte = 0; byte < count; byte++) stream.push((value >>> (8 * byte)) & 0xff);
  };
  let lastTarget = 0;
  const putWord = (index: number, word: number): number => {
    if (word === 0xffffffff) return Kind.AllOnes;
    if (word < smallEnd) {
      putNumber(smalls, word);
      return Kind.Small;
    }
    if (!isPointer(word)) {
      putBytes(others, word, 4);
      return Kind.Other;
    }
    const step = word / 4 - lastTarget;
    lastTarget += step;
    if (step === 0) return Kind.LastPointer;
    if (Math.abs(step) < nearLastPointer) {
      putNumber(steps, fold(step));
      return Kind.NearLastPointer;
    }
    if (Math.abs(lastTarget - index) < nearItself) {
      putNumber(distances, fold(lastTarget - index));
      return Kind.NearItself;
    }
    putBytes(pointers, lastTarget, 3);
    return Kind.Pointer;
  };
  let next = 0;
  for (const index of indexes) {
    const gap = index - next;
    leads.push((Math.min(gap, longGap) << kindBits) | putWord(index, words[index]));
    if (gap >= longGap) putNumber(gaps, gap - longGap);
    next = index + 1;
  }
  const sizes: number[] = [];
  for (const stream of streams) putBytes(sizes, stream.length, 4);
  return new Uint8Array(sizes.concat(...streams));
}

class Stream {
  readonly #bytes: Uint8Array;
  #position = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  byte(): number {
    return this.#bytes[this.#position++];
  }

  threeBytes(): number {
    return this.byte() | (this.byte() << 8) | (this.byte() << 16);
  }

  number(): number {
    const byte = this.byte();
    return byte < 0x80 ? byte : (byte & 0x7f) | (this.number() << 7);
  }
}

/** Writes each word to its place. */
export function fromSparseForm(form: Uint8Array, words: Int32Array): void {
  const sizes = new DataView(form.buffer, form.byteOffset);
  let end = streamCount * 4;
  const [leads, ...rest] = Array.from({ length: streamCount }, (_, index) => {
    const start = end;
    end += sizes.getUint32(index * 4, true);
    return form.subarray(start, end);
  });
  const [gaps, smalls, steps, distances, pointers, others] = rest.map((bytes) => new Stream(bytes));
  let target = 0;
  for (let count = 0, index = 0; count < leads.length; count++, index++) {
    const gap = leads[count] >> kindBits;
    index += gap < longGap ? gap : longGap + gaps.number();
    switch (leads[count] - (gap << kindBits)) {
      case Kind.AllOnes:
        words[index] = -1;
        continue;
      case Kind.Small:
        words[index] = smalls.number();
        continue;
      case Kind.Other:
        words[index] = others.threeBytes() | (others.byte() << 24);
        continue;
      case Kind.NearLastPointer:
        target += unfold(steps.number());
        break;
      case Kind.NearItself:
        target = index + unfold(distances.number());
        break;
      case Kind.Pointer:
        target = pointers.threeBytes();
    }
    words[index] = target << 2;
  }
}
