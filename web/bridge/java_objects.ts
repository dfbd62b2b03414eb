// What a Java object or class looks like in JavaScript.
import { Operation, type Reader } from "./wire.ts";

/** Its members are known only when it runs. `rebrew types` writes declarations for a jar. */
// biome-ignore lint/suspicious/noExplicitAny: any member may be there, with any type.
export type JavaObject = any;

/** An exception that Java threw. The message is what its `toString` gives. */
export class JavaError extends Error {
  override readonly name = "JavaError";
  /** The exception's class, such as "java.io.IOException". */
  readonly javaClass: string;
  declare readonly javaStack: string;
  /** The Throwable itself. */
  declare readonly exception: JavaObject;

  constructor(message: string, javaStack: string, exception: object) {
    super(message);
    this.javaClass = handleOf(exception)?.type.name ?? "";
    Object.defineProperties(this, { javaStack: { value: javaStack }, exception: { value: exception } });
    this.stack = `${this.name}: ${javaStack || `${message}\n`}${(this.stack ?? "").replace(`Error: ${message}\n`, "").replace(/^Java/, "")}`;
  }
}

/** What an object needs of its bridge. */
export interface Owner {
  readonly isSynchronous: boolean;
  readonly isLiveConnect: boolean;
  perform(operation: number, handle: Handle, index: number, values?: unknown[], signature?: string): unknown;
  release(handle: Handle): void;
}

export interface Handle {
  readonly owner: Owner;
  readonly id: number;
  readonly type: JavaType;
  /** Of an array, and otherwise -1. */
  readonly length: number;
  object: WeakRef<object>;
  /** Zero once it has been given back. */
  timesReceived: number;
}

const handles = new WeakMap<object, Handle>();

export const handleOf = (value: unknown): Handle | undefined => handles.get(value as object);

/** Makes a second object, such as an applet's element, stand for the same Java object when it is an argument. */
export function alias(standIn: object, object: object | undefined): void {
  const handle = handleOf(object);
  if (handle) handles.set(standIn, handle);
  else handles.delete(standIn);
}

function receiverOf(object: unknown, type: JavaType): Handle {
  const handle = handleOf(object);
  if (handle?.type !== type) throw new TypeError(`A member of ${type.name} was used without its object`);
  return handle;
}

const names = (reader: Reader) => reader.string().split(";").filter(Boolean);

/** A Java method of this name would make each of its objects a promise. */
const reservedName = "then";

/** The public members of a class's instances, or of its static side. It serves any VM forked from this one too. */
export class JavaType {
  readonly isStatic: boolean;
  readonly name: string;
  readonly #supertypes: string[];
  readonly methods: string[];
  readonly fields: string[];
  #prototype: object | undefined;

  constructor(description: Reader) {
    this.isStatic = description.word() !== 0;
    this.#supertypes = names(description);
    this.name = this.#supertypes[0];
    this.methods = names(description);
    this.fields = names(description);
  }

  /** Gives the handle its object. */
  instantiate(handle: Omit<Handle, "object">): [Handle, object] {
    const object = this.isStatic ? this.#createClass() : Object.create(this.#instancePrototype());
    if (handle.length >= 0) Object.defineProperty(object, "length", { value: handle.length });
    const complete = handle as Handle;
    complete.object = new WeakRef(object);
    handles.set(object, complete);
    return [complete, object];
  }

  #instancePrototype(): object {
    if (!this.#prototype) {
      const base = { ...commonMembers, [Symbol.toStringTag]: this.name };
      if (this.name.endsWith("[]") || this.#supertypes.includes("java.lang.Iterable")) Object.assign(base, iterators);
      this.#prototype = this.#addMembers(Object.create(this.#withOtherNames(base)));
    }
    return this.#prototype;
  }

  /** Static methods work apart from their class, as those of Math do. */
  #createClass(): object {
    const construct = (values: unknown[]) => this.#perform(javaClass, Operation.Construct, 0, values);
    // biome-ignore lint/complexity/useArrowFunction: `new` does not take an arrow function.
    const javaClass: object = function (...values: unknown[]) {
      return construct(values);
    };
    Object.defineProperties(javaClass, {
      name: { value: this.name },
      [Symbol.hasInstance]: {
        value: (value: unknown) => {
          const type = handleOf(value)?.type;
          return type !== undefined && !type.isStatic && type.#supertypes.includes(this.name);
        },
      },
    });
    return Object.setPrototypeOf(this.#addMembers(javaClass, javaClass), this.#withOtherNames(Function.prototype));
  }

  #perform(object: unknown, operation: number, index: number, values?: unknown[], signature?: string): unknown {
    const handle = receiverOf(object, this);
    return handle.owner.perform(operation, handle, index, values, signature);
  }

  /** A method hides a field of the same name. */
  #addMembers(holder: object, receiver?: object): object {
    const type = this;
    const define = (name: string, member: PropertyDescriptor) =>
      name !== reservedName && Reflect.defineProperty(holder, name, { ...member, configurable: true });
    this.fields.forEach((name, index) => {
      define(name, {
        get() {
          return type.#perform(receiver ?? this, Operation.Get, index);
        },
        set(value) {
          type.#perform(receiver ?? this, Operation.Set, index, [value]);
        },
      });
    });
    this.methods.forEach((name, index) => {
      define(name, {
        writable: true,
        value(...values: unknown[]) {
          return type.#perform(receiver ?? this, Operation.Call, index, values);
        },
      });
    });
    return holder;
  }

  /** The names that cannot be listed: an array's indexes, "name(int)" for one overload, and wrong letter case. */
  #withOtherNames(base: object): object {
    const indexOf = (key: string | symbol, receiver: unknown) =>
      typeof key === "string" && /^\d{1,10}$/.test(key) && (handleOf(receiver)?.length ?? -1) >= 0
        ? Math.min(Number(key), 2 ** 31 - 1)
        : undefined;
    return new Proxy(base, {
      get: (_base, key, receiver) => {
        const index = indexOf(key, receiver);
        if (index !== undefined) {
          return index < receiver.length ? this.#perform(receiver, Operation.GetElement, index) : undefined;
        }
        return typeof key === "symbol" || key in base ? Reflect.get(base, key, receiver) : this.#other(key, receiver);
      },
      set: (_base, key, value, receiver) => {
        const index = indexOf(key, receiver);
        if (index === undefined) return Reflect.set(base, key, value, receiver);
        this.#perform(receiver, Operation.SetElement, index, [value]);
        return true;
      },
    });
  }

  #other(key: string, receiver: JavaObject): unknown {
    const [, name, signature] = /^([^(]*)\((.*)\)$/.exec(key) ?? [];
    const index = name === "" && this.isStatic ? 0 : this.methods.indexOf(name);
    if (index >= 0) {
      const perform = (values: unknown[]) =>
        this.#perform(receiver, name === "" ? Operation.Construct : Operation.Call, index, values, signature);
      // biome-ignore lint/complexity/useArrowFunction: `new` does not take an arrow function.
      return function (...values: unknown[]) {
        return perform(values);
      };
    }
    // Internet Explorer ignored the case of a member's name, and pages came to rely on that.
    if (!handleOf(receiver)?.owner.isLiveConnect || key === reservedName) return undefined;
    const matches = (member: string) => member.toLowerCase() === key.toLowerCase() && member !== reservedName;
    const member = this.methods.find(matches) ?? this.fields.find(matches);
    return member === undefined ? undefined : receiver[member];
  }
}

const commonMembers = {
  /** A conversion cannot wait for a promise. */
  [Symbol.toPrimitive](this: JavaObject) {
    const handle = handleOf(this);
    return handle?.owner.isSynchronous ? this.toString() : `[Java ${handle?.type.name}]`;
  },
  [(Symbol as { dispose?: symbol }).dispose ?? Symbol.for("Symbol.dispose")](this: object) {
    const handle = handleOf(this);
    handle?.owner.release(handle);
  },
};

const isArray = (object: object) => (handleOf(object)?.length ?? -1) >= 0;

const iterators = {
  *[Symbol.iterator](this: JavaObject) {
    if (!handleOf(this)?.owner.isSynchronous) throw new TypeError("Use `for await` on a Java object of this VM");
    if (isArray(this)) for (let index = 0; index < this.length; index++) yield this[index];
    else for (const iterator = this.iterator(); iterator.hasNext(); ) yield iterator.next();
  },
  async *[Symbol.asyncIterator](this: JavaObject) {
    if (isArray(this)) for (let index = 0; index < this.length; index++) yield this[index];
    else for (const iterator = await this.iterator(); await iterator.hasNext(); ) yield iterator.next();
  },
};
