import { type Breakpoint, type Debugger, debug, type RunOptions, run, type Stop } from "rebrew";
import type { ConsoleView } from "../common/console_view.ts";
import { byId, count, messageOf } from "../common/dom.ts";
import type { Build } from "./builder.ts";
import type { DebugView } from "./debug_view.ts";

export interface RunnerParts {
  readonly console: ConsoleView;
  readonly debugView: DebugView;
  build(): Promise<Build>;
  /** Called once for each run, just before it starts. */
  prepare(build: Build): RunOptions;
  breakpoints(): Breakpoint[];
}

type Mode = "idle" | "running" | "debugging";

/** At most one run at a time, with the buttons that start, step and stop it. */
export class Runner {
  readonly #parts: RunnerParts;
  #stopper = new AbortController();
  #debugger: Debugger | undefined;

  constructor(parts: RunnerParts) {
    this.#parts = parts;
    byId("run").onclick = () => this.start("running");
    byId("debug").onclick = () => this.start("debugging");
    byId("stop").onclick = () => this.stop();
    byId("pause").onclick = () => this.#debugger?.pause();
    for (const control of document.querySelectorAll<HTMLElement>("[data-unit]")) {
      control.onclick = () => this.#move(control.dataset.unit ?? "", "backwards" in control.dataset);
    }
    this.#enter("idle");
  }

  get isDebugging(): boolean {
    return this.#debugger !== undefined;
  }

  stop(): void {
    this.#stopper.abort();
  }

  /** Stops the run, and hears no more of it. */
  reset(): void {
    this.stop();
    this.#stopper = new AbortController();
    this.#parts.console.disconnect();
    this.#parts.console.clear();
    this.#enter("idle");
  }

  updateBreakpoints(): void {
    this.#debugger?.setBreakpoints(this.#parts.breakpoints());
  }

  async start(mode: Mode): Promise<void> {
    this.reset();
    const stopper = this.#stopper;
    // A run that was replaced still has a moment in which to write.
    const isCurrent = () => this.#stopper === stopper;
    const { console } = this.#parts;
    console.write("info", "Compiling…");
    this.#enter("running");
    try {
      const stopped = new Promise<undefined>((resolve) =>
        stopper.signal.addEventListener("abort", () => resolve(undefined)),
      );
      const build = await Promise.race([this.#parts.build(), stopped]);
      if (!isCurrent()) return;
      console.clear();
      if (!build?.ok) {
        const errors = build?.diagnostics.filter(({ severity }) => severity === "error").length ?? 0;
        console.write(
          build ? "failure" : "info",
          build ? `Not run: fix the ${count(errors, "error")} listed under the editor.` : "Stopped.",
        );
        return;
      }
      const { stdin, onStdout, onStderr } = console.connect();
      const { onEvent, ...prepared } = this.#parts.prepare(build);
      const options: RunOptions = {
        ...prepared,
        stdin,
        signal: stopper.signal,
        onStdout: (text) => isCurrent() && onStdout?.(text),
        onStderr: (text) => isCurrent() && onStderr?.(text),
        onEvent: (event) => isCurrent() && onEvent?.(event),
      };
      const result = await (mode === "debugging" ? this.#debug(options, build) : run(options));
      if (isCurrent()) console.conclude(result);
    } catch (error) {
      if (isCurrent()) {
        console.clear();
        console.write("failure", messageOf(error));
      }
    } finally {
      if (isCurrent()) this.#enter("idle");
    }
  }

  async #debug(options: RunOptions, { listings }: Build) {
    const breakpoints = this.#parts.breakpoints();
    const session = await debug({ ...options, breakpoints, classes: listings.map(({ name }) => name) });
    this.#enter("debugging");
    this.#debugger = session;
    byId("debugger").ariaBusy = "false";
    void this.#move(breakpoints.length > 0 ? "breakpoint" : "into", false);
    return session.finished;
  }

  async #move(unit: string, backwards: boolean): Promise<void> {
    const { debugView } = this.#parts;
    const session = this.#debugger;
    if (!session) return;
    // Most steps end at once, and should not make the panel flicker.
    const slow = setTimeout(() => this.#debugger === session && debugView.showRunning(), 150);
    const options = { backwards, thread: debugView.thread };
    const moving = unit === "breakpoint" ? session.resume(options) : session.step(unit as "over", options);
    // A failure to start is reported through `finished`.
    const stop: Stop | undefined = await moving.catch(() => undefined);
    clearTimeout(slow);
    if (stop && this.#debugger === session) debugView.show(stop);
  }

  #enter(mode: Mode): void {
    this.#debugger = undefined;
    this.#parts.debugView.clear();
    document.body.dataset.mode = mode;
    byId<HTMLButtonElement>("stop").disabled = mode === "idle";
    byId("debugger").hidden = mode !== "debugging";
  }
}
