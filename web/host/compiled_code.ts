// Runs the modules that the JIT writes. They come from linear memory, which hostile code may own, so a module may
// define nothing but functions of numbers, and it gets only the VM's memory, its functions and one bounded table.

const mostSlots = 2 ** 16;
const mostModules = 4000;
/** Of modules, for each megabyte of the VM's limit on memory. The engine's code for them is a few times larger. */
const bytesForMegabyte = 2 ** 16;
/** A released module may still be on the stack, or hidden in a table, so it counts until it is collected. */
const uncollectedScale = 4;
const largestModule = 4 * 2 ** 20;

/** Custom, type, import, function, export and code. */
const allowedSections = new Set([0, 1, 2, 3, 7, 10]);
const typeSection = 1;
const functionType = 0x60;
const numberTypes = new Set([0x7c, 0x7d, 0x7e, 0x7f]);

/** Whether a module, if it is valid at all, has no memory, table, global, tag, start function or type of objects. */
export function definesOnlyFunctions(bytes: Uint8Array): boolean {
  let position = 8;
  const byte = (): number => bytes[position++] ?? 0;
  const number = (): number => {
    let value = 0;
    for (let scale = 1, part = 0x80; part >= 0x80; scale *= 0x80) {
      part = byte();
      value += (part & 0x7f) * scale;
    }
    return value;
  };
  const each = (isAllowed: () => boolean): boolean => {
    let count = number();
    while (count > 0 && isAllowed()) {
      count--;
    }
    return count === 0;
  };
  const numbers = (): boolean => each(() => numberTypes.has(byte()));
  while (position < bytes.length) {
    const section = byte();
    const size = number();
    const end = position + size;
    if (!allowedSections.has(section) || !(end <= bytes.length)) {
      return false;
    }
    if (section === typeSection && !each(() => byte() === functionType && numbers() && numbers())) {
      return false;
    }
    position = end;
  }
  return true;
}

/** A module lives for as long as a table holds one of its functions. */
interface Installed {
  readonly bytes: number;
  slots: number;
}

/** The imports of vm/embind/wasm_engine.cpp. A place is jit::Engine::Place: 0 for the VM's table, then the slot. */
export class CompiledCode {
  #memory!: WebAssembly.Memory;
  #vmTable!: WebAssembly.Table;
  #directTable = CompiledCode.#newDirectTable();
  #firstSlot = 0;
  readonly #owners = new Map<number, Installed>();
  #modules = 0;
  #bytes = 0;
  readonly #mostBytes: number;
  #uncollectedBytes = 0;
  readonly #collections = new FinalizationRegistry((bytes: number) => {
    this.#uncollectedBytes -= bytes;
  });

  constructor(memoryMb: number) {
    this.#mostBytes = memoryMb * bytesForMegabyte;
  }

  static #newDirectTable(): WebAssembly.Table {
    return new WebAssembly.Table({ element: "anyfunc", initial: 64, maximum: mostSlots });
  }

  attach(memory: WebAssembly.Memory, table: WebAssembly.Table): void {
    this.#memory = memory;
    this.#vmTable = table;
    this.#firstSlot = table.length;
  }

  firstSlot(): number {
    return this.#firstSlot;
  }

  install(address: number, length: number, placesAddress: number, count: number): boolean {
    const { buffer } = this.#memory;
    const bytes = new Uint8Array(buffer, address >>> 0, length >>> 0);
    const places = new Uint32Array(buffer, placesAddress >>> 0, (count >>> 0) * 2);
    const fits =
      length <= largestModule &&
      this.#bytes + length <= this.#mostBytes &&
      this.#uncollectedBytes + length <= this.#mostBytes * uncollectedScale &&
      this.#modules < mostModules;
    if (!fits || count === 0 || places.some((slot) => slot >= mostSlots) || !definesOnlyFunctions(bytes)) {
      return false;
    }
    const module = new WebAssembly.Module(bytes);
    // With a prototype, a module could import what every object inherits.
    const instance = new WebAssembly.Instance(module, Object.setPrototypeOf({ vm: this.#importsOf(module) }, null));
    this.#collections.register(instance, length);
    this.#uncollectedBytes += length;
    const installed = { bytes: length, slots: 0 };
    this.#modules++;
    this.#bytes += length;
    for (let index = 0; index < count; index++) {
      const [table = 0, slot = 0] = places.subarray(index * 2);
      installed.slots++;
      this.#put(table, slot, instance.exports[index]);
      this.#owners.set(this.#keyOf(table, slot), installed);
    }
    return true;
  }

  release(table: number, slot: number): void {
    if (this.#owners.has(this.#keyOf(table, slot))) {
      this.#put(table, slot, null);
    }
  }

  releaseAll(): void {
    for (const key of this.#owners.keys()) {
      this.release(Math.floor(key / mostSlots), key % mostSlots);
    }
    this.#directTable = CompiledCode.#newDirectTable();
  }

  #keyOf(table: number, slot: number): number {
    return (table === 0 ? 0 : mostSlots) + (slot & (mostSlots - 1));
  }

  /** A function is named by its index in the VM's table, and must be one that the VM was built with. */
  #importsOf(module: WebAssembly.Module): WebAssembly.ModuleImports {
    const imports: WebAssembly.ModuleImports = Object.create(null);
    for (const { name } of WebAssembly.Module.imports(module)) {
      if (Number(name) < this.#firstSlot) {
        imports[name] = this.#vmTable.get(Number(name));
      }
    }
    return Object.assign(imports, { memory: this.#memory, table: this.#directTable });
  }

  #put(tableNumber: number, slot: number, value: unknown): void {
    const key = this.#keyOf(tableNumber, slot);
    const previous = this.#owners.get(key);
    this.#owners.delete(key);
    if (previous && --previous.slots === 0) {
      this.#modules--;
      this.#bytes -= previous.bytes;
    }
    const table = tableNumber === 0 ? this.#vmTable : this.#directTable;
    const first = tableNumber === 0 ? this.#firstSlot : 0;
    const used = key % mostSlots;
    if (first + used >= table.length) {
      table.grow(first + Math.min(Math.ceil(used * 1.25) + 64, mostSlots) - table.length);
    }
    table.set(first + used, value);
  }
}
