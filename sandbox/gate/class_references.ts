/** The bytes that follow each tag of the constant pool (JVMS 4.4), a text's own aside. */
const constantBytes = [0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4];
const utf8Tag = 1;
const classTag = 7;

export interface ClassReferences {
  readonly name: string;
  /** The other classes that its constant pool names, its superclass first. */
  readonly others: string[];
}

/** Nothing, for bytes that do not start as a class file does. */
export function readClassReferences(bytes: Uint8Array): ClassReferences | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const decoder = new TextDecoder();
  const starts: number[] = [];
  const classes: number[] = [];
  const nameOf = (index: number) => {
    const text = starts[view.getUint16(starts[index])];
    const name = decoder.decode(bytes.subarray(text + 2, text + 2 + view.getUint16(text)));
    // An array stands for its elements' class, and an array of primitives for none.
    return name.replace(/^\[+(?:L(.*);|.)$/, "$1");
  };
  try {
    let offset = 10;
    for (let index = 1; index < view.getUint16(8); index++) {
      const tag = bytes[offset++];
      if (!constantBytes[tag] || view.getUint32(0) !== 0xcafebabe) {
        return undefined;
      }
      starts[index] = offset;
      if (tag === classTag) {
        classes.push(index);
      }
      offset += constantBytes[tag] + (tag === utf8Tag ? view.getUint16(offset) : 0);
      index += constantBytes[tag] === 8 ? 1 : 0;
    }
    const name = nameOf(view.getUint16(offset + 2));
    const others = new Set([view.getUint16(offset + 4), ...classes].map(nameOf));
    others.delete("");
    others.delete(name);
    return { name, others: [...others] };
  } catch {
    // It was cut short. The VM says so when it reads it.
    return undefined;
  }
}
