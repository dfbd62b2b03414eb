import { StreamLanguage } from "@codemirror/language";

/** Colours Jasmin's syntax, where the first word of a line, after any label, is the instruction. */
export const jasmin = StreamLanguage.define<{ isFirst: boolean }>({
  languageData: { commentTokens: { line: ";" } },
  startState: () => ({ isFirst: true }),
  token(stream, state) {
    state.isFirst ||= stream.sol();
    if (stream.eatSpace()) return null;
    if (stream.match(/^;.*/)) return "comment";
    if (stream.match(/^"(\\.|[^"\\])*"?/)) return "string";
    if (stream.match(/^[^\s:]+\s*:/)) return "labelName";
    const { isFirst } = state;
    state.isFirst = false;
    stream.match(/^\S+/);
    const word = stream.current();
    if (isFirst) return word.startsWith(".") ? "meta" : "keyword";
    return /^[-+]?\d/.test(word) ? "number" : /[/(;]/.test(word) ? "typeName" : null;
  },
});
