import type { Inspection, VmModule } from "rebrew-vm";
import { type Command, type InspectionOptions, inspectionKind } from "../inspection/types.ts";
import type { VmListener } from "./vm.ts";

/** Passes a debugger's commands to the machine, and the machine's reports to the listener. */
export class InspectionPort {
  readonly #stepping: InspectionOptions["stepping"];
  readonly #listener: VmListener;
  readonly #commands: Command[];
  #inspection: Inspection | undefined;

  constructor({ stepping }: InspectionOptions, listener: VmListener) {
    this.#stepping = stepping;
    this.#listener = listener;
    this.#commands = [...(stepping?.commands ?? [])];
  }

  /** Before the machine starts. */
  attach(instance: VmModule): void {
    this.#inspection = new instance.Inspection(this.#stepping !== undefined);
    for (const name of this.#stepping?.classes ?? []) {
      this.#inspection.stepThrough(name);
    }
  }

  receive(bytes: Uint8Array): void {
    this.#commands.push(JSON.parse(new TextDecoder().decode(bytes)));
  }

  beforeSlice(): void {
    for (const command of this.#commands.splice(0)) {
      if (command.type === "move") {
        this.#inspection?.move(command.unit, command.backwards, command.thread);
      } else if (command.type === "pause") {
        this.#inspection?.pause();
      } else {
        this.#inspection?.clearBreakpoints();
        for (const { file, line } of command.breakpoints) {
          this.#inspection?.addBreakpoint(file.slice(file.lastIndexOf("/") + 1), line);
        }
      }
    }
  }

  /** Returns true if the program has ended, but the debugger is still looking at it. */
  afterSlice(hasExited: boolean, isDeadlock: boolean): boolean {
    const holds = this.#stepping && (hasExited || isDeadlock) && this.#inspection?.holdEnd(isDeadlock);
    const report = this.#inspection?.takeReport();
    if (report) {
      this.#listener.message?.(inspectionKind, new TextEncoder().encode(report), undefined);
    }
    return holds === true;
  }
}
