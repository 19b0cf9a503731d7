// What the page says about itself: how far Python has loaded, or why it has stopped.

import { button, html, setText } from "../dom";
import "./banner.css";

export class Banner {
  readonly #words = html("span");
  readonly #bar = html("div", {
    class: "t4-loading",
    role: "progressbar",
    "aria-label": "Loading the game",
  });
  readonly #reload = button({}, () => location.reload(), "Reload");
  readonly element = html(
    "div",
    { class: "t4-banner" },
    html("div", { "aria-live": "polite" }, this.#words, this.#reload),
    this.#bar,
  );
  #share = 0;

  progress(share: number): void {
    this.#share = Math.max(this.#share, share);
    this.#bar.setAttribute("aria-valuenow", `${Math.round(100 * this.#share)}`);
    this.#bar.style.setProperty("--t4-share", `${this.#share}`);
  }

  loading(text: string): void {
    this.#show(text, false);
  }

  trouble(text: string): void {
    this.#show(text, true);
  }

  hide(): void {
    this.element.hidden = true;
  }

  #show(text: string, isTrouble: boolean): void {
    setText(this.#words, text);
    this.element.hidden = false;
    this.element.classList.toggle("t4-trouble", isTrouble);
    this.#bar.hidden = isTrouble;
    this.#reload.hidden = !isTrouble;
  }
}
