// What a run may have beside its streams: a display, a listener for the machine's events, and a debugger.

import { addressOf, type DistLocation } from "./host/dist_location.ts";
import type { Vm, VmListener, VmOptions } from "./host/vm.ts";
import { readReport } from "./inspection/report.ts";
import { type InspectionOptions, inspectionKind, type MachineEvent, type Stop } from "./inspection/types.ts";

/** HTMLElement, in a way that also compiles in a project without the DOM's types. */
type PageElement = typeof globalThis extends { HTMLElement: { prototype: infer Element } } ? Element : never;

export interface ExtraOptions {
  /** In a browser, the element that windows open in. Without one the program is headless. */
  readonly display?: PageElement;
  /** Called as classes load, the heap changes and methods are compiled. */
  readonly onEvent?: (event: MachineEvent) => void;
}

export interface Stepping extends Required<InspectionOptions> {
  connect(vm: Vm): void;
  stopped(stop: Stop): void;
}

export interface Extras extends Required<Pick<VmListener, "message">> {
  readonly options: VmOptions;
  connect(vm: Vm): void;
  close(): void;
}

export async function prepareExtras(
  options: VmOptions,
  { display, onEvent }: ExtraOptions,
  stepping?: Stepping,
): Promise<Extras> {
  const desktop = display === undefined ? undefined : await openDesktop(options.base, display);
  return {
    options: {
      ...options,
      properties: { ...options.properties, ...desktop?.properties },
      ...((stepping || onEvent) && { inspection: { stepping: stepping?.stepping } }),
      ...(stepping && { tiers: "interpret" }),
    },
    connect(vm) {
      desktop?.connect(vm.send);
      stepping?.connect(vm);
    },
    message(kind, bytes, words) {
      if (kind !== inspectionKind) {
        return desktop?.receive(kind, bytes, words);
      }
      const { events, stop } = readReport(bytes);
      for (const event of events) {
        onEvent?.(event);
      }
      return stop && stepping?.stopped(stop);
    },
    close: () => desktop?.close(),
  };
}

async function openDesktop(base: DistLocation, display: HTMLElement) {
  if (typeof document !== "object" || display?.nodeType !== Node.ELEMENT_NODE) {
    throw new TypeError("display must be an element of a page");
  }
  const script = addressOf(base, "desktop.js").href;
  const { Desktop }: typeof import("./page/desktop.ts") = await import(
    /* @vite-ignore */ /* webpackIgnore: true */ script
  );
  return new Desktop(display);
}
