import { byId } from "./dom.ts";

/** Has the arrow keys move along a tab list, as ARIA's pattern asks. */
export function followArrowKeys(list: HTMLElement): void {
  list.addEventListener("keydown", (event) => {
    const tabs = [...list.querySelectorAll<HTMLElement>("[role=tab]")];
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const index = tabs.indexOf(event.target as HTMLElement);
    if (step && index >= 0) {
      tabs.at((index + step) % tabs.length)?.click();
      list.querySelector<HTMLElement>("[aria-selected=true]")?.focus();
    }
  });
}

/** Tabs that name their panels in aria-controls. A panel that is not chosen keeps its size, for the display's sake. */
export class Tabs {
  readonly #tabs: HTMLElement[];
  selected = "";

  constructor(list: HTMLElement) {
    this.#tabs = [...list.querySelectorAll<HTMLElement>("[role=tab]")];
    for (const tab of this.#tabs) {
      tab.onclick = () => this.select(panelOf(tab).id);
      Object.assign(panelOf(tab), { role: "tabpanel", ariaLabel: tab.textContent });
    }
    followArrowKeys(list);
    this.select(panelOf(this.#tabs[0]).id);
  }

  select(panelId: string): void {
    this.selected = panelId;
    for (const tab of this.#tabs) {
      const isSelected = panelOf(tab).id === panelId;
      Object.assign(tab, { ariaSelected: String(isSelected), tabIndex: isSelected ? 0 : -1 });
      panelOf(tab).inert = !isSelected;
    }
  }
}

const panelOf = (tab: HTMLElement) => byId(tab.getAttribute("aria-controls") ?? "");
