// web/bridge owns JavaScript's end of the bridge to Java, for LiveConnect and for `createVM`. The other end is
// rebrew.bridge, and nothing that comes from there is trusted.
//
// Neither side calls the other. A Java thread posts a message and waits, so a function of JavaScript's never runs with
// the VM on the stack. A synchronous call is the same exchange, with the caller running the VM until the answer comes.

import { JavaHandles, type SavedHandles } from "./java_handles.ts";
import { type Handle, handleOf, JavaError, type JavaObject } from "./java_objects.ts";
import { answer, type Reach, ScriptObjects, thrownValues } from "./script_objects.ts";
import { bytesOf, idOf, readList, readValue, type Tables, writeList, writeValue } from "./values.ts";
import { Operation, type Reader, Request, Tag, Writer } from "./wire.ts";

/** What a bridge needs of the VM that it leads to. */
export interface Link {
  readonly isSynchronous: boolean;
  readonly isLiveConnect: boolean;
  /** Does not keep the writer's words. */
  send(message: Writer): void;
  /** Only if synchronous. Throws if the call takes too long, or the VM ends. */
  runUntil(call: { readonly isOver: boolean }): void;
  /** A call has begun or ended, or Java has let go of something. */
  changed?(bridge: Bridge): void;
  offered(bridge: Bridge, key: number, object: JavaObject): void;
  /** Answers the requests that need a page, or throws. */
  askPage?(bridge: Bridge, request: number, subject: object | undefined, values: unknown[]): unknown;
}

interface Call {
  readonly line: number;
  /** Held until the answer, so that none of them is released ahead of the call. */
  readonly subject: object | undefined;
  readonly values: unknown[];
  isOver: boolean;
  hasFailed: boolean;
  outcome: unknown;
  settle: (() => void) | undefined;
}

export interface SavedBridge {
  readonly handles: SavedHandles;
  readonly scriptObjects: ScriptObjects;
  readonly lines: readonly number[];
}

const noValues: unknown[] = [];
const largestKeptWriter = 1 << 14;

export class Bridge implements Tables {
  readonly isSynchronous: boolean;
  readonly isLiveConnect: boolean;
  readonly handles = new JavaHandles(this, () => queueMicrotask(() => this.#sendReleasesIfIdle()));
  scriptObjects = new ScriptObjects();
  reach: Reach;
  readonly #link: Link;
  readonly #home: number;
  readonly #calls = new Map<number, Call>();
  /** Of the Java threads that wait for an answer from here. A call made meanwhile runs on the last of them. */
  #lines: number[] = [];
  #lastCall = 0;
  #overdue: Call | undefined;
  #spareWriter: Writer | undefined;
  #ending: Error | undefined;

  constructor(link: Link, home: number) {
    this.#link = link;
    this.#home = home;
    this.isSynchronous = link.isSynchronous;
    this.isLiveConnect = link.isLiveConnect;
    this.reach = link.isLiveConnect ? "passed" : "library";
  }

  /** The number of the call that has been under way for longest. */
  get oldestCall(): number | undefined {
    return this.#calls.keys().next().value;
  }

  get isClosed(): boolean {
    return this.#ending !== undefined;
  }

  owns(object: unknown): boolean {
    return handleOf(object)?.owner === this;
  }

  importClass(name: string): JavaObject {
    return this.perform(Operation.Import, undefined, 0, noValues, name);
  }

  perform(operation: number, handle: Handle | undefined, index: number, values = noValues, text?: string): unknown {
    if (!this.isSynchronous) {
      return new Promise((resolve, reject) => {
        const call = this.#start(operation, handle, index, values, text);
        call.settle = () => (call.hasFailed ? reject : resolve)(call.outcome);
        this.#link.changed?.(this);
      });
    }
    // Each would otherwise hold up the caller for as long again, behind the one that is stuck.
    if (this.#overdue?.isOver === false && this.#lines.length === 0) {
      throw new Error("Java is still busy with an earlier call, which ran past its deadline");
    }
    const call = this.#start(operation, handle, index, values, text);
    try {
      this.#link.runUntil(call);
    } catch (error) {
      if (call.line === this.#home) this.#overdue = call;
      throw error;
    }
    if (call.hasFailed) throw call.outcome;
    return call.outcome;
  }

  #start(operation: number, handle: Handle | undefined, index: number, values: unknown[], text?: string): Call {
    if (this.#ending) throw this.#ending;
    const line = this.#lines.length > 0 ? this.#lines[this.#lines.length - 1] : this.#home;
    this.#sendReleasesIfIdle();
    const number = (this.#lastCall + 1) | 0;
    this.#lastCall = number;
    const writer = this.#write(line, operation, number);
    if (handle) writer.word(idOf(handle)).word(index);
    if (operation === Operation.Call || operation === Operation.Construct) writeList(this, writer, values);
    else if (values.length > 0) writeValue(this, writer, values[0]);
    if (text !== undefined) writer.string(text);
    const subject = this.isSynchronous ? undefined : handle?.object.deref();
    const call = { line, subject, values, isOver: false, hasFailed: false, outcome: undefined, settle: undefined };
    this.#calls.set(number, call);
    this.#send(writer);
    return call;
  }

  /** Writing a value may run a getter, which may make a call of its own. */
  #write(line: number, operation: number, subject: number): Writer {
    const writer = this.#spareWriter ?? new Writer();
    this.#spareWriter = undefined;
    return writer.start(line, operation, subject);
  }

  #send(writer: Writer): void {
    this.#link.send(writer);
    if (writer.words.length <= largestKeptWriter) this.#spareWriter = writer;
  }

  /** A call that has not been answered may not have read its arguments yet, so they are released after it. */
  release(handle: Handle): void {
    const object = handle.object.deref();
    const uses = (values: unknown[]): boolean =>
      values.some((value) => value === object || (Array.isArray(value) && !this.isLiveConnect && uses(value)));
    const user = [...this.#calls.values()].findLast((call) => call.subject === object || uses(call.values));
    const settle = user?.settle;
    if (!user || !settle) {
      this.handles.release(handle);
      return;
    }
    user.settle = () => {
      settle();
      this.release(handle);
    };
  }

  #sendReleasesIfIdle(): void {
    if (this.#calls.size === 0) this.#sendReleases(this.#home);
  }

  #sendReleases(line: number): void {
    if (!this.handles.hasReleases || this.#ending) return;
    const writer = this.#write(line, Operation.Release, 0);
    for (const word of this.handles.takeReleases()) writer.word(word);
    this.#send(writer);
  }

  /** Takes a message after its first word. Throws for one that our own Java would not send. */
  receive(reader: Reader): void {
    const operation = reader.word();
    const subject = reader.word();
    switch (operation) {
      case Operation.Return:
      case Operation.Throw:
        this.#takeAnswer(subject, operation === Operation.Throw, reader);
        break;
      case Operation.Describe:
        this.handles.describe(subject, reader);
        break;
      case Operation.Offer:
        this.#link.offered(this, subject, readValue(this, reader));
        break;
      case Operation.Request:
        this.#serve(subject, reader);
        break;
      case Operation.Release:
        while (reader.hasNext) this.scriptObjects.release(reader.word(), reader.count());
        this.#link.changed?.(this);
        break;
      case Operation.Closed:
        if (subject === this.#home) this.close(new Error("The applet has been destroyed"));
        else this.#abandon(subject);
        break;
      default:
        throw new RangeError("Java sent a message of an unknown kind");
    }
  }

  #takeAnswer(number: number, hasFailed: boolean, reader: Reader): void {
    const call = this.#calls.get(number);
    const value = readValue(this, reader);
    if (hasFailed) {
      this.#finish(number, true, toError(value, reader.string(), reader.string()));
      return;
    }
    while (reader.hasNext) {
      const argument = call?.values[reader.count()];
      if (typeof argument !== "object" || argument === null) break;
      const changed = bytesOf(Object(readValue(this, reader)));
      const original = bytesOf(argument);
      if (changed && original?.length === changed.length) original.set(changed);
    }
    this.#finish(number, false, value);
  }

  #finish(number: number, hasFailed: boolean, outcome: unknown): void {
    const call = this.#calls.get(number);
    if (!call) return;
    this.#calls.delete(number);
    call.isOver = true;
    call.hasFailed = hasFailed;
    call.outcome = outcome;
    if (call.settle) {
      call.settle();
      this.#sendReleasesIfIdle();
      this.#link.changed?.(this);
    }
  }

  #serve(line: number, reader: Reader): void {
    const request = reader.word();
    const id = reader.word();
    const subject = id === 0 ? undefined : this.scriptObjects.get(id);
    const values = readList(this, reader);
    const isCopy = request === Request.Elements || request === Request.Entries;
    const succeed = (result: unknown) => {
      const writer = this.#write(line, Operation.Return, 0);
      if (isCopy) writeList(this, writer.word(Tag.List), result as unknown[]);
      else writeValue(this, writer, result);
      this.#reply(line, writer);
    };
    const fail = (thrown: unknown) => this.#reply(line, this.#writeThrown(line, thrown));
    this.#lines.push(line);
    try {
      const needsPage = !subject || request === Request.Eval;
      const result = needsPage ? this.#askPage(request, subject, values) : answer(this.reach, request, subject, values);
      if (result instanceof Promise && !this.isSynchronous && !this.isLiveConnect) result.then(succeed).catch(fail);
      else succeed(result);
    } catch (thrown) {
      fail(thrown);
    }
  }

  #askPage(request: number, subject: object | undefined, values: unknown[]): unknown {
    if (!this.#link.askPage) throw new Error("There is no page for Java to reach");
    return this.#link.askPage(this, request, subject, values);
  }

  #writeThrown(line: number, thrown: unknown): Writer {
    const writer = this.#write(line, Operation.Throw, 0);
    const handle = handleOf(thrown instanceof JavaError ? thrown.exception : thrown);
    if (handle?.owner === this && handle.timesReceived > 0) {
      writer.word(Tag.JavaObject).word(handle.id);
    } else if (Object(thrown) === thrown) {
      thrownValues.add(thrown as object);
      writer
        .word(Tag.ScriptObject)
        .word(this.scriptObjects.export(thrown as object))
        .word(0);
    } else {
      writer.word(Tag.Undefined);
    }
    return writer.string(describeThrown(thrown));
  }

  #reply(line: number, writer: Writer): void {
    if (!this.#lines.includes(line)) return;
    this.#lines.splice(this.#lines.lastIndexOf(line), 1);
    this.#sendReleases(line);
    this.#send(writer);
  }

  #abandon(line: number): void {
    this.#lines = this.#lines.filter((other) => other !== line);
    this.#failCalls(new Error("The Java thread that was making this call has been stopped"), line);
  }

  #failCalls(error: Error, line?: number): void {
    for (const [number, call] of [...this.#calls]) {
      if (line === undefined || call.line === line) this.#finish(number, true, error);
    }
  }

  /** Fails the calls under way, and all later ones, and lets go of everything. */
  close(reason: Error): void {
    this.#ending ??= reason;
    this.#lines = [];
    this.handles.clear();
    this.scriptObjects = new ScriptObjects();
    this.#failCalls(reason);
  }

  /** All that must go with a copy of the VM's memory. */
  save(): SavedBridge {
    return { handles: this.handles.save(), scriptObjects: this.scriptObjects.copy(), lines: [...this.#lines] };
  }

  load(saved: SavedBridge): void {
    const reason = new Error("The VM was restored from a copy during this call");
    this.close(reason);
    this.#ending = undefined;
    this.handles.load(saved.handles);
    this.scriptObjects = saved.scriptObjects.copy();
    for (const line of saved.lines) this.#send(this.#writeThrown(line, reason));
  }
}

function toError(thrown: unknown, message: string, javaStack: string): unknown {
  if (thrown === undefined) return new TypeError(message);
  return handleOf(thrown) ? new JavaError(message, javaStack, thrown as object) : thrown;
}

function describeThrown(thrown: unknown): string {
  try {
    return String(thrown);
  } catch {
    return "an exception that has no text";
  }
}
