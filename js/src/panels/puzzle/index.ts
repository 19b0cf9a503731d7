// Solo: the daily five, the archive, practice, and the puzzles that come back.

import { button, holdsFocus, html, setEnabled, setText } from "../../dom";
import { SaveResults } from "../../parts/save-results";
import { Tabs } from "../../parts/tabs";
import type { PuzzleScreen } from "../../protocol";
import { ExercisePanel } from "../exercise";
import type { Panel, PanelContext } from "../panel";
import { Archive } from "./archive";
import { DayView } from "./day";
import { DeckPane } from "./deck";
import "../../parts/pane.css";
import "./puzzle.css";

const TABS = [
  { id: "daily", label: "Daily" },
  { id: "archive", label: "Archive" },
  { id: "practice", label: "Practice" },
  { id: "mistakes", label: "My mistakes" },
];
const COSTS = {
  analyse: "Analyse shows the solution",
  why: "The reason may show the solution",
};
const DAY_MS = 86_400_000;

export default class PuzzlePanel extends ExercisePanel implements Panel<PuzzleScreen> {
  readonly #title = html("div", { class: "t4-title" });
  readonly #remark = html("div", { class: "t4-remark", "aria-live": "polite" });
  readonly #slot = html("div", { class: "t4-pane" });
  readonly #tabs = new Tabs("Puzzles", TABS, this.#slot, (tab) => this.#choose(tab));
  readonly #day = new DayView(this.send);
  readonly #archive = new Archive(this.send);
  readonly #deck = new DeckPane(this.send);
  readonly #analyse = button({ class: "t4-button" }, () => this.#ask("analyse"), "Analyse");
  readonly #results = new SaveResults(this.send);
  readonly #cost = html("div");
  readonly #keepTrying = button(
    { class: "t4-button t4-primary" },
    () => this.#closeQuestion(),
    "Keep trying",
  );
  readonly #question = html(
    "div",
    { class: "t4-question", role: "alertdialog", hidden: "" },
    this.#cost,
    html(
      "div",
      { class: "t4-actions" },
      this.#keepTrying,
      button({ class: "t4-button" }, () => void this.send({ type: this.#asked }), "Show it"),
    ),
  );
  #screen: PuzzleScreen | null = null;
  #asked: keyof typeof COSTS = "analyse";
  #refreshAt = Infinity;
  readonly #clock = setInterval(() => this.#watchClock(), 1000);

  constructor({ send, notices }: PanelContext) {
    super(send, "t4-puzzle");
    this.element.append(
      this.seats,
      html("div", { class: "t4-words" }, this.#title, this.status, this.#remark),
      this.board.element,
      html(
        "div",
        { class: "t4-actions" },
        this.retry,
        this.hint,
        this.why,
        this.#analyse,
        this.next,
      ),
      html("div", { class: "t4-sets" }, this.#question, this.#tabs.element, this.#slot),
      html("div", { class: "t4-heading" }, this.#results.element),
      notices,
    );
  }

  protected override askWhy(): void {
    this.#ask("why");
  }

  update(screen: PuzzleScreen): void {
    const { archive, deck, state } = screen;
    const before = this.#screen;
    this.#screen = screen;
    if (!screen.analyseCosts || screen.board.id !== before?.board.id) this.#closeQuestion();
    if (screen.refreshIn !== before?.refreshIn) {
      this.#refreshAt = Date.now() + 1000 * (screen.refreshIn + 1);
    }
    this.#results.update(screen);
    setText(this.#title, screen.title);
    setText(this.hint, screen.hintLabel);
    const isEmpty = !!deck?.isEmpty;
    const isSet = deck?.kind === "set";
    setText(this.next, isSet && isEmpty ? "Again" : "Next");
    setEnabled(this.next, isSet || !isEmpty);
    setEnabled(this.#analyse, !isEmpty);
    this.show(screen, () => {
      setText(this.#remark, screen.remark);
      this.retry.classList.toggle("t4-primary", state === "failed");
      this.next.classList.toggle("t4-primary", state === "solved");
      this.#day.update(screen);
      if (deck) this.#deck.update(deck);
    });
    if (archive) this.#archive.update(archive, screen.day.date);
    // Another day's set is under no tab, so that Daily leads back to today.
    const daily = screen.day.isToday ? "daily" : "";
    const [tab, view] = archive
      ? ["archive", this.#archive.element]
      : deck
        ? [isSet ? "" : deck.kind, this.#deck.element]
        : [daily, this.#day.element];
    this.#tabs.update(tab);
    this.#tabs.element.hidden = isSet;
    this.#slot.role = isSet ? null : "tabpanel";
    if (this.#slot.firstChild === view) return;
    if (holdsFocus(this.#slot)) this.retry.focus({ preventScroll: true });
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
    if (Date.now() < this.#refreshAt) return;
    this.#refreshAt = Date.now() + DAY_MS;
    void this.send({ type: "refresh" });
  }

  #ask(type: keyof typeof COSTS): void {
    if (!this.#screen?.analyseCosts) return void this.send({ type });
    this.#asked = type;
    const price = this.#screen.deck ? "count as failed" : "be marked ✕ for good";
    const cost = `${COSTS[type]}, so this puzzle will ${price}.`;
    setText(this.#cost, cost);
    this.#question.ariaLabel = cost;
    this.#question.hidden = false;
    this.#keepTrying.focus({ preventScroll: true });
    this.#question.scrollIntoView({ block: "nearest" });
  }

  #closeQuestion(): void {
    const opener = this.#asked === "why" && !this.why.hidden ? this.why : this.#analyse;
    if (holdsFocus(this.#question)) opener.focus({ preventScroll: true });
    this.#question.hidden = true;
  }

  #choose(tab: string): void {
    const { archive, day } = this.#screen ?? {};
    if (tab === "daily") void this.send({ type: "today" });
    else if (tab === "mistakes") void this.send({ type: "showMistakes" });
    else if (tab === "practice") void this.send({ type: "practise" });
    else if (!archive) void this.send({ type: "setMonth", date: day?.date ?? "" });
  }
}
