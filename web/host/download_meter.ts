// Counts the bytes that this thread downloads for its VMs, which share some of the files.
import type { Progress } from "./vm.ts";

const reportEveryMillis = 50;

const watchers = new Set<(loaded: number, total: number) => void>();

/** Both are increments. */
export function noteDownload(loaded: number, total: number): void {
  for (const watcher of watchers) watcher(loaded, total);
}

/** Reports what is downloaded from now on. Gives what stops that. */
export function watchDownloads(report: (progress: Progress) => void): () => void {
  const sum = { loaded: 0, total: 0 };
  let timer: ReturnType<typeof setTimeout> | undefined;
  const watcher = (loaded: number, total: number) => {
    sum.loaded += loaded;
    sum.total += total;
    timer ??= setTimeout(() => {
      timer = undefined;
      // A server may not say how long a file is, or say how long it is when compressed.
      report({ loaded: sum.loaded, total: Math.max(sum.loaded, sum.total) });
    }, reportEveryMillis);
  };
  watchers.add(watcher);
  return () => {
    watchers.delete(watcher);
    clearTimeout(timer);
  };
}

export function metered(response: Response): Response {
  if (watchers.size === 0 || !response.body) return response;
  noteDownload(0, Number(response.headers.get("content-length")) || 0);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(part, controller) {
      noteDownload(part.length, 0);
      controller.enqueue(part);
    },
  });
  return new Response(response.body.pipeThrough(counter), response);
}
