// What a handle was at a checkpoint, as plain data from which another gate makes it again.

import { HttpExchange } from "./http.ts";
import { Fault, OpenFlag, Refusal } from "./protocol.ts";
import { bytesResource, Pipe, type Resource, type SavedPipe } from "./resource.ts";
import { locate, type Mounts } from "./volume.ts";

export interface OpenedFile {
  readonly path: string;
  readonly flags: number;
}

export type SavedHandle = OpenedFile | SavedPipe | { readonly contents: Uint8Array };

/** The stream behind a handle, if it is one. */
export function pipeOf(resource: Resource): Pipe | undefined {
  return resource instanceof HttpExchange ? resource.answer : resource instanceof Pipe ? resource : undefined;
}

/** For a handle that is not a file's. */
export function saveAnswer(resource: Resource): SavedHandle {
  const pipe = pipeOf(resource);
  if (pipe) {
    return pipe.save();
  }
  const contents = new Uint8Array(Number(resource.status().size));
  resource.read?.(contents, 0);
  return { contents };
}

export function restoreHandle(saved: SavedHandle, mounts: Mounts): Resource {
  if ("path" in saved) {
    return reopenOnUse(saved, mounts);
  }
  return "contents" in saved ? bytesResource(saved.contents) : Pipe.restore(saved);
}

/** Opening may have to wait, or fail, and only a call from the VM can be told so. */
function reopenOnUse({ path, flags }: OpenedFile, mounts: Mounts): Resource {
  let opened: Resource | undefined;
  const file = () => {
    const { volume, names } = locate(mounts, path);
    opened ??= volume.open(names, flags & ~(OpenFlag.Create | OpenFlag.Exclusive | OpenFlag.Truncate), 0);
    return opened;
  };
  const refuse = (): never => {
    throw new Refusal(Fault.BadHandle);
  };
  return {
    status: () => file().status(),
    read: (target, position) => file().read?.(target, position) ?? refuse(),
    write: (source, position) => file().write?.(source, position) ?? refuse(),
    resize: (size) => (file().resize ?? refuse).call(opened, size),
    sync: () => opened?.sync?.(),
    close: () => opened?.close?.(),
    abandon: () => (opened?.abandon ?? opened?.close)?.call(opened),
  };
}
