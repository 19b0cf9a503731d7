// A row of tabs. Arrows only move the focus, since choosing a tab may start work.

import { button, html } from "../dom";
import type { Tab } from "../protocol";

const ARROW_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export class Tabs {
  readonly element = html("div", { class: "t4-segments", role: "tablist" });
  readonly #buttons = new Map<Tab, HTMLButtonElement>();
  readonly #panel: HTMLElement;

  /** `onChoose` also hears of the current tab, which Python may know to be out of date. */
  constructor(name: string, tabs: Tab[], panel: HTMLElement, onChoose: (id: string) => void) {
    this.#panel = panel;
    this.element.setAttribute("aria-label", name);
    this.element.hidden = tabs.length < 2;
    if (this.element.hidden) return;
    panel.setAttribute("role", "tabpanel");
    tabs.forEach((tab, index) => {
      const element = button(
        { role: "tab", "data-tab": tab.id },
        () => onChoose(tab.id),
        tab.label,
      );
      element.addEventListener("keydown", (event) => {
        const step = ARROW_STEPS[event.key];
        if (!step) return;
        event.preventDefault();
        [...this.#buttons.values()].at((index + step) % tabs.length)?.focus();
      });
      this.#buttons.set(tab, element);
      this.element.append(element);
    });
  }

  update(current: string): void {
    if (!current) this.#panel.removeAttribute("aria-label");
    for (const [{ id, label }, element] of this.#buttons) {
      element.setAttribute("aria-selected", `${id === current}`);
      element.tabIndex = id === (current || [...this.#buttons.keys()][0]?.id) ? 0 : -1;
      if (id === current) this.#panel.setAttribute("aria-label", label);
    }
  }
}
