// Runs before the page is first drawn, so that the chosen theme is there from the start.

const key = "rebrew.theme";
const html = document.documentElement;

/** A browser may refuse storage, as it does to frames of other sites. The theme then lasts for one page. */
function withStorage(act: (storage: Storage) => void): void {
  try {
    act(localStorage);
  } catch {}
}

withStorage((storage) => {
  html.dataset.theme = storage.getItem(key) ?? "";
});
html.classList.toggle("embedded", window.parent !== window);

addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("#theme")) {
    const isDark = html.dataset.theme
      ? html.dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    html.dataset.theme = isDark ? "light" : "dark";
    withStorage((storage) => storage.setItem(key, html.dataset.theme ?? ""));
  }
});
