import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { java } from "@codemirror/lang-java";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type TransactionSpec } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Breakpoint, Diagnostic } from "rebrew";
import { breakpointLines, debuggerMarks, setStoppedLine } from "./editor_marks.ts";
import { jasmin } from "./jasmin_language.ts";
import type { SourceFile } from "./project.ts";

export interface EditorListener {
  edited(file: SourceFile): void;
  /** The cursor is on another line, or another file is open. */
  moved?(): void;
  /** Without this there are no breakpoints. */
  debugging?: {
    breakpointsChanged(): void;
    /** The first line from this one on that has code. */
    lineWithCode(file: string, line: number): number;
  };
}

/** One view for all the files. Each keeps its own undo history, cursor and marks. */
export class Editor {
  file = "";
  readonly #view: EditorView;
  readonly #listener: EditorListener;
  /** That of the open file is in the view instead. */
  readonly #states = new Map<string, EditorState>();

  constructor(parent: HTMLElement, listener: EditorListener) {
    this.#listener = listener;
    this.#view = new EditorView({ parent });
  }

  get line(): number {
    return this.#view.state.doc.lineAt(this.#view.state.selection.main.head).number;
  }

  get breakpoints(): Breakpoint[] {
    return [...this.#states.keys()].flatMap((file) =>
      breakpointLines(this.#stateOf(file)).map((line) => ({ file, line })),
    );
  }

  /** Files whose text is unchanged keep their state if `keepsStates`. */
  setFiles(files: readonly SourceFile[], keepsStates: boolean): void {
    const states = files.map((file): [string, EditorState] => {
      const old = keepsStates && this.#states.has(file.name) ? this.#stateOf(file.name) : undefined;
      return [file.name, old?.doc.toString() === file.text ? old : this.#createState(file)];
    });
    this.#states.clear();
    for (const [name, state] of states) {
      this.#states.set(name, state);
    }
    this.#show(keepsStates && this.#states.has(this.file) ? this.file : files[0].name);
  }

  open(file: string): void {
    if (file !== this.file) {
      this.#states.set(this.file, this.#view.state);
      this.#show(file);
    }
  }

  /** Moves the cursor there. */
  goTo(file: string, line: number, column = 1): void {
    this.open(file);
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
    this.#view.dispatch({ selection: { anchor: Math.min(from + Math.max(0, column - 1), to) }, scrollIntoView: true });
    this.#view.focus();
  }

  /** Marks where the debugger stands, or with no file that it stands nowhere. It scrolls the editor but not the page. */
  markStop(file?: string, line = 0): void {
    for (const name of this.#states.keys()) {
      this.#apply(name, { effects: setStoppedLine.of(name === file ? line : 0) });
    }
    if (file === undefined || line < 1 || line > this.#stateOf(file).doc.lines) return;
    this.open(file);
    const scroller = this.#view.scrollDOM;
    const { top, bottom } = this.#view.lineBlockAt(this.#view.state.doc.line(line).from);
    if (top < scroller.scrollTop || bottom + 20 > scroller.scrollTop + scroller.clientHeight) {
      scroller.scrollTop = top - scroller.clientHeight / 3;
    }
  }

  /** Their offsets are in the files as they are now. */
  underline(diagnostics: readonly Diagnostic[]): void {
    for (const name of this.#states.keys()) {
      const state = this.#stateOf(name);
      const marks = diagnostics
        .filter(({ file, line }) => file === name && line > 0)
        .map(({ severity, message, start, end, line, column }) => {
          // javac's range for a missing return statement, say, is a whole method.
          const { from, to } = state.doc.line(Math.min(line, state.doc.lines));
          const caret = Math.min(from + column - 1, to);
          const range = start >= from && end <= to ? { from: start, to: end } : { from: caret, to };
          return { ...range, message, severity: severity === "note" ? ("info" as const) : severity };
        });
      this.#apply(name, setDiagnostics(state, marks));
    }
  }

  #stateOf(file: string): EditorState {
    return file === this.file ? this.#view.state : (this.#states.get(file) as EditorState);
  }

  #apply(file: string, change: TransactionSpec): void {
    if (file === this.file) {
      this.#view.dispatch(change);
    } else {
      this.#states.set(file, this.#stateOf(file).update(change).state);
    }
  }

  #show(file: string): void {
    this.file = file;
    this.#view.setState(this.#states.get(file) as EditorState);
    this.#listener.moved?.();
  }

  #createState({ name, text }: SourceFile): EditorState {
    const listener = this.#listener;
    const { debugging } = listener;
    // The page has its own use for Ctrl+Enter.
    const keys = [...closeBracketsKeymap, ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), indentWithTab];
    return EditorState.create({
      doc: text,
      extensions: [
        debugging
          ? debuggerMarks((line) => debugging.lineWithCode(name, line), debugging.breakpointsChanged)
          : lineNumbers(),
        [history(), drawSelection(), highlightActiveLine(), highlightSpecialChars()],
        matchMedia("(width < 50rem)").matches ? EditorView.lineWrapping : [],
        [indentUnit.of("    "), indentOnInput(), bracketMatching(), closeBrackets()],
        [name.endsWith(".java") ? java() : name.endsWith(".j") ? jasmin : [], syntaxHighlighting(classHighlighter)],
        keymap.of([...keys, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
        EditorView.contentAttributes.of({ "aria-label": `${name}. Press Escape and then Tab to leave the editor.` }),
        EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
          if (docChanged) listener.edited({ name, text: state.doc.toString() });
          if (selectionSet) listener.moved?.();
        }),
      ],
    });
  }
}
