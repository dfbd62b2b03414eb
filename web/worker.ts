// dist/worker.js: runs VMs, one after another, for web/host/in_worker.ts.

import type { OutputStream } from "../sandbox/gate/gate.ts";
import { joined } from "../sandbox/gate/parts.ts";
import { watchDownloads } from "./host/download_meter.ts";
import { snapshotFor } from "./host/machine_parts.ts";
import { isNode } from "./host/platform.ts";
import { startVm } from "./host/start.ts";
import { type FromWorker, messageWeight, type StartMessage, type ToWorker, weightOf } from "./host/worker_protocol.ts";

/** Beyond this much output that the other thread has yet to take, the program waits. */
const mostUntakenBytes = 1 << 20;

/** A shorter wait is not worth telling the other thread of. */
const notableWaitMillis = 30;

/** Passes on only the waits that last. */
function longWaits(report: (isWaiting: boolean) => void): (isWaiting: boolean) => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isReported = false;
  return (isWaiting) => {
    clearTimeout(timer);
    if (isWaiting) {
      timer = setTimeout(() => {
        isReported = true;
        report(true);
      }, notableWaitMillis);
    } else if (isReported) {
      isReported = false;
      report(false);
    }
  };
}

/** What a slice writes last is lost if its thread has to be ended, so only a flood waits for the end of the slice. */
const promptWrites = 16;

/** Joins a flood of writes in one slice into few messages. */
class OutputBatch {
  readonly #post: (message: FromWorker, transfer: Transferable[]) => void;
  #stream: OutputStream = 1;
  #parts: Uint8Array[] = [];
  #writesInSlice = 0;

  constructor(post: (message: FromWorker, transfer: Transferable[]) => void) {
    this.#post = post;
  }

  add(stream: OutputStream, bytes: Uint8Array): void {
    if (stream !== this.#stream) {
      this.flush();
      this.#stream = stream;
    }
    this.#parts.push(bytes);
    if (this.#writesInSlice++ === 0) {
      queueMicrotask(() => {
        this.#writesInSlice = 0;
        this.flush();
      });
    }
    if (this.#writesInSlice <= promptWrites) {
      this.flush();
    }
  }

  flush(): void {
    const bytes = joined(this.#parts.splice(0));
    if (bytes.length > 0) {
      this.#post({ type: "output", stream: this.#stream, bytes }, [bytes.buffer]);
    }
  }
}

function expected<T>() {
  let resolve!: (value: T) => void;
  const promise = new Promise<T>((onResolve) => {
    resolve = onResolve;
  });
  return { promise, resolve };
}

/** By the snapshot's path. VMs only copy from these. */
const images = new Map<string, ReturnType<typeof expected<Uint8Array<ArrayBuffer>>>>();

function serve({ options, port }: StartMessage): void {
  const module = expected<WebAssembly.Module>();
  const imagePath = snapshotFor(options)?.path;
  const image = imagePath ? images.set(imagePath, images.get(imagePath) ?? expected()).get(imagePath) : undefined;
  const post = (message: FromWorker, transfer: Transferable[] = []) => port.postMessage(message, transfer);
  // Its bytes were counted as they were written. Turns between stdout and stderr make a message of every line.
  const batch = new OutputBatch((message, transfer) => {
    untakenBytes += messageWeight;
    post(message, transfer);
  });
  const brokenStreams = new Set<OutputStream | undefined>();
  /** By origin, the requests that wait for the visitor's answer. */
  const questions = new Map<string, ((isAllowed: boolean) => void)[]>();
  let untakenBytes = 0;
  const vm = startVm(
    options,
    {
      output(stream, bytes) {
        untakenBytes += bytes.length;
        batch.add(stream, bytes);
        return !brokenStreams.has(stream);
      },
      isOutputFull: () => untakenBytes > mostUntakenBytes,
      message(kind, bytes, pixels) {
        untakenBytes += weightOf(bytes, pixels);
        batch.flush();
        post({ type: "message", kind, bytes, pixels }, pixels ? [bytes.buffer, pixels.buffer] : [bytes.buffer]);
      },
      inputWanted() {
        batch.flush();
        post({ type: "inputWanted" });
      },
      denied: (denial) => post({ type: "denied", denial }),
      consent: (origin) =>
        new Promise((answer) => {
          const earlier = questions.get(origin);
          questions.set(origin, [...(earlier ?? []), answer]);
          if (!earlier) {
            post({ type: "consent", origin });
          }
        }),
      waiting: longWaits((isWaiting) => post({ type: "waiting", isWaiting })),
    },
    { module: module.promise, image: image?.promise },
  );
  port.onmessage = ({ data }: MessageEvent<ToWorker>) => {
    switch (data.type) {
      case "module":
        return module.resolve(data.module);
      case "image":
        return image?.resolve(data.image);
      case "checkpoint":
        return vm.checkpoint().then(
          (checkpoint) => {
            batch.flush();
            post({ type: "checkpoint", checkpoint }, [checkpoint.memory.buffer]);
          },
          (error: Error) => post({ type: "checkpoint", checkpoint: error }),
        );
      case "send":
        return vm.send(data.kind, data.bytes);
      case "input":
        return vm.input(data.bytes);
      case "outputTaken":
        untakenBytes -= data.size;
        brokenStreams.add(data.brokenStream);
        return vm.wake();
      case "consented":
        for (const answer of questions.get(data.origin) ?? []) {
          answer(data.isAllowed);
        }
        return questions.delete(data.origin);
      case "stop":
        return vm.stop();
    }
  };
  const stopMeter = watchDownloads((progress) => post({ type: "progress", progress }));
  vm.finished.finally(stopMeter).then(
    (result) =>
      post(
        { type: "finished", result },
        Object.values(result.files).map((file) => file.buffer),
      ),
    (error: unknown) => post({ type: "failed", error }),
  );
}

if (isNode) {
  process.getBuiltinModule("node:worker_threads").parentPort?.on("message", serve);
} else {
  addEventListener("message", (event: MessageEvent<StartMessage>) => serve(event.data));
}
