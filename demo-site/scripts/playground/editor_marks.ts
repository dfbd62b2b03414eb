// Breakpoints, and the line where the debugger stands.
import { type EditorState, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutterLineClass, keymap, lineNumbers } from "@codemirror/view";

const dot = new (class extends GutterMarker {
  override elementClass = "breakpoint";
})();

const setBreakpoints = StateEffect.define<number[]>();
/** Takes a line's number, or 0 for none. */
export const setStoppedLine = StateEffect.define<number>();

const breakpoints = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(marks, { changes, docChanged, effects, newDoc }) {
    const lines = effects.find((effect) => effect.is(setBreakpoints))?.value as number[] | undefined;
    if (!lines && !docChanged) return marks;
    const starts = lines?.map((line) => newDoc.line(line).from) ?? [];
    for (const mark = marks.iter(); !lines && mark.value; mark.next()) {
      starts.push(newDoc.lineAt(changes.mapPos(mark.from, 1)).from);
    }
    return RangeSet.of(
      [...new Set(starts)].map((start) => dot.range(start)),
      true,
    );
  },
  provide: (field) => gutterLineClass.from(field),
});

const stoppedLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    const line = effects.find((effect) => effect.is(setStoppedLine))?.value;
    if (line === undefined) return marks.map(changes);
    const exists = line >= 1 && line <= newDoc.lines;
    return Decoration.set(exists ? Decoration.line({ class: "stopped" }).range(newDoc.line(line).from) : []);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function breakpointLines(state: EditorState): number[] {
  const lines: number[] = [];
  for (const mark = state.field(breakpoints).iter(); mark.value; mark.next()) {
    lines.push(state.doc.lineAt(mark.from).number);
  }
  return lines;
}

/** `snap` gives the line where a breakpoint that was asked for on another can take effect. */
export function debuggerMarks(snap: (line: number) => number, onChange: () => void) {
  const toggle = (view: EditorView, position: number) => {
    const lines = new Set(breakpointLines(view.state));
    const asked = view.state.doc.lineAt(position).number;
    const line = lines.has(asked) ? asked : Math.min(snap(asked), view.state.doc.lines);
    if (!lines.delete(line)) lines.add(line);
    view.dispatch({ effects: setBreakpoints.of([...lines]) });
    onChange();
    return true;
  };
  return [
    breakpoints,
    stoppedLine,
    lineNumbers({ domEventHandlers: { mousedown: (view, line) => toggle(view, line.from) } }),
    keymap.of([{ key: "F9", run: (view) => toggle(view, view.state.selection.main.head) }]),
  ];
}
