// The objects of JavaScript's that Java holds, and what Java may do with them.
//
// This is a wall of the sandbox: code that owns the VM's memory can send any request about any id. Without the page's
// trust it reaches only what was passed in, by own properties and the methods of the caller's own classes. Nothing that
// the language or the browser provides is followed, since `constructor` alone leads to `Function` and so to everything.

import { Request } from "./wire.ts";

/** `library` may only call, `passed` may also read and write data, and `page` may do whatever a script can. */
export type Reach = "library" | "passed" | "page";

interface Held {
  readonly id: number;
  readonly value: object;
  /** A release may cross a message that names it again. */
  timesSent: number;
}

export class ScriptObjects {
  #byId = new Map<number, Held>();
  #byValue = new Map<object, Held>();
  #lastId = 0;

  get size(): number {
    return this.#byId.size;
  }

  export(value: object): number {
    const held = this.#byValue.get(value) ?? this.#add({ id: ++this.#lastId, value, timesSent: 0 });
    held.timesSent++;
    return held.id;
  }

  #add(held: Held): Held {
    this.#byId.set(held.id, held);
    this.#byValue.set(held.value, held);
    return held;
  }

  get(id: number): object {
    const held = this.#byId.get(id);
    if (!held) throw new RangeError("Java named an object that it was not given");
    return held.value;
  }

  release(id: number, times: number): void {
    const held = this.#byId.get(id);
    if (!held) return;
    held.timesSent -= times;
    if (held.timesSent <= 0) {
      this.#byId.delete(id);
      this.#byValue.delete(held.value);
    }
  }

  copy(): ScriptObjects {
    const copy = new ScriptObjects();
    for (const held of this.#byId.values()) copy.#add({ ...held });
    copy.#lastId = this.#lastId;
    return copy;
  }
}

/** What callbacks have thrown. Java may only hand these back: errors carry sockets, requests and the like. */
export const thrownValues = new WeakSet<object>();

/** `this` for a function, which would otherwise get the global object unless it is strict. */
const nobody = Object.freeze(Object.create(null));

type Members = Record<string, unknown>;

const isBuiltIn = (value: unknown) =>
  typeof value === "function" && /\{\s*\[native code\]\s*\}\s*$/.test(Function.prototype.toString.call(value));

const ownValue = (object: object, name: string): unknown => Object.getOwnPropertyDescriptor(object, name)?.value;

/** A function's own properties are its source and its prototype, and a global object's are the globals. */
const isSealedOff = (object: object) =>
  typeof object === "function" ||
  object === globalThis ||
  Object.hasOwn(object, "window") ||
  Object.hasOwn(object, "globalThis") ||
  thrownValues.has(object);

function methodOf(object: object, name: string): unknown {
  if (name === "constructor" || isSealedOff(object)) return undefined;
  if (Object.hasOwn(object, name)) return ownValue(object, name);
  // Old libraries add methods to the built-in prototypes, so it is the prototype that counts, not the method.
  let holder = Object.getPrototypeOf(object);
  for (; holder && !isBuiltIn(ownValue(holder, "constructor")); holder = Object.getPrototypeOf(holder)) {
    const method = ownValue(holder, name);
    if (method !== undefined) return isBuiltIn(method) ? undefined : method;
  }
  return undefined;
}

function invoke(method: unknown, receiver: unknown, values: unknown[], name: string): unknown {
  if (typeof method !== "function") throw new TypeError(`${name} is not a function that Java may call`);
  return Reflect.apply(method, receiver, values);
}

function entriesOf(object: object): unknown[] {
  const isMap = Object.prototype.toString.call(object) === "[object Map]";
  return isMap
    ? [...(object as Map<unknown, unknown>)].flat()
    : Object.keys(object).flatMap((name) => [name, ownValue(object, name)]);
}

function refuse(): never {
  throw new Error("Java may reach the page's JavaScript only if its tag has the mayscript attribute");
}

/** Does what Java asks about one of these objects, or throws. */
export function answer(reach: Reach, request: number, subject: object, values: unknown[]): unknown {
  if (request === Request.Invoke) {
    return invoke(thrownValues.has(subject) ? undefined : subject, nobody, values, "That object");
  }
  const [key, ...rest] = values;
  const name = typeof key === "string" || typeof key === "number" ? String(key) : "";
  const isPage = reach === "page";
  const method = () => (isPage ? (subject as Members)[name] : methodOf(subject, name));
  switch (request) {
    case Request.Call:
      return invoke(method(), subject, rest, name);
    case Request.HasMethod:
      return typeof method() === "function";
    case Request.ToString:
      return isPage || !isSealedOff(subject) ? String(subject) : Object.prototype.toString.call(subject);
    case Request.Elements:
      return Array.isArray(subject) && !isSealedOff(subject) ? subject : refuse();
    case Request.Entries:
      return isSealedOff(subject) ? [] : entriesOf(subject);
  }
  if (!isPage && (reach === "library" || isSealedOff(subject) || name === "constructor")) refuse();
  switch (request) {
    case Request.Get:
      return isPage ? (subject as Members)[name] : ownValue(subject, name);
    case Request.Set:
      return void (isPage ? Reflect.set(subject, name, rest[0]) : setData(subject, name, rest[0]));
    case Request.Delete:
      return void Reflect.deleteProperty(subject, name);
    default:
      return refuse();
  }
}

/** Runs no setter, and changes no prototype. */
function setData(object: object, name: string, value: unknown): void {
  const own = Object.getOwnPropertyDescriptor(object, name);
  if (own ? !own.writable : name in object) refuse();
  Reflect.set(object, name, value);
}
