/** Runs in a site's frame, from its source text, so it may use nothing else in this file. */
function setUp(servedFolder: string, realFolder: string, runsScripts: boolean): void {
  // With `mayscript`, an applet could do all that the site's scripts may not.
  if (!runsScripts) {
    Object.assign(globalThis, { RebrewConfig: { ...Reflect.get(globalThis, "RebrewConfig"), mayScript: false } });
  }
  // Rebrew loads its library this way during a script's call, and Chromium sends such requests past a service worker.
  const { open } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (method: string, url: string | URL, ...rest: unknown[]) {
    Reflect.apply(open, this, [method, String(url).replace(servedFolder, realFolder), ...rest]);
  };
}

/** What follows each of Rebrew's scripts in a site's frame, so that no page can have one without it. */
export const frameSetUp = (...values: Parameters<typeof setUp>) => `\n;(${setUp})(...${JSON.stringify(values)});`;
