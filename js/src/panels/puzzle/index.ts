// Solo: the daily five, the archive and practice.

import { html, setText } from "../../dom";
import { Choice } from "../../parts/choices";
import { Tabs } from "../../parts/tabs";
import type { PuzzleScreen } from "../../protocol";
import { ExercisePanel } from "../exercise";
import type { Panel, PanelContext } from "../panel";
import { Archive } from "./archive";
import { DayView } from "./day";

const TABS = [
  { id: "daily", label: "Daily" },
  { id: "archive", label: "Archive" },
  { id: "practice", label: "Practice" },
];
const LENGTHS = { 2: "Win in 2", 3: "Win in 3", 4: "Win in 4", 5: "Win in 5" };

export class PuzzlePanel extends ExercisePanel implements Panel<PuzzleScreen> {
  readonly element: HTMLElement;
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
  #date = "";

  constructor({ send, notices }: PanelContext) {
    super(send);
    const analyse = this.action("analyse", "Analyse");
    analyse.title = "Open it on the analysis board, which shows the solution";
    this.element = html(
      "div",
      { class: "t4-play t4-puzzle" },
      this.seats,
      html("div", { class: "t4-words" }, this.#title, this.status, this.#remark),
      this.board.element,
      html("div", { class: "t4-actions" }, this.retry, this.hint, analyse, this.next),
      html("div", {}, this.#tabs.element, this.#slot),
      notices,
    );
  }

  update(screen: PuzzleScreen): void {
    const { archive, practice, state } = screen;
    this.#date = screen.day.date;
    setText(this.#title, screen.title);
    setText(this.hint, screen.hintLabel);
    this.show(screen, [], () => {
      setText(this.#remark, screen.remark);
      this.retry.classList.toggle("t4-primary", state === "failed");
      this.next.classList.toggle("t4-primary", state === "solved");
      this.#day.update(screen);
    });
    this.#length.update(`${practice}`);
    if (archive) this.#archive.update(archive, this.#date);
    this.#tabs.update(archive ? "archive" : practice ? "practice" : "daily");
    const view = archive ? this.#archive.element : practice ? this.#practice : this.#day.element;
    if (this.#slot.firstChild === view) return;
    if (this.#slot.matches(":focus-within")) this.hint.focus({ preventScroll: true });
    this.#slot.replaceChildren(view);
  }

  #choose(tab: string): void {
    if (tab === "practice") void this.send({ type: "practise", moves: 2 });
    else void this.send({ type: tab === "daily" ? "setDate" : "setMonth", date: this.#date });
  }
}
