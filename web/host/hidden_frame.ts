export interface HiddenFrame {
  readonly element: HTMLIFrameElement;
  readonly window: typeof window;
  remove(): void;
}

/** An empty frame that neither the visitor nor `window.frames` shows. */
export function hiddenFrame(properties: object = {}): HiddenFrame {
  const host = document.createElement("rebrew-frame");
  const element = Object.assign(document.createElement("iframe"), properties);
  host.style.display = "none";
  host.attachShadow({ mode: "closed" }).append(element);
  (document.head ?? document.documentElement).append(host);
  return { element, window: element.contentWindow as typeof window, remove: () => host.remove() };
}
