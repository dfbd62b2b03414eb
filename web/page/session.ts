// One VM, and the applets of one code base that run in it.
import type { Bridge } from "../bridge/bridge.ts";
import type { JavaObject } from "../bridge/java_objects.ts";
import { type SavedBridges, Switchboard } from "../bridge/switchboard.ts";
import { bridgeKind, Request } from "../bridge/wire.ts";
import { prepareBlockingFetch } from "../host/blocking_fetch.ts";
import type { Checkpoint } from "../host/checkpoint.ts";
import { watchDownloads } from "../host/download_meter.ts";
import { startVmInWorker } from "../host/in_worker.ts";
import { startVm } from "../host/start.ts";
import type { Progress, SteppedVm, Vm, VmListener, VmOptions } from "../host/vm.ts";
import { startValues } from "./applet_vm.ts";
import { Consent } from "./consent.ts";
import type { AppletDescription } from "./description.ts";
import { handlerOf, type Outlet, Outlets } from "./outlets.ts";
import { type Box, channelKind, decode, encode, type Handlers, type Send } from "./protocol.ts";
import { Scene, type Statement } from "./scene.ts";

/** What a session needs of an applet's element, which may be in another frame. */
export interface AppletView {
  element: HTMLElement;
  /** Where the surface goes. */
  stage: HTMLElement;
  Outlet: typeof Outlet;
  progress(progress: Progress): void;
  /** Scripts may call it from now on: when `init` has returned, or earlier if it has turned to the page itself. */
  offered(applet: JavaObject, bridge: Bridge, isInitialized: boolean): void;
  running(): void;
  stopped(): void;
  failed(error: Error): void;
  trouble(text: string, isGrave: boolean): void;
  /** The frame that ran the VM has gone. */
  orphaned(): void;
  log(level: "log" | "error", text: string): void;
  status(text: string): void;
  resize(width: number, height: number): void;
  /** Returns why it may not. */
  showDocument(address: string, target: string): string | undefined;
  /** For a checkpoint. */
  save(): SavedView;
}

export interface SavedView {
  /** Ends whatever the element is running by now. */
  leave(): void;
  /** Makes the saved applet the element's again. */
  resume(): void;
}

interface Applet {
  readonly view: AppletView;
  readonly mayScript: boolean;
  readonly label: string;
}

/** All the applets of one VM at one moment. */
interface SavedSession {
  readonly memory: Checkpoint;
  readonly bridges: SavedBridges;
  readonly statements: readonly Statement[];
  readonly applets: ReadonlyMap<number, Applet & { readonly saved: SavedView }>;
}

export interface AppletHandle {
  /** Resolves when the applet has ended. Its view hears nothing further but its last output. */
  destroy(): Promise<void>;
  /** Runs a VM on the page's thread until something holds. Does nothing if the VM is yet to be loaded. */
  runUntil(holds: () => boolean): void;
  /** Asks why it shows nothing. Its view hears of it, if there is a likely cause. */
  explainBlankBox(tagHasParameters: boolean): void;
  /** Gives what brings its whole VM back to this moment, even after that has ended. */
  checkpoint(): Promise<() => Promise<void>>;
}

export interface SessionOptions {
  readonly vm: VmOptions;
  readonly thread: "page" | "worker";
}

/** An applet has a second to stop, after which Java ends it. Past this limit the VM is not answering. */
const destroyDeadlineMs = 3000;
const defaultCallTimeoutMs = 10_000;

export class Session {
  readonly #options: SessionOptions;
  readonly #setOpen: (isOpen: boolean) => void;
  #vm!: Vm & Partial<SteppedVm>;
  readonly #switchboard: Switchboard;
  readonly #applets = new Map<number, Applet>();
  /** For the applets being destroyed, what to call when each has ended. */
  readonly #farewells = new Map<number, () => void>();
  #consent!: Consent;
  /** Aborted when the VM is let go, after which nothing of it is heard. */
  #listening!: AbortController;
  #scene = new Scene();
  #onRedrawn = () => {};
  /** A VM on this thread posts from inside Wasm, where a listener of the page's must not run: it might call Java. */
  readonly #inbox: [bytes: Uint8Array, words: Uint32Array | undefined][] = [];
  readonly #downloads = { here: { loaded: 0, total: 0 }, inWorker: { loaded: 0, total: 0 } };
  #stopMeter!: () => void;
  #lastAppletId = 0;
  /** What the VM itself last wrote to standard error, which is where it explains a failure to start. */
  #lastWords = "";

  readonly #send: Send = (name, ...values) => {
    if (name === "bounds") this.#scene.moved(values[0], values.slice(1));
    this.#vm.send(channelKind, encode([name, ...values]));
  };
  readonly #outlets = new Outlets(this.#send);

  constructor(options: SessionOptions, setOpen: (isOpen: boolean) => void) {
    const { thread } = options;
    this.#options = options;
    this.#setOpen = setOpen;
    this.#open();
    this.#switchboard = new Switchboard(this.#vm, {
      isLiveConnect: true,
      checkDeadline: thread === "page" ? (waitedMs) => this.#checkDeadline(waitedMs) : undefined,
      offered: (bridge, key, applet) => {
        if (this.#applets.get(Math.abs(key))?.mayScript) bridge.reach = "page";
        this.#attached(Math.abs(key))?.offered(applet, bridge, key > 0);
      },
      askPage: (...request) => this.#askPage(...request),
      corrupted: (error) => this.#fail(error),
    });
  }

  #open(checkpoint?: Checkpoint): void {
    const { vm, thread } = this.#options;
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    this.#consent = new Consent(vm.codeBase ?? "");
    if (thread === "page") prepareBlockingFetch();
    this.#stopMeter = watchDownloads((progress) => this.#showProgress({ here: progress }));
    this.#vm = (thread === "page" ? startVm : startVmInWorker)({ ...vm, checkpoint }, this.#listener(signal));
    void this.#vm.finished
      .then(({ status, reason }) => new Error(`The Java VM ended (${reason ?? status}). ${this.#lastWords}`.trim()))
      .catch((error: Error) => error)
      .then((error) => signal.aborted || this.#fail(error));
    addEventListener("pagehide", (event) => event.persisted || this.#abandon(), { signal });
  }

  #close(reason: string): void {
    if (this.#listening.signal.aborted) return;
    this.#listening.abort();
    this.#stopMeter();
    this.#consent.close();
    this.#switchboard.close(new Error(reason));
    this.#vm.stop();
  }

  #listener(signal: AbortSignal): VmListener {
    const decoder = new TextDecoder();
    return {
      output: (_stream, bytes) => {
        this.#lastWords = (this.#lastWords + decoder.decode(bytes, { stream: true })).slice(-2000);
      },
      consent: (origin) => this.#consent.mayConnect(origin),
      progress: (progress) => this.#showProgress({ inWorker: progress }),
      message: (kind, bytes, words) => {
        if (signal.aborted) return;
        if (kind === bridgeKind) this.#switchboard.receive(words);
        else if (this.#inbox.push([bytes, words]) === 1) queueMicrotask(() => this.#drain());
      },
    };
  }

  #showProgress(news: { here: Progress } | { inWorker: Progress }): void {
    const { here, inWorker } = Object.assign(this.#downloads, news);
    const progress = { loaded: here.loaded + inWorker.loaded, total: here.total + inWorker.total };
    for (const id of this.#applets.keys()) this.#attached(id)?.progress(progress);
  }

  #drain(): void {
    for (let message = this.#inbox.shift(); message; message = this.#inbox.shift()) {
      try {
        const [name, ...values] = [...decode(message[0]), message[1]];
        this.#hear({ name, values });
      } catch (error) {
        reportError(error);
      }
    }
  }

  #hear(statement: Statement): void {
    const handler = handlerOf(this.#handlers, statement.name);
    this.#scene.heard(statement);
    if (handler) handler(...statement.values);
    else this.#outlets.dispatch(statement.name, [...statement.values]);
  }

  #attached(id: number): AppletView | undefined {
    return this.#farewells.has(id) ? undefined : this.#applets.get(id)?.view;
  }

  readonly #handlers = {
    running: (id) => {
      // One slice may have both offered the applet and started it, and `onload` is about to call it.
      this.#switchboard.drain();
      this.#attached(id)?.running();
    },
    failed: (id, reason) => this.#attached(id)?.failed(new Error(reason)),
    trouble: (id, text, isGrave) => this.#attached(id)?.trouble(String(text), isGrave !== 0),
    stopped: (id) => {
      this.#attached(id)?.stopped();
      this.#forget(id);
    },
    console: (id, isError, text) => {
      const [first] = this.#applets.values();
      (this.#applets.get(id) ?? first)?.view.log(isError ? "error" : "log", text);
    },
    status: (id, text) => this.#attached(id)?.status(text),
    resize: (id, width, height) => this.#attached(id)?.resize(width, height),
    redrawn: () => this.#onRedrawn(),
    signed: (signer) => this.#consent.signedBy(String(signer)),
    showDocument: (id, url, target) => {
      const view = this.#attached(id);
      const refusal = view?.showDocument(String(url), String(target));
      if (refusal) view?.log("error", refusal);
    },
  } satisfies Partial<Handlers>;

  #checkDeadline(waitedMs: number): void {
    const [first] = this.#applets.values();
    const { callTimeoutMs = defaultCallTimeoutMs } = first?.view.element.ownerDocument.defaultView?.RebrewConfig ?? {};
    if (waitedMs <= callTimeoutMs) return;
    throw new Error(
      `A call into the applet has not returned after ${callTimeoutMs / 1000} s, and goes on in the background. ` +
        "RebrewConfig.callTimeoutMs sets that limit.",
    );
  }

  /** Whether a tag has `mayscript` is known here, where the VM cannot change it. */
  #askPage(bridge: Bridge, request: number, subject: object | undefined, [value]: unknown[]): unknown {
    const applet = this.#applets.get(value as number);
    if (request === Request.Window && applet?.mayScript) return applet.view.element.ownerDocument.defaultView;
    if (request !== Request.Eval || bridge.reach !== "page") {
      throw new Error("An applet may reach the page's JavaScript only if its tag has the mayscript attribute");
    }
    const { window: frame } = subject as { window?: typeof window };
    if (frame && frame === subject) return frame.eval(String(value));
    // The plug-in evaluated in the scope of the object.
    const [first] = this.#applets.values();
    const scope = first?.view.element.ownerDocument.defaultView ?? window;
    return new scope.Function("with (this) return eval(arguments[0])").call(subject, String(value));
  }

  start(description: AppletDescription, view: AppletView): AppletHandle {
    const { className, documentBase, parameters, mayScript } = description;
    const id = ++this.#lastAppletId;
    if (id === 1) this.#send("encoding", view.element.ownerDocument.characterSet);
    const box = this.#embed(id, { view, mayScript, label: parameters.get("alt") || `Java applet ${className}` });
    this.#send("start", ...startValues(id, description, documentBase, box));
    return {
      destroy: () => this.#destroy(id),
      runUntil: (holds) => this.#runUntil(holds),
      explainBlankBox: (tagHasParameters) => this.#send("blank", id, Number(tagHasParameters)),
      checkpoint: () => this.#checkpoint(),
    };
  }

  #embed(id: number, applet: Applet): Box {
    const { element, stage, Outlet } = applet.view;
    this.#applets.set(id, applet);
    return this.#outlets.add(id, element.ownerDocument, Outlet).display.embed(id, element, stage, applet.label);
  }

  async #checkpoint(): Promise<() => Promise<void>> {
    const memory = await this.#vm.checkpoint();
    this.#drain();
    const bridges = this.#switchboard.save();
    const attached = [...this.#applets].filter(([id]) => this.#attached(id));
    const applets = new Map(attached.map(([id, applet]) => [id, { ...applet, saved: applet.view.save() }]));
    const saved = { memory, bridges, applets, statements: this.#scene.statements };
    return () => this.#restore(saved);
  }

  /** A new VM takes the place of this one. An applet that is in both keeps its picture until the other is drawn. */
  async #restore({ memory, bridges, statements, applets }: SavedSession): Promise<void> {
    const returning = new Map([...applets].filter(([, { view }]) => view.element.isConnected));
    this.#close("The applet has been restored from a checkpoint");
    this.#inbox.length = 0;
    for (const retraction of this.#scene.retractions) this.#hear(retraction);
    this.#scene = new Scene();
    const staying = new Set([...returning.keys()].filter((id) => this.#attached(id)));
    for (const [id, { view }] of [...this.#applets]) {
      if (![...returning.values()].some((other) => other.view.element === view.element)) this.#attached(id)?.stopped();
      if (!staying.has(id)) this.#forget(id);
    }
    // With none listed, an element that leaves has nothing here to destroy.
    this.#applets.clear();
    for (const { saved } of returning.values()) saved.leave();

    this.#open(memory);
    this.#setOpen(true);
    const vm = this.#vm;
    this.#switchboard.reconnect(vm);
    for (const [id, applet] of returning) staying.has(id) ? this.#applets.set(id, applet) : this.#embed(id, applet);
    await vm.loaded;
    if (vm !== this.#vm) throw new Error("Another checkpoint was restored in the meantime");
    this.#switchboard.load(bridges);
    for (const { saved } of returning.values()) saved.resume();
    for (const statement of statements) this.#hear(statement);
    for (const [id, { view }] of applets) {
      this.#send(!returning.has(id) ? "destroy" : view.element.matches(":focus-within") ? "focus" : "blur", id);
    }
    this.#send("redraw");
    await new Promise<void>((resolve, reject) => {
      this.#onRedrawn = resolve;
      vm.finished.then(({ reason }) => reject(new Error(`The restored VM has ended: ${reason}`)), reject);
    });
  }

  #runUntil(holds: () => boolean): void {
    if (!this.#vm.isStarted) return;
    const drain = () => this.#drain();
    this.#switchboard.runUntil({
      get isOver() {
        drain();
        return holds();
      },
    });
  }

  async #destroy(id: number): Promise<void> {
    if (!this.#applets.has(id)) return;
    this.#send("destroy", id);
    const deadline = setTimeout(() => this.#forget(id), destroyDeadlineMs);
    await new Promise<void>((resolve) => this.#farewells.set(id, resolve));
    clearTimeout(deadline);
  }

  #forget(id: number): void {
    this.#farewells.get(id)?.();
    this.#farewells.delete(id);
    this.#outlets.remove(id);
    if (this.#applets.delete(id) && this.#applets.size === 0) {
      this.#setOpen(false);
      this.#close("The applet has been destroyed");
    }
  }

  #fail(error: Error): void {
    for (const id of this.#applets.keys()) {
      this.#attached(id)?.failed(error);
      this.#forget(id);
    }
  }

  /** This frame's timers and Workers end with it. */
  #abandon(): void {
    for (const id of this.#applets.keys()) {
      const view = this.#attached(id);
      if (view?.element.ownerDocument !== document) view?.orphaned();
      this.#forget(id);
    }
  }
}
