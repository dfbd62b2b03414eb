import type { DistLocation } from "../host/dist_location.ts";
import { check, type RunOptions, type RunResult, runFrom } from "../run.ts";
import { type Breakpoint, type Command, inspectionKind, type Stop, units } from "./types.ts";

export interface DebugOptions extends RunOptions {
  readonly breakpoints?: readonly Breakpoint[];
  /** The names of the classes to step through. By default, all that are not the JDK's. */
  readonly classes?: readonly string[];
}

export interface MoveOptions {
  readonly backwards?: boolean;
  /** The id of the thread to follow, in place of the one that stopped. */
  readonly thread?: number;
}

/** A program that starts with the first `step` or `resume`. Each of those resolves to nothing once it has ended. */
export class Debugger {
  readonly finished: Promise<RunResult>;
  readonly #stopper = new AbortController();
  /** Those given before there is a VM to take them. */
  readonly #commands: Command[] = [];
  #send: ((command: Command) => void) | undefined;
  #start: () => void = () => {};
  #move: Promise<Stop | undefined> | undefined;
  #resolveMove: (outcome: Stop | Promise<undefined>) => void = () => {};
  #hasEnded = false;

  constructor(base: DistLocation, { breakpoints = [], classes = [], ...options }: DebugOptions) {
    check(Array.isArray(classes) && classes.every((name) => typeof name === "string"), "classes must be strings");
    this.setBreakpoints(breakpoints);
    const signal = AbortSignal.any([this.#stopper.signal, ...(options.signal ? [options.signal] : [])]);
    const started = new Promise<void>((start) => {
      this.#start = start;
      signal.addEventListener("abort", this.#start);
    });
    // The time that a person spends looking would count.
    const limits = { ...options.limits, timeMs: options.limits?.timeMs ?? Infinity };
    this.finished = started.then(() =>
      runFrom(
        base,
        { ...options, limits, signal },
        {
          stepping: { classes, commands: this.#commands },
          connect: (vm) => {
            this.#send = (command) => vm.send(inspectionKind, new TextEncoder().encode(JSON.stringify(command)));
          },
          stopped: (stop) => this.#arrive(stop),
        },
      ),
    );
    const end = () => {
      this.#hasEnded = true;
      if (this.#move) {
        this.#arrive(this.finished.then(() => undefined));
      }
    };
    this.finished.then(end, end);
  }

  /** Goes on by one instruction, to the next line ("into" a call or "over" it), or "out" of the method. */
  step(unit: "instruction" | "into" | "over" | "out" = "over", options?: MoveOptions): Promise<Stop | undefined> {
    check(units.includes(unit), 'a step is "instruction", "into", "over" or "out"');
    return this.#go(unit, options);
  }

  /** Goes on to a breakpoint, or to the end. */
  resume(options?: MoveOptions): Promise<Stop | undefined> {
    return this.#go("breakpoint", options);
  }

  /** Ends the `step` or `resume` that is under way, where the program is now. */
  pause(): void {
    if (this.#move) {
      this.#command({ type: "pause" });
    }
  }

  setBreakpoints(given: readonly Breakpoint[]): void {
    const isValid = (point: Breakpoint) => typeof point?.file === "string" && Number.isInteger(point.line);
    check(Array.isArray(given) && given.every(isValid), "breakpoints must be an array of { file, line }");
    this.#command({ type: "breakpoints", breakpoints: given.map(({ file, line }) => ({ file, line })) });
  }

  stop(): Promise<RunResult> {
    this.#stopper.abort();
    return this.finished;
  }

  #command(command: Command): void {
    if (this.#send) {
      this.#send(command);
    } else {
      this.#commands.push(command);
    }
  }

  #go(unit: (typeof units)[number], { backwards = false, thread = 0 }: MoveOptions = {}) {
    if (this.#hasEnded) {
      return this.finished.then(() => undefined);
    }
    this.#move ??= new Promise((resolve) => {
      this.#resolveMove = resolve;
      this.#command({ type: "move", unit: units.indexOf(unit), backwards, thread });
      this.#start();
    });
    return this.#move;
  }

  #arrive(outcome: Stop | Promise<undefined>): void {
    this.#move = undefined;
    this.#resolveMove(outcome);
  }
}
