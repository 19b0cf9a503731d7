// One day's five puzzles with their marks, the streak, and the result to share.

import { button, html, setText } from "../../dom";
import type { Send } from "../../link";
import { copyButton } from "../../parts/transfer";
import type { Mark, PuzzleScreen } from "../../protocol";

const MARKS: Record<Mark, [sign: string, words: string]> = {
  none: ["", "not tried"],
  tried: ["…", "not solved yet"],
  shown: ["✕", "solution shown"],
  solved: ["✓", "solved"],
  clean: ["★", "solved at the first try"],
};

export class DayView {
  readonly element: HTMLElement;
  readonly #label = html("strong");
  readonly #streak = html("span");
  readonly #result = html("textarea", { "aria-label": "Result", readonly: "", rows: 2 });
  readonly #buttons: HTMLButtonElement[];
  readonly #copyLink = copyButton("Copy link", this.#result, () => this.#link);
  #link = "";

  constructor(send: Send) {
    this.#buttons = Array.from({ length: 5 }, (_, index) =>
      button({ class: "t4-button" }, () => void send({ type: "setPuzzle", index })),
    );
    const copy = copyButton("Copy result", this.#result, () => this.#result.value);
    this.element = html(
      "div",
      { class: "t4-day" },
      html("div", { class: "t4-heading" }, this.#label, this.#streak),
      html("div", { class: "t4-row t4-five" }, ...this.#buttons),
      html("div", { class: "t4-row t4-result" }, this.#result, copy, this.#copyLink),
    );
  }

  update({ day, index }: PuzzleScreen): void {
    this.#link = day.link ?? "";
    this.#result.rows = day.link ? 4 : 2;
    this.#copyLink.hidden = !day.link;
    setText(this.#label, `${day.label}, easy to hard`);
    setText(this.#streak, `Streak: ${day.streak}`);
    if (this.#result.value !== day.result) this.#result.value = day.result;
    this.#buttons.forEach((element, number) => {
      const mark = day.marks[number] ?? "none";
      const [sign, words] = MARKS[mark];
      setText(element, `${number + 1} ${sign}`.trim());
      element.dataset.mark = mark;
      element.title = words;
      element.setAttribute("aria-label", `Puzzle ${number + 1}, ${words}`);
      element.setAttribute("aria-pressed", `${number === index}`);
    });
  }
}
