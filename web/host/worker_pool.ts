import { addressOf, type DistLocation } from "./dist_location.ts";
import { isNode } from "./platform.ts";
import type { StartMessage } from "./worker_protocol.ts";

const mostIdleWorkers = 8;
const idleMillis = 5000;
/** A run leaves little JavaScript garbage, yet a busy thread's young generation would grow to 48 MB. */
const resourceLimits = { maxYoungGenerationSizeMb: 6 };

/** A thread that runs dist/worker.js. A run gets nothing from the last but compiled code and snapshots. */
export interface VmWorker {
  /** The paths of the snapshots that it holds. */
  readonly images: Set<string>;
  /** Called if the thread cannot start, or dies. */
  onFailure: (cause: string) => void;
  start(message: StartMessage): void;
  terminate(): void;
}

const idleWorkers: { base: DistLocation; worker: VmWorker; timer: ReturnType<typeof setTimeout> }[] = [];

export function takeWorker(base: DistLocation): VmWorker {
  const idle = idleWorkers.findLast((candidate) => candidate.base === base);
  if (idle) {
    forget(idle.worker);
    return idle.worker;
  }
  const script = addressOf(base, "worker.js");
  return isNode ? nodeWorker(script) : browserWorker(script);
}

/** Keeps a Worker whose run has ended in good order for a while, in case another follows. */
export function returnWorker(base: DistLocation, worker: VmWorker): void {
  const drop = () => {
    forget(worker);
    worker.terminate();
  };
  if (idleWorkers.length >= mostIdleWorkers) {
    drop();
    return;
  }
  const timer = setTimeout(drop, idleMillis);
  if (isNode) {
    timer.unref();
  }
  worker.onFailure = drop;
  idleWorkers.push({ base, worker, timer });
}

function forget(worker: VmWorker): void {
  const index = idleWorkers.findIndex((idle) => idle.worker === worker);
  if (index >= 0) {
    clearTimeout(idleWorkers.splice(index, 1)[0].timer);
  }
}

function nodeWorker(script: URL): VmWorker {
  const threads = process.getBuiltinModule("node:worker_threads");
  // The embedder's own options, such as --input-type or --import, are not meant for this script.
  const thread = new threads.Worker(script, { execArgv: [], env: threads.SHARE_ENV, resourceLimits });
  const worker: VmWorker = {
    images: new Set(),
    onFailure: () => {},
    start: (message) => thread.postMessage(message, [message.port as never]),
    terminate: () => void thread.terminate(),
  };
  thread.on("error", (error: Error) => worker.onFailure(`${script.href}: ${error.message}`));
  // Each run's port keeps the process alive for as long as the run lasts.
  thread.unref();
  return worker;
}

function browserWorker(script: URL): VmWorker {
  // A Worker's own script must have the page's origin, though what it imports need not.
  const importer = () => new Blob([`import ${JSON.stringify(script.href)};`], { type: "text/javascript" });
  const address = script.origin === globalThis.origin ? script.href : URL.createObjectURL(importer());
  const thread = new Worker(address, { type: "module", name: "Rebrew" });
  const worker: VmWorker = {
    images: new Set(),
    onFailure: () => {},
    start: (message) => thread.postMessage(message, [message.port]),
    terminate() {
      thread.terminate();
      URL.revokeObjectURL(address);
    },
  };
  thread.onerror = (event) => worker.onFailure(`${script.href}: ${event.message ?? "it is missing, or was blocked"}`);
  return worker;
}
