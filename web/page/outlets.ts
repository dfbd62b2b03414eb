// One VM's applets may be in several frames. Each frame shows its own, with a display that its own script has made.
import { Display } from "./display.ts";
import type { Send } from "./protocol.ts";
import { Speaker } from "./speaker.ts";

type Handler = (...values: unknown[]) => void;

/** More than a display opens. */
const mostWindows = 1000;

export class Outlet {
  readonly display: Display;
  readonly speaker: Speaker;
  readonly applets = new Set<number>();

  constructor(send: Send) {
    this.display = new Display(send);
    this.speaker = new Speaker();
  }

  close(): void {
    this.display.close();
    this.speaker.close();
  }
}

export const handlerOf = (handlers: object, name: unknown): Handler | undefined =>
  Object.hasOwn(handlers, name as string) ? (handlers as Record<string, Handler>)[name as string] : undefined;

export class Outlets {
  readonly #send: Send;
  readonly #byFrame = new Map<Document, Outlet>();
  /** A floating window stays in the frame where it opened. */
  readonly #byWindow = new Map<number, Outlet>();
  /** Where the visitor last pressed something, and so where the next window opens. */
  #current: Outlet | undefined;

  constructor(send: Send) {
    this.#send = send;
  }

  /** `Kind` is the class as that frame's script has it. */
  add(applet: number, frame: Document, Kind: typeof Outlet): Outlet {
    const outlet: Outlet =
      this.#byFrame.get(frame) ??
      new Kind((name, ...values) => {
        if (name === "pointer" || name === "key") this.#current = outlet;
        this.#send(name, ...values);
      });
    this.#byFrame.set(frame, outlet);
    this.#current ??= outlet;
    outlet.applets.add(applet);
    return outlet;
  }

  remove(applet: number): void {
    for (const [frame, outlet] of this.#byFrame) {
      if (!outlet.applets.delete(applet)) continue;
      outlet.display.release(applet);
      if (outlet.applets.size > 0) return;
      outlet.close();
      this.#byFrame.delete(frame);
      for (const [id, owner] of this.#byWindow) if (owner === outlet) this.#byWindow.delete(id);
      if (this.#current === outlet) [this.#current] = this.#byFrame.values();
    }
  }

  /** Passes on a message about pixels, windows or sound. */
  dispatch(name: unknown, values: unknown[]): void {
    const [first] = this.#byFrame.values();
    if (!first || !this.#current) return;
    handlerOf(first.speaker.handlers, name)?.(...values);
    const surface = values[0] as number;
    const outlets = [...this.#byFrame.values()];
    const owner = this.#byWindow.get(surface) ?? outlets.find(({ applets }) => applets.has(surface)) ?? this.#current;
    if (name === "window" && this.#byWindow.size < mostWindows) this.#byWindow.set(surface, owner);
    if (name === "hide") this.#byWindow.delete(surface);
    for (const outlet of name === "cursorPicture" ? outlets : [owner]) {
      handlerOf(outlet.display.handlers, name)?.(...values);
    }
  }
}
