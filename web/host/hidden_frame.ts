/** An empty frame that neither the visitor nor `window.frames` shows. A credentialless one has none of the cookies. */
export function hiddenFrame(isCredentialless = false): { window: typeof window; remove(): void } {
  const host = document.createElement("rebrew-frame");
  const frame = Object.assign(document.createElement("iframe"), { credentialless: isCredentialless });
  host.style.display = "none";
  host.attachShadow({ mode: "closed" }).append(frame);
  (document.head ?? document.documentElement).append(host);
  return { window: frame.contentWindow as typeof window, remove: () => host.remove() };
}
