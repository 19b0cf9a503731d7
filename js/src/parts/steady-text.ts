// Text that changes without moving anything: its box has room for all that it will ever say.

import { html, setText } from "../dom";
import "./steady-text.css";

const LONGEST_MEASURED = 2000;

export class SteadyText {
  readonly element: HTMLElement;
  readonly #text: HTMLElement;

  constructor(className: string, attributes: Record<string, string | number>) {
    this.#text = html("div", attributes);
    this.element = html("div", { class: `t4-steady-text ${className}` }, this.#text);
  }

  /** It is hidden if there will be nothing to say. */
  reserve(texts: string[]): void {
    const rooms = [...new Set(texts)]
      .filter(Boolean)
      .map((text) => html("span", { "data-text": text.slice(0, LONGEST_MEASURED) }));
    this.element.replaceChildren(this.#text, ...rooms);
    this.element.hidden = rooms.length === 0;
  }

  set(text: string): void {
    setText(this.#text, text);
  }
}
