// Why?: one move explained, with its lines to step through.

import { BoardView } from "../board";
import { html, redrawer, setText } from "../dom";
import type { Send } from "../link";
import { Choice } from "../parts/choices";
import { listItems, markCurrent } from "../parts/move-list";
import { StepButtons } from "../parts/steps";
import type { ListEntry, WhyScreen } from "../protocol";
import type { Panel, PanelContext } from "./panel";
import "../parts/pane.css";
import "./why.css";

export default class WhyPanel implements Panel<WhyScreen> {
  readonly element: HTMLElement;
  readonly #send: Send;
  readonly #board = new BoardView(() => null);
  readonly #question = html("div", { class: "t4-question" });
  readonly #status = html("div", { class: "t4-remark", role: "status" });
  readonly #answer = html("div", { class: "t4-box t4-answer", "aria-live": "polite", tabindex: 0 });
  readonly #drawAnswer = redrawer<[string[], string[]]>(this.#answer, (data) => answer(...data));
  readonly #lines = html("div", { class: "t4-lines" });
  readonly #drawLines = redrawer<string[]>(this.#lines, (labels) => this.#chooser(labels));
  #choice: Choice<string> | null = null;
  readonly #list = html("div", {
    class: "t4-list",
    role: "group",
    "aria-label": "Line",
    tabindex: 0,
  });
  readonly #drawList = redrawer<[ListEntry[], string]>(this.#list, (data) => this.#moves(...data));
  readonly #steps = new StepButtons((to) => void this.#send({ type: "step", to }));
  #path: string | null = null;

  constructor({ send, notices }: PanelContext) {
    this.#send = send;
    this.#board.setInteractive(false);
    this.element = html(
      "div",
      { class: "t4-panel t4-why" },
      html("div", { class: "t4-asked" }, this.#question, this.#status),
      this.#board.element,
      this.#lines,
      html("div", { class: "t4-line-steps" }, ...this.#steps.row()),
      this.#list,
      this.#answer,
      notices,
    );
  }

  update(screen: WhyScreen): void {
    const { path, line } = screen;
    setText(this.#question, screen.question);
    // The words on the way are fewer than those at the start, and the page should not jump.
    this.#answer.style.minHeight = path ? `${this.#answer.offsetHeight}px` : "";
    this.#drawAnswer([screen.ideas, screen.paragraphs]);
    this.#drawLines(screen.labels);
    this.#choice?.update(`${screen.chosen}`);
    this.#drawList([screen.entries, screen.keyPath]);
    markCurrent(this.#list, path, path !== this.#path);
    this.#path = path;
    this.#steps.update(path !== "", path !== line);
    const reveal = () => setText(this.#status, screen.status);
    this.#board.show(screen.board, { overlay: screen.overlay, reveal });
  }

  press(key: string): boolean {
    return this.#steps.press(key);
  }

  destroy(): void {
    this.#board.destroy();
  }

  #chooser(labels: string[]): HTMLElement[] {
    const show = (id: string) => void this.#send({ type: "showLine", index: Number(id) });
    const inTwoRows = labels.map((label) => label.replace(": ", ":\n"));
    this.#choice = new Choice("Lines", Object.fromEntries(inTwoRows.entries()), show);
    return labels.length ? [this.#choice.element] : [];
  }

  #moves(entries: ListEntry[], keyPath: string): HTMLElement[] {
    const moves = listItems(entries, (path) => void this.#send({ type: "goTo", path }));
    const key = moves.find((move) => move.dataset.path === keyPath);
    key?.classList.add("t4-key-move");
    key?.setAttribute("title", "The key move");
    return moves;
  }
}

/** The first sentence says what is proved, and stands out. */
function paragraph(text: string): HTMLElement {
  const end = text.indexOf(".") + 1;
  return html("p", {}, html("strong", {}, text.slice(0, end)), text.slice(end));
}

function answer(ideas: string[], paragraphs: string[]): HTMLElement[] {
  return [...paragraphs.map(paragraph), html("div", { class: "t4-ideas" }, ideas.join(" · "))];
}
