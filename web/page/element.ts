// <rebrew-applet>: one applet's box in the page, with its state and events.
import { attributesOf, parametersOf, readDescription } from "./description.ts";
import { create, whenParsed } from "./dom.ts";
import { type AppletHandle, type AppletView, launch } from "./session.ts";
import { appletStyles, presentationOf, surfaceStyles } from "./styles.ts";

export type AppletState = "loading" | "running" | "stopped" | "failed";

export interface ConsoleLine {
  level: "log" | "error";
  text: string;
}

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

export class AppletElement extends HTMLElement {
  static readonly observedAttributes = ["width", "height", "align", "hspace", "vspace"];

  readonly #root = this.attachShadow({ mode: "open", delegatesFocus: true });
  readonly #stage = create("div", "stage");
  readonly #notice = create("div", "notice");
  readonly #status = create("div", "status");
  #state: AppletState | undefined;
  #error: Error | undefined;
  #ready = deferred();
  #handle: AppletHandle | undefined;
  #ownSize: [width: number, height: number] | undefined;

  constructor() {
    super();
    this.#root.append(this.#stage, this.#notice, this.#status);
    this.#restyle();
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

  /** Destroys the applet and loads it again. */
  async restart(): Promise<void> {
    const ended = this.#end();
    this.#enterLoading();
    await ended;
    this.#start();
    return this.ready;
  }

  connectedCallback(): void {
    whenParsed(() => this.#start());
  }

  /** A script that only moves the element puts it back before this looks. */
  disconnectedCallback(): void {
    queueMicrotask(() => {
      if (this.isConnected) return;
      void this.#end();
      this.#enterStopped();
    });
  }

  attributeChangedCallback(): void {
    this.#restyle();
  }

  #restyle(): void {
    this.#root.adoptedStyleSheets = [surfaceStyles, appletStyles, presentationOf(this, this.#ownSize)];
  }

  #start(): void {
    if (this.#handle || !this.isConnected) return;
    this.#enterLoading();
    try {
      this.#handle = launch(readDescription(attributesOf(this), parametersOf(this), document.baseURI), this.#view());
    } catch (error) {
      this.#enterFailed(error as Error);
    }
  }

  async #end(): Promise<void> {
    const handle = this.#handle;
    this.#handle = undefined;
    await handle?.destroy();
  }

  #view(): AppletView {
    return {
      element: this,
      stage: this.#stage,
      running: () => {
        this.#enter("running");
        this.#ready.resolve();
      },
      stopped: () => this.#enterStopped(),
      failed: (error) => this.#enterFailed(error),
      log: (level, text) => {
        console[level](text);
        this.dispatchEvent(new CustomEvent<ConsoleLine>("console", { detail: { level, text }, bubbles: true }));
      },
      status: (text) => {
        this.#status.textContent = text;
        this.dispatchEvent(new CustomEvent("status", { detail: text, bubbles: true }));
      },
      resize: (width, height) => {
        this.#ownSize = [width, height];
        this.#restyle();
      },
    };
  }

  #enterLoading(): void {
    if (this.#state === "loading") return;
    if (this.#state) this.#ready = deferred();
    this.#error = undefined;
    this.#enter("loading", create("div", "spinner"));
  }

  #enterStopped(): void {
    if (this.#state === "failed") return;
    this.#ready.reject(new Error("The applet stopped before it was running."));
    const button = create("button", "", "Restart");
    button.addEventListener("click", () => void this.restart().catch(() => {}));
    this.#enter("stopped", button);
  }

  #enterFailed(error: Error): void {
    this.#error = error;
    this.#ready.reject(error);
    console.error(error.message);
    this.#enter("failed", create("strong", "", "This applet could not run"), create("p", "", error.message));
  }

  #enter(state: AppletState, ...notice: Node[]): void {
    if (state === this.#state) return;
    this.#state = state;
    this.#notice.replaceChildren(...notice);
    this.#notice.role = state === "failed" ? "alert" : null;
    // A small box cannot show the whole message.
    this.#notice.title = this.#error?.message ?? "";
    this.setAttribute("state", state);
    this.dispatchEvent(new Event("statechange", { bubbles: true }));
  }
}
