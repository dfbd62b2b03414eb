import type { OutputStream } from "../../sandbox/gate/gate.ts";
import { resolveLimits } from "../../sandbox/gate/limits.ts";
import { checkPolicy, type Denial } from "../../sandbox/gate/policy.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { loadModule, postImage, snapshotFor } from "./machine_parts.ts";
import { atTime, epochMillis } from "./platform.ts";
import {
  aborted,
  crashed,
  type Ending,
  noUsage,
  outOfTime,
  type Vm,
  type VmListener,
  type VmOptions,
  type VmResult,
} from "./vm.ts";
import { returnWorker, takeWorker } from "./worker_pool.ts";
import { type FromWorker, messageWeight, type ToWorker, weightOf } from "./worker_protocol.ts";

/** How long a VM has to end by itself, and hand over its files, before its thread is ended for it. */
const graceMillis = 50;
/** The VM is told of what has been taken in lots, well before it would have to wait. */
const takenLotBytes = 1 << 18;

/** Runs a VM in a Worker, where it can always be ended. Throws a TypeError for a policy or a limit that is not valid. */
export function startVmInWorker(options: VmOptions, listener: VmListener = {}): Vm {
  checkPolicy(options.policy ?? {});
  const { timeMs } = resolveLimits(options.limits);
  const startedAt = options.startedAt ?? epochMillis();
  const worker = takeWorker(options.base);
  const { port1: port, port2: workerPort } = new MessageChannel();
  const post = (message: ToWorker, transfer: Transferable[] = []) => port.postMessage(message, transfer);
  const denials: Denial[] = [];
  const checkpoints: ((outcome: Checkpoint | Error) => void)[] = [];
  const timers: (() => void)[] = [];
  let outputBytes = 0;
  let takenBytes = 0;
  let hasSpoken = false;
  let isOver = false;
  let settle: (result: VmResult | Promise<VmResult>) => void;
  const finished = new Promise<VmResult>((resolve) => {
    settle = resolve;
  });

  const finish = (outcome: () => VmResult | Promise<VmResult>, isWorkerSound: boolean) => {
    if (isOver) {
      return;
    }
    isOver = true;
    for (const cancel of timers) {
      cancel();
    }
    port.close();
    for (const answer of checkpoints.splice(0)) {
      answer(new Error("The VM is not running"));
    }
    if (isWorkerSound) {
      returnWorker(options.base, worker);
    } else {
      worker.terminate();
    }
    settle(outcome());
  };
  const fail = (error: unknown) => finish(() => Promise.reject(error), false);
  const endByForce = (ending: Ending) => {
    const usage = { ...noUsage, timeMs: epochMillis() - startedAt, outputBytes };
    finish(() => ({ ...ending, files: {}, denials, usage }), false);
  };
  const endAt = (time: number, ending: Ending) => {
    // If this thread was busy, the run's own result may be waiting behind the timer.
    const afterWaitingMessages = () => timers.push(atTime(epochMillis() + 1, () => endByForce(ending)));
    timers.push(atTime(time + graceMillis, afterWaitingMessages));
  };

  const noteTaken = (size: number, brokenStream?: OutputStream) => {
    takenBytes += size;
    if (takenBytes >= takenLotBytes || brokenStream) {
      post({ type: "outputTaken", size: takenBytes, brokenStream });
      takenBytes = 0;
    }
  };

  const takeMessage = (kind: number, bytes: Uint8Array, pixels?: Uint32Array) => {
    noteTaken(weightOf(bytes, pixels));
    listener.message?.(kind, bytes, pixels);
  };

  const receive = (message: FromWorker) => {
    hasSpoken = true;
    switch (message.type) {
      case "output": {
        const size = message.bytes.length;
        outputBytes += size;
        const isBroken = listener.output?.(message.stream, message.bytes) === false;
        return noteTaken(size + messageWeight, isBroken ? message.stream : undefined);
      }
      case "messages":
        for (let index = 0, start = 0; index < message.sizes.length && !isOver; index++) {
          takeMessage(message.kind, message.bytes.slice(start, start + message.sizes[index]));
          start += message.sizes[index];
        }
        return;
      case "pixels":
        return takeMessage(message.kind, message.bytes, message.pixels);
      case "inputWanted":
        return listener.inputWanted ? listener.inputWanted() : post({ type: "input", bytes: null });
      case "denied":
        denials.push(message.denial);
        return listener.denied?.(message.denial);
      case "consent":
        return Promise.resolve(listener.consent?.(message.origin) ?? false).then((isAllowed) =>
          post({ type: "consented", origin: message.origin, isAllowed }),
        );
      case "waiting":
        return listener.waiting?.(message.isWaiting);
      case "checkpoint":
        return checkpoints.shift()?.(message.checkpoint);
      case "progress":
        return listener.progress?.(message.progress);
      case "finished":
        // Only a VM that got as far as booting is sure to have had its image.
        if (snapshot && message.result.usage.classes > 0) {
          worker.images.add(snapshot.path);
        }
        return finish(() => message.result, message.result.status !== "crashed");
      case "failed":
        return fail(message.error);
    }
  };
  port.onmessage = ({ data }: MessageEvent<FromWorker>) => isOver || receive(data);
  worker.onFailure = (cause) => (hasSpoken ? endByForce(crashed(cause)) : fail(new Error(`Could not run ${cause}`)));
  endAt(startedAt + timeMs, outOfTime(timeMs));
  // The Worker's script, the program's files and these two all download at the same time.
  const module = loadModule(options);
  const snapshot = snapshotFor(options);
  if (snapshot && !worker.images.has(snapshot.path)) {
    postImage(options, snapshot, (image, transfer) => post({ type: "image", image }, transfer)).catch(fail);
  }
  worker.start({ options: { ...options, startedAt }, port: workerPort });
  module.then((module) => post({ type: "module", module })).catch(fail);

  return {
    finished,
    send: (kind, bytes) => post({ type: "send", kind, bytes }),
    input: (bytes) => post({ type: "input", bytes }),
    keepAlive: (isNeeded) => (port as { ref?(): void; unref?(): void })[isNeeded ? "ref" : "unref"]?.(),
    checkpoint: () =>
      new Promise((resolve, reject) => {
        if (isOver) {
          throw new Error("The VM is not running");
        }
        checkpoints.push((outcome) => (outcome instanceof Error ? reject(outcome) : resolve(outcome)));
        post({ type: "checkpoint" });
      }),
    stop() {
      if (!isOver) {
        post({ type: "stop" });
        endAt(epochMillis(), aborted);
      }
    },
  };
}
