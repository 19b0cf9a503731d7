// Learn: one step of a lesson.

import { button, html, redrawer, setEnabled, setText } from "../dom";
import { SaveResults } from "../parts/save-results";
import { fileButton } from "../parts/transfer";
import type { LessonScreen } from "../protocol";
import { ExercisePanel } from "./exercise";
import type { Panel, PanelContext } from "./panel";
import "./lesson.css";

export default class LessonPanel extends ExercisePanel implements Panel<LessonScreen> {
  readonly #picker = html("select", { "aria-label": "Lesson" });
  readonly #count = html("span", { class: "t4-note" });
  readonly #steps = html("div", { role: "group", "aria-label": "Steps", tabindex: -1 });
  readonly #ending = html("div", { class: "t4-ending", "aria-live": "polite" });
  readonly #toOpen = button({ class: "t4-link", hidden: "" }, () => {
    void this.send({ type: "setLesson", index: this.#openLesson });
  });
  readonly #reset = button({ class: "t4-link" }, () => {
    void this.send({ type: this.#isReset ? "restoreLesson" : "resetLesson" });
  });
  readonly #remove = button(
    { class: "t4-link" },
    () => void this.send({ type: "removeLesson" }),
    "Remove from list",
  );
  readonly #text = html("div", { class: "t4-lesson-text", "aria-live": "polite", tabindex: 0 });
  readonly #options = html("div", { class: "t4-options", tabindex: -1 });
  readonly #page = html(
    "div",
    { class: "t4-page", role: "group", "aria-label": "This step" },
    this.#text,
    html("div", { class: "t4-reply" }, this.#options, this.status, this.#ending, this.#toOpen),
  );
  readonly #previous = this.action("previous", "Back");
  readonly #drawPicker = redrawer<LessonScreen["lessons"]>(this.#picker, byCourse);
  readonly #drawOptions = redrawer<string[]>(this.#options, (options) =>
    options.map((text, index) => button({}, () => void this.send({ type: "choose", index }), text)),
  );
  readonly #drawSteps = redrawer<boolean[]>(this.#steps, (steps) =>
    steps.map((done, index) =>
      button(
        { "aria-label": `Step ${index + 1}, ${done ? "done" : "open"}`, "data-done": `${done}` },
        () => void this.send({ type: "setStep", index }),
        done ? "✓" : `${index + 1}`,
      ),
    ),
  );
  readonly #results = new SaveResults(this.send);
  #isReset = false;
  #openLesson = 0;

  constructor({ send, notices }: PanelContext) {
    super(send, "t4-lesson");
    this.#picker.addEventListener("change", () => {
      void send({ type: "setLesson", index: this.#picker.selectedIndex });
    });
    const files = fileButton("t4-link", "Open file", (base64) =>
      send({ type: "openFile", base64 }),
    );
    const openings = button(
      { class: "t4-button" },
      () => void send({ type: "showOpenings" }),
      "Openings",
    );
    this.element.append(
      html(
        "div",
        { class: "t4-contents" },
        html("div", { class: "t4-inline" }, this.#picker, openings),
        html("div", { class: "t4-heading" }, this.#steps, this.#count),
      ),
      this.#page,
      this.board.element,
      html(
        "div",
        { class: "t4-actions" },
        this.#previous,
        this.retry,
        this.hint,
        this.why,
        this.next,
      ),
      this.seats,
      html(
        "div",
        { class: "t4-heading" },
        ...files,
        this.#results.element,
        this.#remove,
        this.#reset,
      ),
      notices,
    );
  }

  update(screen: LessonScreen): void {
    const { state, chosen } = screen;
    this.#results.update(screen);
    this.#drawPicker(screen.lessons);
    this.#picker.selectedIndex = screen.lesson;
    setText(this.#count, `${screen.step + 1} of ${screen.steps}`);
    this.#drawSteps(screen.done);
    [...this.#steps.children].forEach((step, index) => {
      step.setAttribute("aria-current", `${index === screen.step}`);
    });
    this.#isReset = screen.reset === "restore";
    setText(this.#reset, this.#isReset ? "Undo the reset" : "Reset lesson");
    setEnabled(this.#reset, screen.reset !== null);
    this.#remove.hidden = !screen.canRemove;
    if (this.#text.textContent !== screen.text) this.#text.scrollTop = 0;
    setText(this.#text, screen.text);
    setText(this.next, screen.next ?? "Next");
    setEnabled(this.next, screen.next !== null);
    setEnabled(this.#previous, screen.step > 0);
    this.#drawOptions(screen.options);
    [...this.#options.children].forEach((option, index) => {
      option.setAttribute("aria-pressed", `${index === chosen}`);
      setEnabled(option, state !== "right");
    });
    this.show(screen, () => {
      this.#page.dataset.state = state;
      setText(this.#ending, screen.ending);
      this.#openLesson = screen.openLesson ?? 0;
      setText(this.#toOpen, `Go to lesson ${this.#openLesson + 1}`);
      this.#toOpen.hidden = screen.openLesson === null;
      this.retry.classList.toggle("t4-primary", state === "wrong" && screen.canRetry);
      this.next.classList.toggle("t4-primary", state === "right" && screen.next !== null);
    });
  }
}

function byCourse(lessons: LessonScreen["lessons"]): HTMLElement[] {
  const groups = new Map<string, HTMLElement>();
  lessons.forEach(({ course, title, done }, index) => {
    const group = groups.get(course) ?? html("optgroup", { label: course });
    group.append(html("option", {}, `${index + 1}. ${title}${done ? " ✓" : ""}`));
    groups.set(course, group);
  });
  return [...groups.values()];
}
