// The status, and under it a remark, which can be a question with two answers. Beside it, a
// finished game offers Share.

import { button, html, setText } from "../dom";
import type { Send } from "../link";
import { line } from "./fields";
import "./status.css";

export class Status {
  readonly #status = html("div", { class: "t4-status", role: "status" });
  readonly #remark = html("div", { class: "t4-remark", "aria-live": "polite" });
  readonly #answers = line();
  readonly #share = button(
    { class: "t4-button t4-share-offer", hidden: "" },
    () => void this.#send({ type: "share" }),
    "Share",
  );
  readonly #send: Send;
  readonly element = html(
    "div",
    { class: "t4-words" },
    this.#status,
    line(this.#remark, this.#answers, this.#share),
  );

  constructor(send: Send, answers: Record<string, () => void> = {}) {
    this.#send = send;
    for (const [label, onPress] of Object.entries(answers)) {
      this.#answers.append(button({ class: "t4-button" }, onPress, label));
    }
    this.#answers.firstElementChild?.classList.add("t4-primary");
    this.#answers.classList.add("t4-answers");
    this.#answers.hidden = true;
  }

  update(status: string, remark: string, { isQuestion = false, canShare = false }): void {
    setText(this.#status, status);
    setText(this.#remark, remark);
    this.#answers.hidden = !isQuestion;
    this.#share.hidden = isQuestion || !canShare;
  }

  focusFirstAnswer(): void {
    this.#answers.querySelector("button")?.focus({ preventScroll: true });
  }
}
