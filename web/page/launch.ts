// Finds or starts the VM for an applet. The frames of a page share VMs, as they shared the plug-in.
import { appletVmOptions } from "./applet_vm.ts";
import { config } from "./config.ts";
import type { AppletDescription } from "./description.ts";
import { ancestry } from "./frames.ts";
import { base, distUrl } from "./script_location.ts";
import { type AppletHandle, type AppletView, Session } from "./session.ts";

/** Frames that load another copy of the product keep to themselves. */
const sessionsKey = Symbol.for(`sessions of ${distUrl}`);
const classKey = Symbol.for(`Session of ${distUrl}`);

type Frame = Window & { [sessionsKey]?: Map<string, Session>; [classKey]?: typeof Session };

(window as Frame)[classKey] = Session;

/** Applets share a VM only if it would be the same for each: in its code base, its policy and its options. */
export function launch(description: AppletDescription, thread: "page" | "worker", view: AppletView): AppletHandle {
  const { policy, limits } = config();
  const options = { vm: appletVmOptions(base, description, policy, limits), thread };
  const frames: Frame[] = ancestry();
  frames[0][sessionsKey] ??= new Map();
  const isAlone = description.parameters.get("separate_jvm")?.toLowerCase() === "true";
  const sessions = isAlone ? new Map<string, Session>() : frames[0][sessionsKey];
  const key = JSON.stringify([thread, { ...options.vm, prefetch: undefined }]);
  // The outermost frame that can run the VM is the one that will stay longest.
  const Outermost = frames.find((frame) => frame[classKey])?.[classKey] ?? Session;
  // A session that has closed opens again when one of its checkpoints is restored.
  const setOpen = (isOpen: boolean) =>
    void (isOpen ? sessions.set(key, session) : sessions.get(key) === session && sessions.delete(key));
  const session: Session = sessions.get(key) ?? new Outermost(options, setOpen);
  sessions.set(key, session);
  return session.start(description, view);
}
