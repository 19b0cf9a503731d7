// Learn: one step of a lesson.

import { button, html, redrawer, setEnabled, setText } from "../dom";
import { fileButton } from "../parts/transfer";
import type { LessonScreen } from "../protocol";
import { ExercisePanel } from "./exercise";
import type { Panel, PanelContext } from "./panel";

export class LessonPanel extends ExercisePanel implements Panel<LessonScreen> {
  readonly element: HTMLElement;
  readonly #picker = html("select", { "aria-label": "Lesson" });
  readonly #count = html("span", { class: "t4-note" });
  readonly #text = html("div", { class: "t4-lesson-text", "aria-live": "polite" });
  readonly #options = html("div", { class: "t4-options", tabindex: -1 });
  readonly #page = html(
    "div",
    { class: "t4-page", role: "group", "aria-label": "This step", tabindex: 0 },
    this.#text,
    this.#options,
    this.status,
  );
  readonly #previous = this.action("previous", "Back");
  readonly #drawPicker = redrawer<LessonScreen["lessons"]>(this.#picker, (lessons) =>
    lessons.map(({ title, done }, index) =>
      html("option", {}, `${index + 1}. ${title}${done ? " ✓" : ""}`),
    ),
  );
  readonly #drawOptions = redrawer<string[]>(this.#options, (options) =>
    options.map((text, index) => button({}, () => void this.send({ type: "choose", index }), text)),
  );

  constructor({ send, notices }: PanelContext) {
    super(send);
    this.#picker.addEventListener("change", () => {
      void send({ type: "setLesson", index: this.#picker.selectedIndex });
    });
    this.element = html(
      "div",
      { class: "t4-play t4-lesson" },
      html(
        "div",
        { class: "t4-heading" },
        this.#picker,
        this.#count,
        ...fileButton("t4-link", "Open file", send),
      ),
      this.#page,
      this.board.element,
      html("div", { class: "t4-actions" }, this.#previous, this.retry, this.hint, this.next),
      this.seats,
      notices,
    );
  }

  update(screen: LessonScreen): void {
    const { state, chosen } = screen;
    this.#drawPicker(screen.lessons);
    this.#picker.selectedIndex = screen.lesson;
    setText(this.#count, `${screen.step + 1} of ${screen.steps}`);
    setText(this.#text, screen.text);
    setText(this.next, screen.next ?? "Next");
    setEnabled(this.next, screen.next !== null);
    setEnabled(this.#previous, screen.step > 0);
    this.#drawOptions(screen.options);
    [...this.#options.children].forEach((option, index) => {
      option.setAttribute("aria-pressed", `${index === chosen}`);
      setEnabled(option, state !== "right");
    });
    this.show(screen, screen.highlights, () => {
      this.#page.dataset.state = state;
      // A teacher's long text must not hide the feedback below it.
      this.#page.scrollTop = state !== "open" && screen.status ? this.#page.scrollHeight : 0;
      this.retry.classList.toggle("t4-primary", state === "wrong" && screen.canRetry);
      this.next.classList.toggle("t4-primary", state === "right" && screen.next !== null);
    });
  }
}
