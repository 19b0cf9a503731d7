// What the user's bot prints, with the latest in view.

import { html } from "../dom";
import "./printed.css";

export class Printed {
  readonly element = html("div", {
    class: "t4-printed",
    role: "log",
    "aria-label": "Printed by the bot",
    "aria-live": "off",
    tabindex: 0,
    hidden: "",
  });

  update(text: string | null): void {
    this.element.hidden = text === null;
    if (this.element.textContent === (text ?? "")) return;
    this.element.textContent = text;
    this.element.scrollTop = this.element.scrollHeight;
  }
}
