// What the page and the service worker agree on. A site's files wait in a cache, and are served at
// dropped/SITE/PATH, or at dropped/SITE+scripts/PATH once the visitor has allowed its scripts.

export const cachePrefix = "rebrew-dropped-";
export const scriptsSuffix = "+scripts";
/** Within each site, where Rebrew's own files appear. The service worker must serve the VM's Worker to control it. */
export const rebrewFolder = ".rebrew/";

export const isPage = (path: string) => /\.(s?html?|xhtml)$/i.test(path);

/** Old sites were often written where the case of a name did not matter. */
export const cacheKey = (path: string) => `/${encodeURIComponent(path.normalize().toLowerCase())}`;

/** In a site's cache once its scripts are allowed. No file's key has a second slash. */
export const consentKey = "/scripts/allowed";
