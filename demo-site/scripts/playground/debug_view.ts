import type { Frame, Stop, Thread, Value } from "rebrew";
import { button, byId, create } from "../common/dom.ts";
import { callOf } from "./signatures.ts";

const reasons: Record<Stop["reason"], string> = {
  step: "Paused",
  pause: "Paused",
  breakpoint: "At a breakpoint",
  start: "As far back as was kept",
  end: "The last step",
};

/** The threads and their frames at a stop, with the chosen frame's locals and operand stack. */
export class DebugView {
  /** The thread of the chosen frame. */
  thread: number | undefined;
  readonly #onFrame: (frame: Frame | undefined) => void;
  /** The paths of the objects that are unfolded, which stay so from one stop to the next. */
  readonly #unfolded = new Set<string>();
  /** By path, to show which have changed. */
  #texts = new Map<string, string>();
  #earlierTexts = new Map<string, string>();

  constructor(onFrame: (frame: Frame | undefined) => void) {
    this.#onFrame = onFrame;
  }

  showRunning(): void {
    byId("debug-state").textContent = "Running…";
    byId("debugger").ariaBusy = "true";
  }

  clear(): void {
    this.thread = undefined;
    this.#texts.clear();
    for (const id of ["frames", "locals", "operands"]) {
      byId(id).replaceChildren();
    }
    this.#onFrame(undefined);
  }

  show(stop: Stop): void {
    const reason = stop.reason === "start" && stop.step === 0 ? "The first step" : reasons[stop.reason];
    const place = `step ${(stop.step + 1).toLocaleString("en")} of ${(stop.lastStep + 1).toLocaleString("en")}`;
    byId("debug-state").textContent = `${reason} · ${place}`;
    byId("debugger").ariaBusy = "false";
    const thread = stop.threads.find(({ id }) => id === stop.thread) ?? stop.threads[0];
    this.#choose(stop, thread, thread.frames.find(({ isLibrary }) => !isLibrary) ?? thread.frames[0]);
  }

  #choose(stop: Stop, thread: Thread, frame: Frame): void {
    this.thread = thread.id;
    this.#earlierTexts = this.#texts;
    this.#texts = new Map();
    const threads = stop.threads.toSorted((first, second) => first.id - second.id);
    byId("frames").replaceChildren(...threads.flatMap((other) => this.#threadRows(stop, other, frame)));

    const statics = stop.classes.flatMap(({ name, fields }) => [
      create("h4", {}, `static fields of ${name}`),
      ...fields.map((field) => this.#value(field, name)),
    ]);
    const locals = frame.locals.map((local) =>
      this.#value(
        { ...local, name: local.name || `local ${local.slot}` },
        `${frame.className}.${frame.method}`,
        `slot ${local.slot}`,
      ),
    );
    byId("locals").replaceChildren(...locals, ...statics);
    byId("operands").replaceChildren(
      ...frame.stack
        .toReversed()
        .map(({ type, text }) =>
          create(
            "div",
            { className: "operand", title: `${type} ${text}` },
            create("span", {}, text),
            create("small", {}, /^[a-z]+$/.test(type) && type !== "null" ? type : "ref"),
          ),
        ),
    );
    this.#onFrame(frame);
  }

  #threadRows(stop: Stop, thread: Thread, chosen: Frame): HTMLElement[] {
    const rows = thread.frames.map((frame) => {
      const choose = () => {
        this.#choose(stop, thread, frame);
        byId("frames").querySelector<HTMLElement>("[aria-current=true]")?.focus();
      };
      const name = `${frame.className.replace(/.*\./, "")}.${callOf(frame.method, frame.descriptor)}`;
      const row = button(
        "frame",
        choose,
        create("span", {}, name),
        create("small", {}, frame.line > 0 && `${frame.line}`),
      );
      return Object.assign(row, { title: name, disabled: frame.isLibrary, ariaCurrent: String(frame === chosen) });
    });
    const state = create("small", {}, thread.state.toLowerCase().replace("_", " "));
    return [
      create("h4", {}, thread.name, " ", state),
      ...rows,
      ...(thread.hasMoreFrames ? [create("p", "faint", "…")] : []),
    ];
  }

  #value({ name, type, text, object }: Value, parentPath: string, slot?: string): HTMLElement {
    const path = `${parentPath}/${name}`;
    const hasChanged = (this.#earlierTexts.get(path) ?? text) !== text;
    this.#texts.set(path, text);
    const parts = [
      slot !== undefined && create("small", "slot", slot),
      create("span", "name", /^\d/.test(name) ? `[${name}]` : name),
      create("span", { className: hasChanged ? "changed" : "", title: type }, text),
    ];
    if (!object || (object.members.length === 0 && !object.isCut)) {
      return create("div", "value", ...parts);
    }
    const details = create("details", {}, create("summary", "value", ...parts));
    // Members are made only when asked for, since objects may refer to each other in a circle.
    const unfold = () => {
      if (details.childElementCount > 1) return;
      const members = object.members.map((member) => this.#value(member, path));
      details.append(create("div", "members", ...members, object.isCut && create("div", "value faint", "…")));
    };
    details.ontoggle = () => {
      this.#unfolded[details.open ? "add" : "delete"](path);
      unfold();
    };
    if (this.#unfolded.has(path)) {
      details.open = true;
      unfold();
    }
    return details;
  }
}
