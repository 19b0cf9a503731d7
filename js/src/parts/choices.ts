// Controls for a choice whose state is kept elsewhere.

import { button, html, redrawer } from "../dom";
import type { Send } from "../link";
import { VARIANT_NAMES } from "../names";
import type { Variant } from "../protocol";

/** A row of buttons, of which one is pressed. */
export class Choice<Id extends string> {
  readonly element: HTMLElement;
  readonly #buttons = new Map<string, HTMLButtonElement>();
  #current = "";

  constructor(name: string, labels: Record<Id, string>, onChoose: (id: Id) => void) {
    for (const id of Object.keys(labels) as Id[]) {
      const choose = () => {
        if (id !== this.#current) onChoose(id);
      };
      this.#buttons.set(id, button({}, choose, labels[id]));
    }
    const attributes = { class: "t4-segments", role: "group", "aria-label": name };
    this.element = html("div", attributes, ...this.#buttons.values());
  }

  update(current: Id): void {
    this.#current = current;
    for (const [id, element] of this.#buttons) {
      element.setAttribute("aria-pressed", `${id === current}`);
    }
  }
}

export function variantChoice(send: Send): Choice<Variant> {
  return new Choice("Variant", VARIANT_NAMES, (variant) => send({ type: "setVariant", variant }));
}

export class Switch {
  readonly element: HTMLButtonElement;
  #on = false;

  constructor(label: string, onChange: (on: boolean) => void) {
    this.element = button({ class: "t4-switch", role: "switch" }, () => onChange(!this.#on), label);
  }

  update(on: boolean): void {
    this.#on = on;
    this.element.setAttribute("aria-checked", `${on}`);
  }
}

/** A drop-down list. `update` takes the labels by their values. */
export class Menu {
  readonly element: HTMLSelectElement;
  readonly #list: (labels: Record<string, string>) => void;

  constructor(name: string, onChoose: (value: string) => void) {
    const menu = html("select", { class: "t4-input", "aria-label": name });
    menu.addEventListener("change", () => onChoose(menu.value));
    this.element = menu;
    this.#list = redrawer(menu, (labels) =>
      Object.entries(labels).map(([value, label]) => new Option(label, value)),
    );
  }

  update(labels: Record<string, string>, current: string): void {
    this.#list(labels);
    if (this.element.value !== current) this.element.value = current;
  }
}
