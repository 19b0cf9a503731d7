// The status, and under it a remark, which can be a question with answers. Beside it, a
// finished game offers Share, a hint Why?, and a first visit Learn.

import { button, html, setText } from "../dom";
import type { Send } from "../link";
import { line } from "./fields";
import "./status.css";

export class Status {
  readonly #status = html("div", { class: "t4-status", role: "status" });
  readonly #remark = html("div", { class: "t4-remark", "aria-live": "polite" });
  /** A remark that comes while a question is open. */
  readonly #aside = html("div", { class: "t4-remark", "aria-live": "polite" });
  readonly #answers = line();
  readonly #share = this.#offer({ type: "share" }, "Share");
  readonly #why = this.#offer({ type: "why" }, "Why?");
  readonly #learn = this.#offer({ type: "setTab", tab: "learn" }, "Learn");
  readonly #send: Send;
  readonly element = html(
    "div",
    { class: "t4-words" },
    this.#status,
    this.#aside,
    line(this.#remark, this.#answers, this.#share, this.#why, this.#learn),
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

  update(
    status: string,
    remark: string,
    { isQuestion = false, canShare = false, canAskWhy = false, canLearn = false, aside = "" },
  ): void {
    setText(this.#status, status);
    setText(this.#remark, remark);
    setText(this.#aside, aside);
    this.#aside.hidden = !aside;
    this.#answers.hidden = !isQuestion;
    this.#share.hidden = isQuestion || !canShare;
    this.#why.hidden = isQuestion || !canAskWhy;
    this.#learn.hidden = isQuestion || !canLearn;
  }

  focusFirstAnswer(): void {
    this.#answers.querySelector("button")?.focus({ preventScroll: true });
  }

  #offer(command: Parameters<Send>[0], label: string): HTMLButtonElement {
    const attributes = { class: "t4-button t4-beside-remark", hidden: "" };
    return button(attributes, () => void this.#send(command), label);
  }
}
