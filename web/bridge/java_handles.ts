// The Java objects that JavaScript holds. Java keeps each until it is told that JavaScript has let go.
import { type Handle, JavaType, type Owner } from "./java_objects.ts";
import type { Reader } from "./wire.ts";

/** More than a VM can load. The cap is for one that has been taken over. */
const mostTypes = 1 << 16;

/** It keeps the objects alive, since Java's side of it needs them. */
export interface SavedHandles {
  readonly types: ReadonlyMap<number, JavaType>;
  readonly handles: readonly { handle: Handle; object: object | undefined; timesReceived: number }[];
  readonly released: readonly number[];
}

export class JavaHandles {
  /** In a fork, its own object for each of the original VM's. */
  readonly counterparts = new WeakMap<object, object>();
  readonly #owner: Owner;
  readonly #onRelease: () => void;
  readonly #registry = new FinalizationRegistry<Handle>((handle) => this.release(handle));
  #types = new Map<number, JavaType>();
  #byId = new Map<number, Handle>();
  /** Pairs of an id and a count, which Java is yet to hear of. */
  #released: number[] = [];

  constructor(owner: Owner, onRelease: () => void) {
    this.#owner = owner;
    this.#onRelease = onRelease;
  }

  get size(): number {
    return this.#byId.size;
  }

  describe(id: number, description: Reader): void {
    if (this.#types.size >= mostTypes) throw new RangeError(`JavaScript may use at most ${mostTypes} Java classes`);
    this.#types.set(id, new JavaType(description));
  }

  receive(id: number, typeId: number, length: number): object {
    const known = this.#byId.get(id);
    const object = known?.object.deref();
    if (known && object) {
      known.timesReceived++;
      return object;
    }
    if (known) this.release(known);
    const type = this.#types.get(typeId);
    if (!type) throw new RangeError("Java named a class that it has not described");
    return this.#add({ owner: this.#owner, id, type, length, timesReceived: 1 });
  }

  #add(partial: Omit<Handle, "object">): object {
    const [handle, object] = partial.type.instantiate(partial);
    this.#byId.set(handle.id, handle);
    this.#registry.register(object, handle);
    return object;
  }

  release(handle: Handle): void {
    if (handle.timesReceived === 0) return;
    if (this.#released.push(handle.id, handle.timesReceived) === 2) this.#onRelease();
    handle.timesReceived = 0;
    this.#byId.delete(handle.id);
  }

  get hasReleases(): boolean {
    return this.#released.length > 0;
  }

  takeReleases(): number[] {
    return this.#released.splice(0);
  }

  /** Makes every object unusable, without a word to Java. */
  clear(): void {
    for (const handle of this.#byId.values()) handle.timesReceived = 0;
    this.#byId = new Map();
    this.#released = [];
  }

  save(): SavedHandles {
    const handles = [...this.#byId.values()].map((handle) => ({
      handle,
      object: handle.object.deref(),
      timesReceived: handle.timesReceived,
    }));
    return { types: new Map(this.#types), handles, released: [...this.#released] };
  }

  /** Objects from before the save work again, and later ones no longer do. Those of another VM stay that VM's. */
  load(saved: SavedHandles): void {
    this.clear();
    this.#types = new Map(saved.types);
    this.#released = [...saved.released];
    for (const { handle, object, timesReceived } of saved.handles) {
      if (object && handle.owner === this.#owner) {
        handle.timesReceived = timesReceived;
        this.#byId.set(handle.id, handle);
      } else if (object) {
        const { id, type, length } = handle;
        this.counterparts.set(object, this.#add({ owner: this.#owner, id, type, length, timesReceived }));
      } else {
        this.#released.push(handle.id, timesReceived);
      }
    }
  }
}
