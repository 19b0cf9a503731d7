// The status, and under it a remark, which can be a question with two answers.

import { button, html, setText } from "../dom";
import { line } from "./fields";
import "./status.css";

export class Status {
  readonly #status = html("div", { class: "t4-status", role: "status" });
  readonly #remark = html("div", { class: "t4-remark", "aria-live": "polite" });
  readonly #answers = line();
  readonly element = html(
    "div",
    { class: "t4-words" },
    this.#status,
    line(this.#remark, this.#answers),
  );

  constructor(answers: Record<string, () => void> = {}) {
    for (const [label, onPress] of Object.entries(answers)) {
      this.#answers.append(button({ class: "t4-button" }, onPress, label));
    }
    this.#answers.firstElementChild?.classList.add("t4-primary");
    this.#answers.classList.add("t4-answers");
    this.#answers.hidden = true;
  }

  update(status: string, remark: string, isQuestion = false): void {
    setText(this.#status, status);
    setText(this.#remark, remark);
    this.#answers.hidden = !isQuestion;
  }

  focusFirstAnswer(): void {
    this.#answers.querySelector("button")?.focus({ preventScroll: true });
  }
}
