// web/compiler owns `compile` and `disassemble`. This file keeps the one VM that serves both.

import type { DistLocation } from "../host/dist_location.ts";
import { startVmInWorker } from "../host/in_worker.ts";
import { atTime, epochMillis } from "../host/platform.ts";
import { outOfTime, type Vm } from "../host/vm.ts";
import { joinParts, type Part, PartReader } from "./parts.ts";

export const compilerMain = "rebrew.compiler.CompileServer";
const channelKind = 3;
/** An aborted request may still end within this time, which saves the next one a cold start. */
const abortGraceMillis = 3000;
/** A few lines of source can keep javac busy for ever, and every later request waits behind them. */
const defaultTimeMs = 60_000;

export class CompileServer {
  readonly #vm: Vm;
  #pending: { resolve(answer: PartReader): void; reject(error: unknown): void } | undefined;
  #classPath = joinParts(["classpath", 0]);
  #hasEnded = false;

  constructor(base: DistLocation) {
    let lastWords = "";
    this.#vm = startVmInWorker(
      { base, main: compilerMain, limits: { heapMb: 768, fileBytes: 2 ** 29 } },
      {
        output: (_stream, bytes) => {
          lastWords = (lastWords + new TextDecoder().decode(bytes)).slice(0, 2000);
        },
        message: (_kind, bytes) => this.#pending?.resolve(new PartReader(bytes)),
      },
    );
    const end = (error: unknown) => {
      this.#hasEnded = true;
      this.#pending?.reject(error);
    };
    this.#vm.finished.then(
      ({ status, reason }) => end(new Error(`The compiler's VM ended (${reason ?? status}). ${lastWords}`.trim())),
      end,
    );
  }

  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  stop(): void {
    this.#hasEnded = true;
    this.#vm.stop();
  }

  /** Sends it only if it has changed, as that makes javac read its classes again. */
  async useClassPath(parts: readonly Part[]): Promise<void> {
    const message = joinParts(["classpath", ...parts]);
    const last = this.#classPath;
    if (message.length !== last.length || message.some((byte, index) => byte !== last[index])) {
      this.#classPath = new Uint8Array();
      await this.#exchange(message);
      this.#classPath = message;
    }
  }

  ask(parts: readonly Part[]): Promise<PartReader> {
    return this.#exchange(joinParts(parts));
  }

  async #exchange(message: Uint8Array): Promise<PartReader> {
    this.#vm.keepAlive?.(true);
    const answer = await new Promise<PartReader>((resolve, reject) => {
      this.#pending = { resolve, reject };
      this.#vm.send(channelKind, message);
    });
    this.#vm.keepAlive?.(false);
    const outcome = answer.text();
    if (outcome !== "done") {
      throw outcome === "refused" ? new TypeError(answer.text()) : new Error(`The compiler failed: ${answer.text()}`);
    }
    return answer;
  }
}

let server: CompileServer | undefined;
let lastTurn: Promise<unknown> = Promise.resolve();

/**
 * Gives `job` the server, after those who asked before. Rejects with the signal's reason as soon as that aborts, and
 * with a TimeoutError once the job has had its time.
 */
export function withServer<T>(
  base: DistLocation,
  job: (server: CompileServer) => Promise<T>,
  signal?: AbortSignal,
  timeMs = defaultTimeMs,
) {
  return new Promise<T>((resolve, reject) => {
    signal?.throwIfAborted();
    let inUse: CompileServer | undefined;
    let grace: ReturnType<typeof setTimeout> | undefined;
    let cancelDeadline = () => {};
    const abort = () => {
      reject(signal?.reason);
      grace = inUse && setTimeout(() => inUse?.stop(), abortGraceMillis);
    };
    signal?.addEventListener("abort", abort);
    lastTurn = lastTurn
      .then(() => {
        signal?.throwIfAborted();
        server = server && !server.hasEnded ? server : new CompileServer(base);
        inUse = server;
        cancelDeadline = atTime(epochMillis() + timeMs, () => {
          reject(new DOMException(`Could not compile: ${outOfTime(timeMs).reason}`, "TimeoutError"));
          inUse?.stop();
        });
        return job(server);
      })
      .then(resolve, reject)
      .finally(() => {
        clearTimeout(grace);
        cancelDeadline();
        signal?.removeEventListener("abort", abort);
      });
  });
}
