// The host gate: everything that a VM can do outside its own memory.
//
// Hostile code may own that memory, so every argument is untrusted. The policy, the mounts, the handles and the
// counts all live here, and each import checks them again whatever the VM has checked already.

import { systemFault } from "./host_volume.ts";
import { type BlockingFetch, HttpExchange, type HttpListener } from "./http.ts";
import type { Plugins } from "./plugins.ts";
import type { Denial, Policy } from "./policy.ts";
import {
  actions,
  changingOpenFlags,
  Fault,
  FileKind,
  type FileStatus,
  fileStatusBytes,
  maximumPathBytes,
  Refusal,
  Topic,
} from "./protocol.ts";
import { bytesResource, listResource, Pipe, plainStatus, type Resource, textResource } from "./resource.ts";
import { type OpenedFile, pipeOf, restoreHandle, type SavedHandle, saveAnswer } from "./saved_handles.ts";
import { locate, type Mounts } from "./volume.ts";

const maximumHandles = 8192;
const maximumDenials = 1000;
const maximumRandomBytes = 65536;
/** While the open handles hold more than this, in requests, answers and listings, no other can be opened. */
const maximumHeldBytes = 128 << 20;

export type OutputStream = 1 | 2;

/** What the gate needs from the host. Byte arrays handed to it are copies, for it to keep. */
export interface GateHost {
  /** All of linear memory, as it is now. */
  memory(): Uint8Array;
  /** Returns false once nobody reads that stream. */
  output(stream: OutputStream, bytes: Uint8Array): boolean;
  /** While this holds, a thread that writes or posts must wait. */
  isOutputFull(): boolean;
  outputLimitReached(): void;
  /** Called once for each distinct denial. */
  denied(denial: Denial): void;
  /** Whether the visitor lets the program reach an origin that the policy does not cover. */
  consent(origin: string): Promise<boolean>;
  message(kind: number, bytes: Uint8Array, pixels: Uint32Array | undefined): void;
  readonly downloaded?: HttpListener["downloaded"];
  /** Asks for one more call of `Gate.input`. */
  inputWanted(): void;
  /** A call that gave WouldBlock may now succeed. */
  wake(): void;
}

export interface GateOptions {
  readonly policy: Policy;
  readonly mounts: Mounts;
  readonly outputBytes: number;
  /** @internal */
  readonly plugins?: Plugins;
  /** Stands in for the network, once the policy has allowed a request. */
  readonly fetch?: HttpListener["fetch"];
}

/** What a copy of the VM's memory counts on outside itself, the standard streams aside. */
export interface SavedGate {
  readonly handles: ReadonlyMap<number, SavedHandle>;
  readonly messages: readonly Uint8Array[];
}

export class Gate {
  readonly #host: GateHost;
  readonly #options: GateOptions;
  readonly #handles = new Map<number, Resource>();
  readonly #files = new WeakMap<Resource, OpenedFile>();
  readonly #denials = new Map<string, Denial>();
  readonly #messages: Uint8Array[] = [];
  readonly #input: Pipe;
  #outputBytes = 0;
  #heldBytes = 0;

  constructor(options: GateOptions, host: GateHost) {
    this.#host = host;
    this.#options = options;
    this.#input = new Pipe(() => host.inputWanted());
    this.#handles.set(0, this.#input).set(1, this.#outputResource(1)).set(2, this.#outputResource(2));
  }

  /** The Wasm imports. Each returns a count or a handle, or a Fault. */
  readonly imports = {
    open: guarded((path: number, length: number, flags: number, mode: number) =>
      this.#atPath(path, length, (flags & changingOpenFlags) !== 0, ({ volume, names }) =>
        this.#add(() => this.#noteFile(volume.open(names, flags, mode), { path: this.#text(path, length), flags })),
      ),
    ),
    status: guarded((path: number, length: number, followLinks: number, result: number) =>
      this.#atPath(path, length, false, ({ volume, names }) =>
        this.#storeStatus(volume.status(names, followLinks !== 0), result),
      ),
    ),
    change: guarded((path: number, length: number, change: number, first: number, second: number) =>
      this.#atPath(path, length, true, ({ volume, names }) =>
        volume.change?.(names, change, finite(first), finite(second)),
      ),
    ),
    rename: guarded((path: number, length: number, targetPath: number, targetLength: number) =>
      this.#atPath(path, length, true, ({ volume, names }) =>
        this.#atPath(targetPath, targetLength, true, (target) => volume.rename?.(names, target.volume, target.names)),
      ),
    ),
    read: guarded((handle: number, target: number, length: number, position: number) =>
      this.#get(handle, "read").read(this.#bytes(target, length), offset(position)),
    ),
    write: guarded((handle: number, source: number, length: number, position: number) =>
      this.#get(handle, "write").write(this.#bytes(source, length), offset(position)),
    ),
    resize: guarded((handle: number, size: number) => this.#get(handle, "resize").resize(offset(size))),
    sync: guarded((handle: number) => this.#get(handle, "status").sync?.()),
    describe: guarded((handle: number, result: number) =>
      this.#storeStatus(this.#get(handle, "status").status(), result),
    ),
    close: guarded((handle: number) => {
      const resource = this.#get(handle, "status");
      this.#handles.delete(handle);
      this.#heldBytes -= resource.heldBytes ?? 0;
      resource.close?.();
    }),
    request: guarded((topic: number, bytes: number, length: number) =>
      this.#add(() => this.#answer(topic, this.#bytes(bytes, length))),
    ),
    post: guarded(
      (kind: number, bytes: number, length: number, pixels: number, scan: number, width: number, height: number) =>
        this.#host.isOutputFull()
          ? Fault.WouldBlock
          : void this.#host.message(
              kind,
              this.#bytes(bytes, length).slice(),
              pixels === 0 ? undefined : this.#copyRectangle(pixels, scan, width, height),
            ),
    ),
    random: guarded((target: number, length: number) => {
      const bytes = this.#bytes(target, Math.min(length, maximumRandomBytes));
      bytes.set(crypto.getRandomValues(new Uint8Array(bytes.length)));
      return bytes.length;
    }),
    deny: guarded((action: number, target: number, length: number) =>
      this.#deny(actions[action] ?? refuse(Fault.Invalid), this.#text(target, Math.min(length, maximumPathBytes))),
    ),
  };

  /** Each distinct refusal, in order, up to a thousand. */
  get denials(): Denial[] {
    return [...this.#denials.values()];
  }

  get outputBytes(): number {
    return this.#outputBytes;
  }

  /** More of stdin, or null for its end. */
  input(bytes: Uint8Array | null): void {
    if (bytes) {
      this.#input.push(bytes);
    } else {
      this.#input.end("complete");
    }
    this.#host.wake();
  }

  send(kind: number, bytes: Uint8Array): void {
    const message = new Uint8Array(4 + bytes.length);
    new DataView(message.buffer).setInt32(0, kind);
    message.set(bytes, 4);
    this.#messages.push(message);
    this.#host.wake();
  }

  /** Has each answer that is under way arrive, whether or not the VM reads it. Returns false once all have. */
  readAhead(): boolean {
    return this.#ownHandles().filter(([, resource]) => pipeOf(resource)?.readAhead()).length > 0;
  }

  save(): SavedGate {
    const save = (resource: Resource) => this.#files.get(resource) ?? saveAnswer(resource);
    const handles = new Map(this.#ownHandles().map(([handle, resource]) => [handle, save(resource)]));
    return { handles, messages: [...this.#messages] };
  }

  /** For a gate that the VM has not used yet. Its own policy and mounts decide what can be opened again. */
  restore({ handles, messages }: SavedGate): void {
    for (const [handle, saved] of handles) {
      const resource = restoreHandle(saved, this.#options.mounts);
      this.#handles.set(handle, "path" in saved ? this.#noteFile(resource, saved) : resource);
    }
    this.#messages.unshift(...messages);
  }

  /** Finishes the requests that the VM waits for, when a script that waits for the VM holds up the event loop. */
  hurry(fetchNow: BlockingFetch, evenIfSent: boolean): void {
    for (const resource of this.#handles.values()) {
      if (resource instanceof HttpExchange) {
        resource.hurry(fetchNow, evenIfSent);
      }
    }
  }

  /** Closes the program's files and ends its requests. */
  dispose(): void {
    for (const resource of this.#handles.values()) {
      guarded(() => (resource.abandon ?? resource.close)?.call(resource))();
    }
    this.#handles.clear();
  }

  #ownHandles(): [number, Resource][] {
    return [...this.#handles].filter(([handle]) => handle > 2);
  }

  #noteFile(resource: Resource, file: OpenedFile): Resource {
    this.#files.set(resource, file);
    return resource;
  }

  #bytes(address: number, length: number): Uint8Array {
    const memory = this.#host.memory();
    const start = address >>> 0;
    if (!(length >= 0 && start + length <= memory.length)) {
      refuse(Fault.Invalid);
    }
    return memory.subarray(start, start + length);
  }

  #text(address: number, length: number): string {
    if (length > maximumPathBytes) {
      refuse(Fault.NameTooLong);
    }
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(this.#bytes(address, length));
  }

  #storeStatus(status: FileStatus, address: number): void {
    const fields = BigInt64Array.of(status.mode, status.size, status.identity, status.modified, status.accessed);
    this.#bytes(address, fileStatusBytes).set(new Uint8Array(fields.buffer));
  }

  #copyRectangle(address: number, scan: number, width: number, height: number): Uint32Array {
    if (!(width > 0 && height > 0 && scan >= width && address % 4 === 0)) {
      refuse(Fault.Invalid);
    }
    const bytes = this.#bytes(address, ((height - 1) * scan + width) * 4);
    const source = new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
    const pixels = new Uint32Array(width * height);
    for (let row = 0; row < height; row++) {
      pixels.set(source.subarray(row * scan, row * scan + width), row * width);
    }
    return pixels;
  }

  #atPath<T>(address: number, length: number, changes: boolean, act: (place: ReturnType<typeof locate>) => T): T {
    const path = this.#text(address, length);
    try {
      const place = locate(this.#options.mounts, path);
      if (changes && !place.volume.change) {
        refuse(Fault.Denied);
      }
      return act(place);
    } catch (error) {
      if (error instanceof Refusal && error.fault === Fault.Denied) {
        this.#deny(changes ? "write" : "read", path);
      }
      throw error;
    }
  }

  #deny(action: Denial["action"], target: string): void {
    const key = `${action} ${target}`;
    if (this.#denials.size < maximumDenials && !this.#denials.has(key)) {
      this.#denials.set(key, { action, target });
      this.#host.denied({ action, target });
    }
  }

  #add(create: () => Resource): number {
    let handle = 3;
    while (this.#handles.has(handle)) {
      handle++;
    }
    if (handle >= maximumHandles || this.#heldBytes > maximumHeldBytes) {
      refuse(Fault.TooManyOpen);
    }
    const resource = create();
    this.#handles.set(handle, resource);
    this.#heldBytes += resource.heldBytes ?? 0;
    return handle;
  }

  #get<Method extends keyof Resource>(handle: number, method: Method): Resource & Required<Pick<Resource, Method>> {
    const resource = this.#handles.get(handle);
    return resource?.[method] ? (resource as Resource & Required<Pick<Resource, Method>>) : refuse(Fault.BadHandle);
  }

  #answer(topic: number, request: Uint8Array): Resource {
    switch (topic) {
      case Topic.Http:
        return new HttpExchange(request, this.#options.policy, {
          consent: (origin) => this.#host.consent(origin),
          denied: (url) => this.#deny("net", url),
          fetch: this.#options.fetch,
          progressed: () => this.#host.wake(),
          downloaded: this.#host.downloaded,
        });
      case Topic.Message:
        return bytesResource(this.#messages.shift() ?? refuse(Fault.WouldBlock));
      case Topic.TimeZone:
        return textResource(Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC");
      case Topic.Environment:
        return listResource(grantedEnvironment(this.#options.policy));
      case Topic.Plugin:
        return this.#options.plugins?.answer(request) ?? refuse(Fault.Invalid);
      default:
        return refuse(Fault.Invalid);
    }
  }

  #outputResource(stream: OutputStream): Resource {
    return {
      status: () => plainStatus(FileKind.Pipe | 0o600, 0),
      write: (source) => {
        if (this.#host.isOutputFull()) {
          return Fault.WouldBlock;
        }
        const allowed = source.slice(0, Math.min(source.length, this.#options.outputBytes - this.#outputBytes));
        const isOverLimit = allowed.length < source.length;
        this.#outputBytes += allowed.length;
        const isRead = allowed.length === 0 || this.#host.output(stream, allowed);
        if (isOverLimit) {
          this.#host.outputLimitReached();
        }
        return isRead ? source.length : Fault.BrokenPipe;
      },
    };
  }
}

/** Names and values in turn. */
function grantedEnvironment(policy: Policy): string[] {
  const environment = globalThis.process?.env ?? {};
  return (policy.env ?? []).flatMap((name) => {
    const value = environment[name];
    return typeof value === "string" ? [name, value] : [];
  });
}

function refuse(fault: number): never {
  throw new Refusal(fault);
}

function finite(value: number): number {
  return Number.isFinite(value) ? value : refuse(Fault.Invalid);
}

function offset(value: number): number {
  return Number.isSafeInteger(value) && value >= 0 ? value : refuse(Fault.Invalid);
}

/** Turns refusals and the system's errors into results. Any other error is the host's, and ends the VM. */
function guarded<Arguments extends number[]>(call: (...values: Arguments) => unknown) {
  return (...values: Arguments): number => {
    try {
      const result = call(...values);
      return typeof result === "number" ? result : 0;
    } catch (error) {
      const fault = error instanceof Refusal ? error.fault : systemFault(error);
      if (fault === undefined) {
        throw error;
      }
      return fault;
    }
  };
}
