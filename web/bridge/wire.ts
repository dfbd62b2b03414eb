// The bridge's messages, as 32-bit words. rebrew.bridge.Wire has the same numbers.
//
// A message starts with three words: a line (from Java, the home line of the endpoint), an operation and a subject.
// Text and arrays are a count and then their elements, padded to a whole word.

/** The kind that these messages have on the VM's channel. */
export const bridgeKind = 2;
export const headerWords = 3;

export const Operation = {
  /** The subject is the call. A value; from Java, then an index and a typed array for each such argument. */
  Return: 0,
  /** A value, which from Java is undefined for a call that could not be made; its text; from Java, a stack trace. */
  Throw: 1,
  /** Pairs of an id and how many times it was received. */
  Release: 2,

  // To Java. The subject numbers the call. All but Import go on with a handle and the number of a member or element.
  Import: 3,
  /** This and Call: a list of arguments, and perhaps the signature of one overload. */
  Construct: 4,
  Call: 5,
  Get: 6,
  Set: 7,
  GetElement: 8,
  SetElement: 9,

  // From Java.
  /** The subject numbers a class. Whether it is the static side; the names of its types, methods and fields. */
  Describe: 10,
  /** An object to start from. */
  Offer: 11,
  /** The subject is the line for the answer. A Request, the id of the object that it is about, and arguments. */
  Request: 12,
  /** Nobody reads the line any more. */
  Closed: 13,
} as const;

export const Request = {
  Invoke: 0,
  Call: 1,
  Get: 2,
  Set: 3,
  Delete: 4,
  Eval: 5,
  Window: 6,
  ToString: 7,
  Elements: 8,
  Entries: 9,
  HasMethod: 10,
} as const;

export const Tag = {
  Undefined: 0,
  Null: 1,
  False: 2,
  True: 3,
  Int: 4,
  Double: 5,
  Long: 6,
  BigInteger: 7,
  String: 8,
  List: 9,
  /** The index of its kind in `typedArrays`, and its elements. */
  TypedArray: 10,
  /** A handle; from Java, then its class's number and its length, or -1 if it is no array. */
  JavaObject: 11,
  /** An id; to Java, then 0 for an object, 1 for an array, or 2 plus the parameter count of a function. */
  ScriptObject: 12,
} as const;

/** For byte, short, char, int, long, float and double. */
export const typedArrays = [Int8Array, Int16Array, Uint16Array, Int32Array, BigInt64Array, Float32Array, Float64Array];

const scratch = new Int32Array(2);
const scratchDouble = new Float64Array(scratch.buffer);
const scratchLong = new BigInt64Array(scratch.buffer);
const wordsFor = (bytes: number) => Math.ceil(bytes / 4);

export class Writer {
  words = new Int32Array(256);
  size = 0;

  start(line: number, operation: number, subject: number): this {
    this.size = 0;
    return this.word(line).word(operation).word(subject);
  }

  #reserve(count: number): void {
    if (this.size + count > this.words.length) {
      const words = new Int32Array(Math.max(2 * this.size, this.size + count + 64));
      words.set(this.words);
      this.words = words;
    }
  }

  word(word: number): this {
    this.#reserve(1);
    this.words[this.size++] = word;
    return this;
  }

  double(value: number): this {
    scratchDouble[0] = value;
    return this.word(scratch[0]).word(scratch[1]);
  }

  long(value: bigint): this {
    scratchLong[0] = value;
    return this.word(scratch[0]).word(scratch[1]);
  }

  string(text: string): this {
    this.word(text.length).#reserve(wordsFor(2 * text.length));
    for (let index = 0; index < text.length; index += 2) {
      const second = index + 1 < text.length ? text.charCodeAt(index + 1) : 0;
      this.words[this.size++] = text.charCodeAt(index) | (second << 16);
    }
    return this;
  }

  elements(bytes: Uint8Array, elementBytes: number): this {
    this.word(bytes.length / elementBytes).#reserve(wordsFor(bytes.length));
    new Uint8Array(this.words.buffer, 4 * this.size).set(bytes);
    this.size += wordsFor(bytes.length);
    return this;
  }
}

/** Throws a RangeError rather than read past the end, or allocate more than the message could fill. */
export class Reader {
  readonly #words: Uint32Array;
  #next = 0;

  constructor(words: Uint32Array) {
    this.#words = words;
  }

  get hasNext(): boolean {
    return this.#next < this.#words.length;
  }

  #skip(count: number): number {
    if (count > this.#words.length - this.#next) throw new RangeError("a message from Java is cut short");
    this.#next += count;
    return this.#next - count;
  }

  word(): number {
    return this.#words[this.#skip(1)] | 0;
  }

  count(): number {
    return this.word() >>> 0;
  }

  double(): number {
    scratch[0] = this.word();
    scratch[1] = this.word();
    return scratchDouble[0];
  }

  long(): bigint {
    this.double();
    return scratchLong[0];
  }

  /** TextDecoder would replace the lone surrogates that both languages allow. */
  string(): string {
    const length = this.count();
    const start = this.#skip(wordsFor(2 * length));
    let text = "";
    if (length <= 16) {
      for (let index = 0; index < length; index++) {
        text += String.fromCharCode(this.#words[start + (index >> 1)] >>> (16 * (index & 1)));
      }
      return text;
    }
    const units = new Uint16Array(this.#words.buffer, this.#words.byteOffset + 4 * start, length);
    for (let index = 0; index < length; index += 8192) {
      text += Reflect.apply(String.fromCharCode, undefined, units.subarray(index, index + 8192));
    }
    return text;
  }

  elements(elementBytes: number): ArrayBuffer {
    const bytes = this.count() * elementBytes;
    const start = this.#words.byteOffset + 4 * this.#skip(wordsFor(bytes));
    return this.#words.buffer.slice(start, start + bytes) as ArrayBuffer;
  }
}
