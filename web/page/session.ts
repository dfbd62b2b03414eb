// One VM, and the applets of one code base that run in it.
import { startVmInWorker } from "../host/in_worker.ts";
import { config, distUrl } from "./config.ts";
import { Consent } from "./consent.ts";
import type { AppletDescription } from "./description.ts";
import { Display } from "./display.ts";
import { showDocument } from "./navigation.ts";
import { channelKind, decode, encode, type FromJava, type Handlers, type Send } from "./protocol.ts";
import { Speaker } from "./speaker.ts";

/** What a session needs of an applet's element. */
export interface AppletView {
  element: HTMLElement;
  /** Where the surface goes. */
  stage: HTMLElement;
  running(): void;
  stopped(): void;
  failed(error: Error): void;
  log(level: "log" | "error", text: string): void;
  status(text: string): void;
  resize(width: number, height: number): void;
}

export interface AppletHandle {
  /** Resolves when the applet has ended. Its view hears nothing further but its last output. */
  destroy(): Promise<void>;
}

/** An applet has a second to stop, after which Java ends it. Past this limit the VM is not answering. */
const destroyDeadlineMs = 3000;

const sessions = new Map<string, Session>();
let lastAppletId = 0;

const endpointOf = (url: URL) => `${url.hostname}:${url.port || (url.protocol === "https:" ? 443 : 80)}`;

class Session {
  readonly #key: string;
  readonly #vm: ReturnType<typeof startVmInWorker>;
  readonly #views = new Map<number, AppletView>();
  /** For the applets being destroyed, what to call when each has ended. */
  readonly #farewells = new Map<number, () => void>();
  readonly #speaker = new Speaker();
  readonly #display: Display;
  readonly #consent: Consent;
  /** What the VM itself last wrote to standard error, which is where it explains a failure to start. */
  #lastWords = "";

  readonly #send: Send = (name, ...values) => this.#vm.send(channelKind, encode([name, ...values]));

  constructor(key: string, codeBase: string, origins: string[]) {
    this.#key = key;
    this.#consent = new Consent(codeBase);
    const { policy, limits } = config();
    const net = [...origins, ...(policy?.net ?? [])];
    const hosts = net.map((entry) => (entry.includes("://") ? endpointOf(new URL(entry)) : entry.toLowerCase()));
    const decoder = new TextDecoder();
    this.#vm = startVmInWorker(
      {
        base: distUrl,
        main: "rebrew.applet.AppletHost",
        args: hosts,
        properties: { "java.security.manager": "allow", "rebrew.files": String(policy?.files !== undefined) },
        codeBase,
        policy: { net, cookies: origins, files: policy?.files },
        limits,
      },
      {
        output: (_stream, bytes) => {
          this.#lastWords = (this.#lastWords + decoder.decode(bytes, { stream: true })).slice(-2000);
        },
        consent: (origin) => this.#consent.mayConnect(origin),
        message: (_kind, bytes, words) => {
          const [name, ...values] = decode(bytes);
          if (!Object.hasOwn(handlers, String(name))) return;
          (handlers[name as keyof FromJava] as (...values: unknown[]) => void)(...values, words);
        },
      },
    );
    this.#send("encoding", document.characterSet);
    this.#display = new Display(this.#send);
    const handlers: Handlers = { ...this.#appletHandlers(), ...this.#display.handlers, ...this.#speaker.handlers };
    this.#vm.finished.then(
      ({ status, reason }) =>
        this.#fail(new Error(`The Java VM ended (${reason ?? status}). ${this.#lastWords}`.trim())),
      (error: Error) => this.#fail(error),
    );
  }

  #appletHandlers() {
    const attached = (id: number) => (this.#farewells.has(id) ? undefined : this.#views.get(id));
    return {
      running: (id) => attached(id)?.running(),
      failed: (id, reason) => attached(id)?.failed(new Error(reason)),
      stopped: (id) => {
        attached(id)?.stopped();
        this.#forget(id);
      },
      console: (id, isError, text) => {
        const [first] = this.#views.values();
        (this.#views.get(id) ?? first)?.log(isError ? "error" : "log", text);
      },
      status: (id, text) => attached(id)?.status(text),
      resize: (id, width, height) => attached(id)?.resize(width, height),
      signed: (signer) => this.#consent.signedBy(String(signer)),
      showDocument: (id, url, target) => {
        const view = attached(id);
        const refusal = view && showDocument(url, target);
        if (refusal) view.log("error", refusal);
      },
    } satisfies Partial<Handlers>;
  }

  start({ className, codeBase, archives, parameters }: AppletDescription, view: AppletView): AppletHandle {
    const id = ++lastAppletId;
    this.#views.set(id, view);
    const box = this.#display.embed(id, view.element, view.stage, parameters.get("alt") || `Java applet ${className}`);
    const details = [...archives.map(String), ...[...parameters].flat()];
    this.#send("start", id, className, codeBase.href, location.href, ...box, archives.length, ...details);
    return { destroy: () => this.#destroy(id) };
  }

  async #destroy(id: number): Promise<void> {
    if (!this.#views.has(id)) return;
    this.#send("destroy", id);
    const deadline = setTimeout(() => this.#forget(id), destroyDeadlineMs);
    await new Promise<void>((resolve) => this.#farewells.set(id, resolve));
    clearTimeout(deadline);
  }

  #forget(id: number): void {
    this.#farewells.get(id)?.();
    this.#farewells.delete(id);
    this.#display.release(id);
    if (this.#views.delete(id) && this.#views.size === 0) {
      sessions.delete(this.#key);
      this.#display.close();
      this.#speaker.close();
      this.#consent.close();
      this.#vm.stop();
    }
  }

  #fail(error: Error): void {
    for (const [id, view] of this.#views) {
      if (!this.#farewells.has(id)) view.failed(error);
      this.#forget(id);
    }
  }
}

/** Applets share a VM only if they may reach the same origins: that of their code base, and those of their archives. */
export function launch(description: AppletDescription, view: AppletView): AppletHandle {
  const origins = [...new Set([description.codeBase, ...description.archives].map((url) => url.origin))];
  const key = [description.codeBase, ...origins].join(" ");
  const session = sessions.get(key) ?? new Session(key, description.codeBase.href, origins);
  sessions.set(key, session);
  return session.start(description, view);
}
