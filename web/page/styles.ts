// The look of an applet's box and of floating windows.
import { defaultSize } from "./description.ts";
import { styleSheet } from "./dom.ts";

export const surfaceStyles = styleSheet(`
  .surface { position: absolute; inset: 0; overflow: clip; cursor: default; user-select: none;
    -webkit-user-select: none; touch-action: pinch-zoom; }
  canvas { display: block; }
  /* Phones zoom in on a field whose text is under 16px. */
  .keys { position: absolute; left: 0; top: 0; width: 1px; height: 1px; padding: 0; border: 0; opacity: 0;
    font-size: 16px; resize: none; pointer-events: none; }
  .keys.composing { width: auto; min-width: 4em; field-sizing: content; height: 1.3em; opacity: 1; overflow: hidden;
    white-space: pre; color: #000; background: #fff; outline: 1px solid #888; }
  .keyboard { display: none; position: fixed; right: 8px; bottom: 8px; z-index: 2147483647; width: 44px; height: 44px;
    border: 1px solid #888; border-radius: 50%; font-size: 22px; color: #333; background: #eeed; }
  @media (pointer: coarse) { .surface:focus-within .keyboard { display: block; } }
`);

export const appletStyles = styleSheet(`
  :host { display: inline-block; position: relative; direction: ltr; }
  :host([hidden]) { display: none; }
  .stage, .notice, .trouble { position: absolute; inset: 0; }
  .notice { display: flex; flex-direction: column; align-items: center; justify-content: center; overflow: hidden;
    font: 12px/1.4 system-ui, sans-serif; text-align: left; white-space: normal; pointer-events: none; }
  :host([state="running"]) .notice { display: none; }
  :host([state="stopped"]) .notice { background: #fff9; pointer-events: auto; }
  :host([state="failed"]) { min-width: 260px; min-height: 110px; }
  :host([state="failed"]) .notice { display: block; overflow: auto; padding: 8px 10px; pointer-events: auto;
    color: #5c1a14; background: #fdf1ef; border: 1px solid #d9897f; overflow-wrap: anywhere; }
  .notice p { margin: 4px 0 0; }
  .trouble { overflow: hidden; font: 12px/1.4 system-ui, sans-serif; text-align: left; white-space: normal;
    pointer-events: none; }
  :host(:not([state="running"])) .trouble { display: none; }
  .trouble > * { display: none; color: #5c1a14; background: #fdf1ef; border: 1px solid #d9897f; }
  .trouble p { margin: 0; padding: 6px 22px 6px 10px; overflow-wrap: anywhere; }
  .grave .sign { display: block; position: absolute; top: 2px; right: 2px; width: 14px; border-radius: 50%;
    font: bold 11px/14px system-ui, sans-serif; text-align: center; cursor: help; pointer-events: auto; }
  .sign:hover + p, .stage:has(.blank) + .trouble p { display: block; }
  .loading { position: absolute; inset: 0; display: flex; flex-direction: column; align-items: center; gap: 2px;
    justify-content: center; text-align: center; background-repeat: no-repeat; }
  progress { flex: none; width: min(70%, 200px); accent-color: #b4632a; }
  .amount { min-height: 1.4em; font-size: 11px; opacity: 0.7; }
  /* Browsers no longer have a status bar, so showStatus appears where they now show a link's address. */
  .status { display: none; position: fixed; left: 0; bottom: 0; z-index: 2147483647; max-width: 60vw; padding: 2px 8px;
    font: 12px/1.5 system-ui, sans-serif; color: #333; background: #eee; border: 1px solid #ccc;
    border-radius: 0 4px 0 0; white-space: nowrap; overflow: hidden; text-overflow: ellipsis; pointer-events: none; }
  :host(:hover) .status:not(:empty) { display: block; }
`);

/** The title bar and border cover the insets that rebrew.awt.FloatingWindowPeer reports. */
export const windowStyles = styleSheet(`
  :host { all: initial; }
  .window { position: fixed; transform-origin: 0 0; background: #fff; box-shadow: 0 0 0 1px #404040, 2px 3px 6px #0004; }
  .bar, .border, .edge, .mark { display: none; position: absolute; }
  .titled { border-radius: 6px 6px 0 0; box-shadow: 0 6px 24px #0006; --frame: #8a7b70; }
  .titled:focus-within { --frame: #6b3d1e; }
  .titled .surface { clip-path: inset(26px 0 0); }
  .titled .border { display: block; inset: 22px 0 0; border: 4px solid var(--frame); pointer-events: none; }
  .titled .bar { display: flex; align-items: center; gap: 8px; inset: 0 0 auto; height: 26px; padding-left: 6px;
    border-radius: 6px 6px 0 0; font: 600 12px system-ui, sans-serif; color: #fff; background: var(--frame);
    cursor: move; user-select: none; -webkit-user-select: none; touch-action: none; }
  .badge { flex: none; padding: 1px 6px; border-radius: 8px; font-size: 10px; color: #4a2a14; background: #f3d9b1; }
  .title { flex: 1; white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
  .marked .mark { display: block; top: 0; right: 0; font: 600 10px system-ui, sans-serif; pointer-events: none; }
  .bar button { flex: none; width: 30px; height: 26px; padding: 0; border: 0;
    font: 18px/1 system-ui, sans-serif; color: inherit; background: none; }
  .bar .close { border-radius: 0 6px 0 0; }
  .bar .close:hover { background: #c42b1c; }
  .window:not(.resizable) .maximize { display: none; }
  .resizable .edge { display: block; inset: 4px; touch-action: none; }
  .resizable .n { top: -5px; bottom: auto; height: 8px; }
  .resizable .s { top: auto; bottom: -5px; height: 9px; }
  .resizable .w { left: -5px; right: auto; width: 9px; }
  .resizable .e { left: auto; right: -5px; width: 9px; }
  .picker { padding: 0; border: 0; border-radius: 6px; font: 13px system-ui, sans-serif; color: #222; background: #fff;
    box-shadow: 0 6px 24px #0006; }
  .picker header { display: flex; align-items: center; gap: 8px; padding: 5px 6px; color: #fff; background: #6b3d1e; }
  .picker form { display: flex; flex-wrap: wrap; gap: 8px; padding: 12px; }
`);

const alignments: Record<string, string> = {
  left: "float: left",
  right: "float: right",
  top: "vertical-align: top",
  texttop: "vertical-align: text-top",
  middle: "vertical-align: middle",
  absmiddle: "vertical-align: middle",
  absbottom: "vertical-align: bottom",
};

/** The styles that a tag's old attributes stand for. The page's own rules override them. */
export function presentationOf(element: Element, appletsOwnSize: number[] = defaultSize): CSSStyleSheet {
  const length = (name: string, otherwise: number) => {
    const match = /^\s*(\d+(?:\.\d+)?)(%?)/.exec(element.getAttribute(name) ?? "");
    return match ? `${match[1]}${match[2] || "px"}` : `${Number(otherwise)}px`;
  };
  return styleSheet(`:host {
    width: ${length("width", appletsOwnSize[0])};
    height: ${length("height", appletsOwnSize[1])};
    margin: ${length("vspace", 0)} ${length("hspace", 0)};
    ${alignments[element.getAttribute("align")?.toLowerCase() ?? ""] ?? ""}
  }`);
}
