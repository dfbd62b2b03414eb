// dist/worker.js: runs VMs, one after another, for web/host/in_worker.ts.

import type { OutputStream } from "../sandbox/gate/gate.ts";
import { joined } from "../sandbox/gate/parts.ts";
import { watchDownloads } from "./host/download_meter.ts";
import { snapshotFor } from "./host/machine_parts.ts";
import { isNode } from "./host/platform.ts";
import { startVm } from "./host/start.ts";
import { type FromWorker, messageWeight, type StartMessage, type ToWorker, weightOf } from "./host/worker_protocol.ts";
import { WriteBatch } from "./host/write_batch.ts";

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
  const outputs = new WriteBatch<OutputStream>((stream, parts) => {
    const bytes = joined(parts);
    untakenBytes += messageWeight;
    post({ type: "output", stream, bytes }, [bytes.buffer]);
  });
  const messages = new WriteBatch<number>((kind, parts) => {
    const bytes = joined(parts);
    post({ type: "messages", kind, bytes, sizes: parts.map((part) => part.length) }, [bytes.buffer]);
  });
  const flush = () => {
    outputs.flush();
    messages.flush();
  };
  const brokenStreams = new Set<OutputStream | undefined>();
  /** By origin, the requests that wait for the visitor's answer. */
  const questions = new Map<string, ((isAllowed: boolean) => void)[]>();
  let untakenBytes = 0;
  const vm = startVm(
    options,
    {
      output(stream, bytes) {
        untakenBytes += bytes.length;
        messages.flush();
        outputs.add(stream, bytes);
        return !brokenStreams.has(stream);
      },
      isOutputFull: () => untakenBytes > mostUntakenBytes,
      message(kind, bytes, pixels) {
        untakenBytes += weightOf(bytes, pixels);
        if (pixels) {
          flush();
          post({ type: "pixels", kind, bytes, pixels }, [bytes.buffer, pixels.buffer]);
        } else {
          outputs.flush();
          messages.add(kind, bytes);
        }
      },
      inputWanted() {
        flush();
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
            flush();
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
