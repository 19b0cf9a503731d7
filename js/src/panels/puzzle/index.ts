// Solo: the daily five, the archive and practice.

import { button, holdsFocus, html, setText } from "../../dom";
import { Choice } from "../../parts/choices";
import { Tabs } from "../../parts/tabs";
import type { PuzzleScreen } from "../../protocol";
import { ExercisePanel } from "../exercise";
import type { Panel, PanelContext } from "../panel";
import { Archive } from "./archive";
import { DayView } from "./day";
import "../../parts/pane.css";
import "./puzzle.css";

const TABS = [
  { id: "daily", label: "Daily" },
  { id: "archive", label: "Archive" },
  { id: "practice", label: "Practice" },
];
const COST = "Analyse shows the solution, so this puzzle will be marked ✕ for good.";
const DAY_MS = 86_400_000;
const LENGTHS = { 2: "Win in 2", 3: "Win in 3", 4: "Win in 4", 5: "Win in 5" };

export default class PuzzlePanel extends ExercisePanel implements Panel<PuzzleScreen> {
  readonly #title = html("div", { class: "t4-title" });
  readonly #remark = html("div", { class: "t4-remark", "aria-live": "polite" });
  readonly #slot = html("div", { class: "t4-pane" });
  readonly #tabs = new Tabs("Puzzles", TABS, this.#slot, (tab) => this.#choose(tab));
  readonly #day = new DayView(this.send);
  readonly #archive = new Archive(this.send);
  readonly #length = new Choice<string>("Length", LENGTHS, (moves) =>
    this.send({ type: "practise", moves: Number(moves) }),
  );
  readonly #practice = html(
    "div",
    { class: "t4-practice" },
    this.#length.element,
    html(
      "div",
      { class: "t4-note" },
      "Endless puzzles. Any move that keeps the win in time is right.",
    ),
  );
  readonly #analyse = button({ class: "t4-button" }, () => this.#askToAnalyse(), "Analyse");
  readonly #keepTrying = button(
    { class: "t4-button t4-primary" },
    () => this.#closeQuestion(),
    "Keep trying",
  );
  readonly #question = html(
    "div",
    { class: "t4-question", role: "alertdialog", "aria-label": COST, hidden: "" },
    html("div", {}, COST),
    html(
      "div",
      { class: "t4-actions" },
      this.#keepTrying,
      button({ class: "t4-button" }, () => void this.send({ type: "analyse" }), "Show it"),
    ),
  );
  #screen: PuzzleScreen | null = null;
  #midnight = Infinity;
  readonly #clock = setInterval(() => this.#watchClock(), 1000);

  constructor({ send, notices }: PanelContext) {
    super(send, "t4-puzzle");
    this.element.append(
      this.seats,
      html("div", { class: "t4-words" }, this.#title, this.status, this.#remark),
      this.board.element,
      html("div", { class: "t4-actions" }, this.retry, this.hint, this.#analyse, this.next),
      html("div", { class: "t4-sets" }, this.#question, this.#tabs.element, this.#slot),
      notices,
    );
  }

  update(screen: PuzzleScreen): void {
    const { archive, practice, state } = screen;
    const before = this.#screen;
    this.#screen = screen;
    if (!screen.analyseCosts || screen.board.id !== before?.board.id) this.#closeQuestion();
    if (screen.refreshIn !== before?.refreshIn) {
      this.#midnight = Date.now() + 1000 * (screen.refreshIn + 1);
    }
    setText(this.#title, screen.title);
    setText(this.hint, screen.hintLabel);
    this.show(screen, () => {
      setText(this.#remark, screen.remark);
      this.retry.classList.toggle("t4-primary", state === "failed");
      this.next.classList.toggle("t4-primary", state === "solved");
      this.#day.update(screen);
    });
    this.#length.update(`${practice}`);
    if (archive) this.#archive.update(archive, screen.day.date);
    // Another day's set is under no tab, so that Daily leads back to today.
    const daily = screen.day.isToday ? "daily" : "";
    this.#tabs.update(archive ? "archive" : practice ? "practice" : daily);
    const view = archive ? this.#archive.element : practice ? this.#practice : this.#day.element;
    if (this.#slot.firstChild === view) return;
    if (holdsFocus(this.#slot)) this.hint.focus({ preventScroll: true });
    this.#slot.replaceChildren(view);
  }

  override press(key: string): boolean {
    if (key !== "escape" || this.#question.hidden) return super.press(key);
    this.#closeQuestion();
    return true;
  }

  override destroy(): void {
    clearInterval(this.#clock);
    super.destroy();
  }

  /** By the wall clock, as a timer stands still while a laptop sleeps. */
  #watchClock(): void {
    if (Date.now() < this.#midnight) return;
    this.#midnight = Date.now() + DAY_MS;
    void this.send({ type: "refresh" });
  }

  #askToAnalyse(): void {
    if (!this.#screen?.analyseCosts) return void this.send({ type: "analyse" });
    this.#question.hidden = false;
    this.#keepTrying.focus({ preventScroll: true });
    this.#question.scrollIntoView({ block: "nearest" });
  }

  #closeQuestion(): void {
    if (holdsFocus(this.#question)) this.#analyse.focus({ preventScroll: true });
    this.#question.hidden = true;
  }

  #choose(tab: string): void {
    const { archive, practice, day } = this.#screen ?? {};
    if (tab === "daily") void this.send({ type: "today" });
    else if (tab === "archive")
      void (archive || this.send({ type: "setMonth", date: day?.date ?? "" }));
    else if (archive || !practice) void this.send({ type: "practise", moves: 2 });
  }
}
