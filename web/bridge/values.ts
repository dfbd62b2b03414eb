// Values on their way to and from Java. What they become there is decided in rebrew.bridge.Target.
import type { JavaHandles } from "./java_handles.ts";
import { type Handle, handleOf, type Owner } from "./java_objects.ts";
import type { ScriptObjects } from "./script_objects.ts";
import { type Reader, Tag, typedArrays, type Writer } from "./wire.ts";

/** As many dimensions as a Java array can have. */
const deepestNesting = 255;
/** An array that holds another many times over is far larger as a copy. */
const mostWords = 2 ** 28;

/** By the name of the class, as it may be of another frame. Any other view holds bytes. */
const elementKinds: Record<string, number> = {
  Int16Array: 1,
  Uint16Array: 2,
  Int32Array: 3,
  Uint32Array: 3,
  BigInt64Array: 4,
  BigUint64Array: 4,
  Float32Array: 5,
  Float64Array: 6,
};

const wrapperTag = /^\[object (String|Number|Boolean)\]$/;

const classOf = (value: object) => (value as { [Symbol.toStringTag]?: string })[Symbol.toStringTag] ?? "";

/** The bytes of a buffer or of a view of one, and undefined for any other object. */
export function bytesOf(value: object): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return classOf(value) === "ArrayBuffer" ? new Uint8Array(value as ArrayBuffer) : undefined;
}

export interface Tables extends Owner {
  readonly handles: JavaHandles;
  readonly scriptObjects: ScriptObjects;
}

export function idOf(handle: Handle): number {
  if (handle.timesReceived === 0) throw new TypeError(`This ${handle.type.name} has been released`);
  return handle.id;
}

export function writeValue(tables: Tables, writer: Writer, value: unknown, depth = 0): Writer {
  switch (typeof value) {
    case "number":
      return Object.is(value | 0, value) ? writer.word(Tag.Int).word(value) : writer.word(Tag.Double).double(value);
    case "string":
      return writer.word(Tag.String).string(value);
    case "boolean":
      return writer.word(value ? Tag.True : Tag.False);
    case "bigint":
      return BigInt.asIntN(64, value) === value
        ? writer.word(Tag.Long).long(value)
        : writer.word(Tag.BigInteger).string(String(value));
    case "undefined":
      return writer.word(Tag.Undefined);
    case "symbol":
      throw new TypeError("A symbol cannot be passed to Java");
    default:
      return value === null ? writer.word(Tag.Null) : writeObject(tables, writer, value as object, depth);
  }
}

function writeObject(tables: Tables, writer: Writer, value: object, depth: number): Writer {
  const handle = handleOf(value);
  if (handle?.owner === tables) return writer.word(Tag.JavaObject).word(idOf(handle));
  if (handle && !tables.isLiveConnect) throw new TypeError(`This ${handle.type.name} belongs to another VM`);
  // Old scripts write `new String(text)` where they mean the text.
  if (tables.isLiveConnect && !handle && wrapperTag.test(Object.prototype.toString.call(value))) {
    const primitive = value.valueOf();
    if (typeof primitive !== "object") return writeValue(tables, writer, primitive);
  }
  const isArray = Array.isArray(value);
  // LiveConnect passes an array by reference, since Java may take it as a JSObject.
  if (isArray && !tables.isLiveConnect) return writeList(tables, writer.word(Tag.List), value, depth + 1);
  // Looking at a window of another origin would throw.
  const bytes = Object.getPrototypeOf(value) === null ? undefined : bytesOf(value);
  if (bytes) {
    const kind = elementKinds[classOf(value)] ?? 0;
    return writer.word(Tag.TypedArray).word(kind).elements(bytes, typedArrays[kind].BYTES_PER_ELEMENT);
  }
  const shape = typeof value === "function" ? 2 + (value.length & 0xff) : Number(isArray);
  return writer.word(Tag.ScriptObject).word(tables.scriptObjects.export(value)).word(shape);
}

export function writeList(tables: Tables, writer: Writer, values: readonly unknown[], depth = 0): Writer {
  if (depth > deepestNesting) throw new TypeError("An array that is passed to Java must not contain itself");
  if (writer.size + values.length > mostWords) throw new RangeError("An array is too large to copy to Java");
  const { length } = values;
  writer.word(length);
  for (let index = 0; index < length; index++) writeValue(tables, writer, values[index], depth);
  return writer;
}

export function readValue(tables: Tables, reader: Reader, depth = 0): unknown {
  switch (reader.word()) {
    case Tag.Undefined:
      return undefined;
    case Tag.Null:
      return null;
    case Tag.False:
      return false;
    case Tag.True:
      return true;
    case Tag.Int:
      return reader.word();
    case Tag.Double:
      return reader.double();
    case Tag.Long:
      return reader.long();
    case Tag.String:
      return reader.string();
    case Tag.List:
      return readList(tables, reader, depth + 1);
    case Tag.TypedArray: {
      const TypedArray = typedArrays[reader.count() % typedArrays.length];
      return new TypedArray(reader.elements(TypedArray.BYTES_PER_ELEMENT));
    }
    case Tag.JavaObject:
      return tables.handles.receive(reader.word(), reader.word(), reader.word());
    case Tag.ScriptObject:
      return tables.scriptObjects.get(reader.word());
    default:
      throw new RangeError("Java sent a value of an unknown kind");
  }
}

export function readList(tables: Tables, reader: Reader, depth = 0): unknown[] {
  if (depth > deepestNesting) throw new RangeError("Java sent arrays that are nested too deeply");
  const values: unknown[] = [];
  for (let left = reader.count(); left > 0; left--) values.push(readValue(tables, reader, depth));
  return values;
}
