// <rebrew-applet>: one applet's box in the page, with its state and events.
import type { Bridge } from "../bridge/bridge.ts";
import { alias, handleOf, type JavaObject } from "../bridge/java_objects.ts";
import { download } from "../host/platform.ts";
import { config } from "./config.ts";
import type { AppletDescription } from "./description.ts";
import { attributesOf, create, parametersOf, whenParsed } from "./dom.ts";
import { framesAreComing, pageHasScripts, pageWillHaveScripts } from "./frames.ts";
import { describeApplet } from "./jnlp.ts";
import { launch } from "./launch.ts";
import {
  preferAppletMethods,
  providePackages,
  type Scriptable,
  scriptables,
  withAppletMembers,
} from "./live_connect.ts";
import { holdLoadEvent } from "./load_event.ts";
import { LoadingScreen } from "./loading_screen.ts";
import { showDocument } from "./navigation.ts";
import { Outlet } from "./outlets.ts";
import { exposeByName } from "./plug_in.ts";
import type { AppletHandle, AppletView, SavedView } from "./session.ts";
import { explain, isWorkerForbidden } from "./set_up_faults.ts";
import { appletStyles, presentationOf, surfaceStyles } from "./styles.ts";
import { Trouble, unrunServerCode } from "./trouble.ts";

export type AppletState = "loading" | "running" | "stopped" | "failed";

export interface ConsoleLine {
  level: "log" | "error";
  text: string;
}

/** An applet that shows no sign of life for this long no longer keeps the page's load event waiting. */
const longestSilenceMs = 15_000;
/** Many applets draw their first picture from a thread, a moment after they start. */
const longestBlankMs = 2000;
const ownAttributes = ["state", "legacy"];

/** A promise with its settling functions. Nobody has to handle its rejection, since the element shows the error. */
function deferred() {
  let resolve!: () => void;
  let reject!: (error: Error) => void;
  const promise = new Promise<void>((onResolve, onReject) => {
    [resolve, reject] = [onResolve, onReject];
  });
  promise.catch(() => {});
  return { promise, resolve, reject };
}

declare const opaque: unique symbol;

/** What `checkpoint` gives. It keeps a copy of the VM's memory for as long as a script holds it. */
export interface AppletCheckpoint {
  readonly [opaque]?: never;
}

const restorers = new WeakMap<AppletCheckpoint, () => Promise<void>>();

/** One loading of the applet, up to its end. */
interface Run {
  description?: AppletDescription;
  thread?: "page" | "worker";
  handle?: AppletHandle;
  isInitialized?: boolean;
  hasFailed?: boolean;
}

export class AppletElement extends HTMLElement {
  static readonly observedAttributes = ["width", "height", "align", "hspace", "vspace"];

  readonly #root = this.attachShadow({ mode: "open", delegatesFocus: true });
  readonly #stage = create("div", "stage");
  readonly #notice = create("div", "notice");
  readonly #status = create("div", "status");
  readonly #trouble = new Trouble();
  readonly #scriptable: Scriptable = {
    applet: undefined,
    bridge: undefined,
    isAwaited: () => this.#state === "loading" && this.#mayUsePageThread() && this.#isScripted(),
    callWhenReady: (name, values) => this.#callWhenReady(name, values),
  };
  /** Calls that scripts made before there was a VM to wait for. */
  readonly #earlyCalls: (() => void)[] = [];
  #state: AppletState | undefined;
  #error: Error | undefined;
  #ready = deferred();
  #run: Run | undefined;
  #screen: LoadingScreen | undefined;
  #ownSize: [width: number, height: number] | undefined;
  #withdrawNames = () => {};
  #releaseLoadEvent = () => {};
  #silence: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    super();
    this.#root.append(this.#stage, this.#trouble.element, this.#notice, this.#status);
    this.#restyle();
    scriptables.set(this, this.#scriptable);
  }

  get state(): AppletState {
    return this.#state ?? "loading";
  }

  /** Why the applet failed, or undefined. */
  get error(): Error | undefined {
    return this.#error;
  }

  /** Resolves when the applet is running, and rejects with `error` if it fails first. */
  get ready(): Promise<void> {
    return this.#ready.promise;
  }

  /** The Java object, once its `init` has returned. */
  get applet(): JavaObject {
    return this.#scriptable.applet;
  }

  /** Destroys the applet and loads it again. */
  restart(): Promise<void> {
    return this.#restart();
  }

  /** Saves the state of every applet that shares this one's VM. Waits until this one runs. */
  async checkpoint(): Promise<AppletCheckpoint> {
    await this.ready;
    const handle = this.#run?.handle;
    if (!handle || this.#state !== "running") throw new Error("Only a running applet has a checkpoint");
    const checkpoint = Object.freeze({});
    restorers.set(checkpoint, await handle.checkpoint());
    return checkpoint;
  }

  /** Takes those applets back to that state, any number of times. Resolves when their pictures are back too. */
  async restore(checkpoint: AppletCheckpoint): Promise<void> {
    const restore = restorers.get(checkpoint);
    if (!restore) throw new TypeError("restore needs what checkpoint() gave");
    if (!this.isConnected) throw new Error("An applet can be restored only while it is in the page");
    await restore();
  }

  connectedCallback(): void {
    this.#withdrawNames();
    this.#withdrawNames = exposeByName(this);
    providePackages();
    if (!this.#run) this.#enterLoading();
    whenParsed(() => this.#start());
  }

  /** A script that only moves the element puts it back before this looks. */
  disconnectedCallback(): void {
    this.#withdrawNames();
    queueMicrotask(() => this.isConnected || this.#stop());
  }

  attributeChangedCallback(): void {
    this.#restyle();
  }

  /** For a frame that is going away, whose applets may be running in another frame's VM. */
  static stopAll(): void {
    for (const element of document.querySelectorAll("rebrew-applet")) if (#run in element) element.#stop();
  }

  #restyle(): void {
    this.#root.adoptedStyleSheets = [surfaceStyles, appletStyles, presentationOf(this, this.#ownSize)];
  }

  #mayUsePageThread(): boolean {
    const thread = this.getAttribute("thread");
    return thread === "page" || (thread !== "worker" && this.hasAttribute("legacy"));
  }

  #isScripted(): boolean {
    return this.getAttribute("thread") === "page" || pageHasScripts();
  }

  async #restart(thread?: "page"): Promise<void> {
    const ended = this.#end();
    this.#enterLoading();
    await ended;
    this.#start(thread);
    return this.ready;
  }

  #start(thread?: "page"): void {
    if (this.#run || !this.isConnected) return;
    const run: Run = { thread };
    this.#run = run;
    this.#enterLoading();
    this.#releaseLoadEvent();
    if (this.#mayUsePageThread() && (this.#isScripted() || framesAreComing())) this.#releaseLoadEvent = holdLoadEvent();
    this.#launch(run).catch((error: Error) => this.#fail(run, error));
  }

  async #launch(run: Run): Promise<void> {
    const attributes = attributesOf(this).filter(([name]) => !ownAttributes.includes(name));
    const description = await describeApplet(attributes, parametersOf(this), document.baseURI, download);
    description.mayScript &&= config().mayScript !== false;
    run.description = description;
    run.thread ??=
      this.#mayUsePageThread() && (this.#isScripted() || (await pageWillHaveScripts())) ? "page" : "worker";
    if (run !== this.#run) return;
    if (run.thread === "worker") this.#releaseLoadEvent();
    this.#screen?.describe(description);
    const [width, height] = ["width", "height"].map((name) => Number(description.parameters.get(name) || Number.NaN));
    if (width >= 0 && height >= 0) this.#resize(width, height);
    run.handle = launch(description, run.thread, this.#view(run, description));
  }

  async #end(): Promise<void> {
    const handle = this.#run?.handle;
    this.#run = undefined;
    this.#withdrawApplet();
    await handle?.destroy();
  }

  #stop(): void {
    void this.#end();
    this.#enterStopped();
  }

  #resize(width: number, height: number): void {
    this.#ownSize = [width, height];
    this.#restyle();
  }

  #view(run: Run, { mayScript, parameters }: AppletDescription): AppletView {
    return {
      element: this,
      stage: this.#stage,
      Outlet,
      progress: (progress) => {
        if (this.#state !== "loading") return;
        this.#noteSignOfLife();
        this.#screen?.show(progress);
        this.dispatchEvent(new ProgressEvent("progress", { ...progress, lengthComputable: true, bubbles: true }));
      },
      offered: (applet, bridge, isInitialized) => this.#takeApplet(run, applet, bridge, isInitialized),
      running: () => {
        this.#enter("running");
        this.#ready.resolve();
        const serverCode = unrunServerCode(this, parameters);
        if (serverCode) this.#trouble.show(`This applet may lack parameters. ${serverCode}`, true);
        this.#watchForBlankBox(run, longestBlankMs);
      },
      trouble: (text, isGrave) => this.#trouble.show(text, isGrave),
      stopped: () => this.#enterStopped(),
      failed: (error) => void this.#fail(run, error),
      orphaned: () => void setTimeout(() => this.#restart().catch(() => {})),
      log: (level, text) => {
        console[level](text);
        this.dispatchEvent(new CustomEvent<ConsoleLine>("console", { detail: { level, text }, bubbles: true }));
      },
      status: (text) => {
        this.#status.textContent = text;
        this.dispatchEvent(new CustomEvent("status", { detail: text, bubbles: true }));
      },
      resize: (width, height) => this.#resize(width, height),
      showDocument: (address, target) => showDocument(address, target, mayScript),
      save: () => this.#save(run),
    };
  }

  /** Asks ever less often, since a slow server takes its time to say that a file is missing. */
  #watchForBlankBox(run: Run, delayMs: number): void {
    setTimeout(() => {
      if (run !== this.#run || this.#state !== "running" || !this.#stage.querySelector(".blank")) return;
      if (!document.querySelector("rebrew-window")) run.handle?.explainBlankBox(parametersOf(this).length > 0);
      this.#watchForBlankBox(run, 2 * delayMs);
    }, delayMs);
  }

  #save(run: Run): SavedView {
    const { applet, bridge } = this.#scriptable;
    const { isInitialized = false } = run;
    return {
      leave: () => {
        void this.#end();
        this.#run = run;
        run.hasFailed = false;
        if (this.#state !== "running") this.#enterLoading();
      },
      resume: () => bridge && this.#takeApplet(run, applet, bridge, isInitialized),
    };
  }

  #takeApplet(run: Run, applet: JavaObject, bridge: Bridge, isInitialized: boolean): void {
    if (!bridge.owns(applet)) return;
    run.isInitialized ||= isInitialized;
    Object.assign(this.#scriptable, { applet, bridge });
    alias(this, applet);
    this.#noteSignOfLife();
    if (bridge.isSynchronous && this.hasAttribute("legacy")) preferAppletMethods(this, this.#scriptable);
    if (isInitialized) for (const call of this.#earlyCalls.splice(0)) call();
  }

  #withdrawApplet(): void {
    const handle = handleOf(this.#scriptable.applet);
    handle?.owner.release(handle);
    alias(this, undefined);
    Object.assign(this.#scriptable, { applet: undefined, bridge: undefined });
  }

  /** As in the plug-in, the call waits for `init`. Only loading the VM itself cannot be waited for. */
  #callWhenReady(name: string, values: unknown[]): unknown {
    const run = this.#run;
    if (name === "isActive") return false;
    if (run?.thread === "page") run.handle?.runUntil(() => !!(run.isInitialized || run.hasFailed) || run !== this.#run);
    const call = () => {
      if (!this.applet) throw this.#error ?? new Error(`The applet is not running, so ${name} cannot be called`);
      if (typeof this.applet[name] !== "function") throw new TypeError(`The applet has no public method ${name}`);
      return this.applet[name](...values);
    };
    if (this.applet || this.#state !== "loading" || run?.hasFailed) return call();
    return new Promise((resolve) => this.#earlyCalls.push(() => resolve(new Promise((settle) => settle(call())))));
  }

  #noteSignOfLife(): void {
    clearTimeout(this.#silence);
    const patienceMs = Math.min(Math.max(longestSilenceMs, config().callTimeoutMs ?? 0), 2 ** 31 - 1);
    if (this.#state === "loading") this.#silence = setTimeout(this.#releaseLoadEvent, patienceMs);
  }

  async #fail(run: Run, error: Error): Promise<void> {
    if (run.hasFailed) return;
    run.hasFailed = true;
    if (run.thread === "worker" && (await isWorkerForbidden(error)) && run === this.#run) {
      await this.#restart("page").catch(() => {});
      return;
    }
    const { codeBase, archives = [], parameters = new Map() } = run.description ?? {};
    const serverCode = unrunServerCode(this, parameters);
    const explained = await explain(
      serverCode ? new Error(`${error.message.replace(/\.?$/, ".")} ${serverCode}`, { cause: error }) : error,
      [codeBase ?? location, ...archives].map(({ origin }) => origin),
    );
    if (run !== this.#run) return;
    this.#error = explained;
    this.#withdrawApplet();
    this.#ready.reject(explained);
    console.error(explained.message);
    this.#enter("failed", create("strong", "", "This applet could not run"), create("p", "", explained.message));
  }

  #enterLoading(): void {
    if (this.#state === "loading") return;
    if (this.#state) this.#ready = deferred();
    this.#error = undefined;
    this.#trouble.clear();
    this.#screen = new LoadingScreen();
    this.#enter("loading", this.#screen.element);
  }

  #enterStopped(): void {
    if (this.#state === "failed") return;
    this.#withdrawApplet();
    this.#ready.reject(new Error("The applet stopped before it was running."));
    const button = create("button", "", "Restart");
    button.addEventListener("click", () => void this.#restart().catch(() => {}));
    this.#enter("stopped", button);
  }

  #enter(state: AppletState, ...notice: Node[]): void {
    if (state === this.#state) return;
    this.#state = state;
    this.#notice.replaceChildren(...notice);
    this.#notice.role = state === "failed" ? "alert" : null;
    // A small box cannot show the whole message.
    this.#notice.title = this.#error?.message ?? "";
    this.setAttribute("state", state);
    if (state !== "loading") {
      this.#screen = undefined;
      this.#releaseLoadEvent();
      for (const call of this.#earlyCalls.splice(0)) call();
    }
    this.#noteSignOfLife();
    this.dispatchEvent(new Event("statechange", { bubbles: true }));
  }
}

Object.setPrototypeOf(AppletElement.prototype, withAppletMembers(HTMLElement.prototype));

for (const name of ["name", "code", "codeBase", "archive", "width", "height", "align", "alt"]) {
  Object.defineProperty(AppletElement.prototype, name, {
    configurable: true,
    get(this: Element) {
      return this.getAttribute(name) ?? "";
    },
    set(this: Element, value: string) {
      this.setAttribute(name, value);
    },
  });
}
