// AppletContext.showDocument, under the policy.

function hasFrameNamed(name: string, within: Window): boolean {
  try {
    return within.name === name || Array.from(within.frames).some((frame) => hasFrameNamed(name, frame));
  } catch {
    // A frame of another origin hides its name.
    return false;
  }
}

/** Follows the address, or returns why it may not. */
export function showDocument(address: string, target: string): string | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    return `showDocument(${address}) is denied: applets may show only http and https addresses.`;
  }
  const opensTab = !["_self", "_parent", "_top", ""].includes(target) && !hasFrameNamed(target, window.top ?? window);
  if ((opensTab || url.origin !== location.origin) && !navigator.userActivation.isActive) {
    return `showDocument(${address}) is denied: leaving the site or opening a tab needs a click or a key press first.`;
  }
  window.open(url, target || "_self", opensTab ? "noopener" : "");
  return undefined;
}
