// web/headless plays the page's part for one applet in Node, on a virtual clock.
import { Switchboard } from "../bridge/switchboard.ts";
import { bridgeKind, Request } from "../bridge/wire.ts";
import { startVm } from "../host/start.ts";
import { VirtualClock } from "../host/virtual_clock.ts";
import { appletVmOptions, startValues } from "../page/applet_vm.ts";
import { defaultSize } from "../page/description.ts";
import { type Box, channelKind, decode, encode, type Handlers, mostWindows, type Send } from "../page/protocol.ts";
import { Picture } from "./picture.ts";
import type { Site } from "./site.ts";

const appletId = 1;
const screen = [1024, 768] as const;
const frameMillis = 1000 / 60;
/** On the virtual clock. An applet that takes longer is waiting for something that will not come. */
const longestStartMillis = 60_000;

export interface Showing {
  /** The address of dist/. */
  readonly base: string;
  /** How long to let the applet run after its first frame, on the virtual clock. */
  readonly afterMillis: number;
  /** What the applet takes for the time as it starts. */
  readonly date: Date;
  readonly pixelRatio: number;
  /** Hosts that it may reach, besides its own. */
  readonly net: readonly string[];
  /** In real time. */
  readonly timeMs: number;
  readonly verboseClass?: boolean;
  log(isError: boolean, text: string): void;
  /** Each message from the applet's VM. */
  overhear?(message: unknown[], words?: Uint32Array): void;
}

export interface Pictures {
  readonly applet: Picture;
  /** In the order in which they opened. */
  readonly windows: Picture[];
}

/** A tag's width and height are pixels, or a share of the screen. */
function boxOf(parameters: Map<string, string>, ownSize: readonly number[]): Box {
  const [width, height] = ["width", "height"].map((name, axis) => {
    const [, digits, percent] = /^\s*(\d+(?:\.\d+)?)(%?)/.exec(parameters.get(name) ?? "") ?? [];
    return Math.round(digits === undefined ? ownSize[axis] : Number(digits) * (percent ? screen[axis] / 100 : 1));
  });
  return [0, 0, width, height];
}

/** Rejects, with an Error that names the cause, if the applet fails or does not start. */
export function showApplet({ applet, pageUrl, encoding, fetch }: Site, showing: Showing): Promise<Pictures> {
  return new Promise<Pictures>((resolve, reject) => {
    const clock = new VirtualClock(showing.date.getTime());
    const pictures = new Map([[appletId, new Picture()]]);
    let isRunning = false;
    let isOver = false;
    // The VM explains a failure to start on its own standard error.
    let lastWords = "";
    const end = (error?: Error) => {
      const [picture, ...windows] = pictures.values();
      isOver = true;
      vm.stop();
      if (error) reject(error);
      else resolve({ applet: picture, windows });
    };
    const send: Send = (name, ...values) => vm.send(channelKind, encode([name, ...values]));
    const handlers: Partial<Handlers> = {
      running: () => {
        isRunning = true;
        clock.at(clock.now + showing.afterMillis, () => end());
      },
      stopped: () => end(),
      failed: (_id, reason) => end(new Error(reason)),
      console: (_id, isError, text) => showing.log(isError !== 0, text),
      resize: (id, ...size) => send("bounds", id, ...boxOf(applet.parameters, size.slice(0, 2) as number[])),
      pixels: (id, x, y, width, height, rasterWidth, rasterHeight, words) => {
        pictures.get(id)?.resize(rasterWidth, rasterHeight);
        pictures.get(id)?.draw([x, y, width, height], words);
      },
      frame: () => clock.at((Math.floor(clock.now / frameMillis) + 1) * frameMillis, () => send("shown")),
      window: (id) => void (pictures.has(id) || pictures.size > mostWindows || pictures.set(id, new Picture())),
      hide: (id) => void (id === appletId || pictures.delete(id)),
      focus: (id) => send("focus", id),
    };
    const options = appletVmOptions(showing.base, applet, { net: showing.net }, { timeMs: showing.timeMs });
    const vm = startVm(
      { ...options, verboseClass: showing.verboseClass },
      {
        clock,
        fetch: (url, request) => clock.hold(fetch(url, request)),
        output: (stream, bytes) => {
          // Applets' own output comes as messages, so this is the list of classes.
          if (stream === 1) showing.log(false, new TextDecoder().decode(bytes).trimEnd());
          lastWords = (lastWords + new TextDecoder().decode(bytes)).slice(-2000);
        },
        message: (kind, bytes, words) => {
          if (kind === bridgeKind) switchboard.receive(words);
          if (kind !== channelKind || isOver) return;
          const message = decode(bytes);
          const [name, ...values] = message;
          showing.overhear?.(message, words);
          if (typeof name !== "string" || !Object.hasOwn(handlers, name)) return;
          (handlers[name as keyof Handlers] as (...values: unknown[]) => void)(...values, words);
        },
      },
    );
    // There are no scripts here, so an applet that turns to them finds an empty window.
    const switchboard = new Switchboard(vm, {
      isLiveConnect: true,
      offered: () => {},
      askPage: (_bridge, request) => (request === Request.Window ? {} : undefined),
      corrupted: end,
    });
    vm.finished.then(
      ({ status, reason }) =>
        reject(new Error(`The Java VM ended: ${reason ?? status}${status === "exited" ? `\n${lastWords}` : ""}`)),
      reject,
    );
    clock.at(longestStartMillis, () => {
      if (!isRunning) end(new Error(`The applet had not started after ${longestStartMillis / 1000} s on its clock.`));
    });

    const box = boxOf(applet.parameters, defaultSize);
    pictures.get(appletId)?.resize(box[2] * showing.pixelRatio, box[3] * showing.pixelRatio);
    send("screen", ...screen, 1000 * showing.pixelRatio);
    send("encoding", encoding);
    send("start", ...startValues(appletId, applet, pageUrl, box));
  });
}
