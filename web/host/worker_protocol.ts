import type { OutputStream } from "../../sandbox/gate/gate.ts";
import type { Denial } from "../../sandbox/gate/policy.ts";
import type { Checkpoint } from "./checkpoint.ts";
import type { Progress, VmOptions, VmResult } from "./vm.ts";

/** Asks a Worker for one run. The rest of that run's messages use `port`, so none can stray into the next. */
export interface StartMessage {
  readonly options: VmOptions;
  readonly port: MessagePort;
}

export type ToWorker =
  /** These two follow the start, each as soon as it has loaded. An image is sent to a Worker only once. */
  | { readonly type: "module"; readonly module: WebAssembly.Module }
  | { readonly type: "image"; readonly image: Uint8Array<ArrayBuffer> }
  | { readonly type: "checkpoint" }
  | { readonly type: "send"; readonly kind: number; readonly bytes: Uint8Array }
  | { readonly type: "input"; readonly bytes: Uint8Array | null }
  | { readonly type: "outputTaken"; readonly size: number; readonly brokenStream?: OutputStream }
  | { readonly type: "consented"; readonly origin: string; readonly isAllowed: boolean }
  | { readonly type: "stop" };

export type FromWorker =
  | { readonly type: "output"; readonly stream: OutputStream; readonly bytes: Uint8Array }
  /** Those that have no pixels, end to end. */
  | { readonly type: "messages"; readonly kind: number; readonly bytes: Uint8Array; readonly sizes: readonly number[] }
  | { readonly type: "pixels"; readonly kind: number; readonly bytes: Uint8Array; readonly pixels: Uint32Array }
  | { readonly type: "inputWanted" }
  | { readonly type: "denied"; readonly denial: Denial }
  | { readonly type: "consent"; readonly origin: string }
  | { readonly type: "waiting"; readonly isWaiting: boolean }
  | { readonly type: "checkpoint"; readonly checkpoint: Checkpoint | Error }
  | { readonly type: "progress"; readonly progress: Progress }
  | { readonly type: "finished"; readonly result: VmResult }
  | { readonly type: "failed"; readonly error: unknown };

export const messageWeight = 1024;

/** How many bytes of output a message counts as, while the other thread has yet to take it. */
export function weightOf(bytes: Uint8Array, pixels: Uint32Array | undefined): number {
  return messageWeight + bytes.length + Math.floor((pixels?.length ?? 0) / 16);
}
