// A month of past days, each with how many of its puzzles are solved.

import { button, html, redrawer, setEnabled, setText } from "../../dom";
import { icon } from "../../icons";
import type { Send } from "../../link";
import type { Month } from "../../protocol";

export class Archive {
  readonly element: HTMLElement;
  readonly #send: Send;
  readonly #label = html("strong", { "aria-live": "polite" });
  readonly #earlier = this.#turner("earlier", "Earlier month");
  readonly #later = this.#turner("later", "Later month");
  readonly #days = html("div", { class: "t4-calendar", tabindex: -1 });
  readonly #draw = redrawer<[Month, string]>(this.#days, (data) => this.#buttons(...data));
  #month: Month | null = null;

  constructor(send: Send) {
    this.#send = send;
    const heading = html("div", { class: "t4-heading" }, this.#earlier, this.#label, this.#later);
    this.element = html("div", {}, heading, this.#days);
  }

  update(month: Month, current: string): void {
    this.#month = month;
    setText(this.#label, month.label);
    setEnabled(this.#earlier, month.earlier !== null);
    setEnabled(this.#later, month.later !== null);
    this.#draw([month, current]);
  }

  #turner(way: "earlier" | "later", name: string): HTMLButtonElement {
    const turn = () => void this.#send({ type: "setMonth", date: this.#month?.[way] ?? "" });
    return button({ "aria-label": name }, turn, icon(way === "earlier" ? "back" : "forward"));
  }

  #buttons({ days, weekday }: Month, current: string): HTMLElement[] {
    return days.map(({ date, solved, open }, index) => {
      const element = button(
        { "aria-label": `${date}, ${solved} of 5 solved`, "aria-current": `${date === current}` },
        () => void this.#send({ type: "setDate", date }),
        `${index + 1}`,
        html("small", {}, solved ? `${solved}/5` : ""),
      );
      if (index === 0) element.style.gridColumnStart = `${weekday + 1}`;
      if (solved) element.dataset.mark = solved === 5 ? "clean" : "solved";
      element.disabled = !open;
      return element;
    });
  }
}
