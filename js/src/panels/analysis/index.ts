// The analysis board.

import { BoardView } from "../../board";
import { button, holdsFocus, html, setEnabled, setText } from "../../dom";
import type { Send } from "../../link";
import { StepButtons } from "../../parts/steps";
import { Tabs } from "../../parts/tabs";
import { UndoRedo } from "../../parts/undo-redo";
import type { AnalysisScreen, Pane } from "../../protocol";
import type { Panel, PanelContext } from "../panel";
import { BestLine } from "./best-line";
import { EditView } from "./edit";
import { MovesView } from "./moves";
import type { PaneView } from "./pane";
import { PlayFromView } from "./play-from";
import { ReviewView } from "./review";
import { ScoreSheet } from "./score-sheet";
import { ShareView } from "./share";
import { Values } from "./values";
import "../../parts/pane.css";
import "../../styles/fit-panel.css";
import "./analysis.css";
import "./list.css";
import "./panes.css";

const PANE_TABS = [
  { id: "moves", label: "Moves" },
  { id: "review", label: "Review" },
  { id: "play", label: "Play from here" },
  { id: "edit", label: "Edit" },
  { id: "share", label: "Share" },
];

export default class AnalysisPanel implements Panel<AnalysisScreen> {
  readonly element: HTMLElement;
  readonly #send: Send;
  readonly #board = new BoardView((move) => this.#send({ type: "move", move }));
  readonly #values = new Values();
  readonly #status = html("div", { class: "t4-status", role: "status" });
  readonly #thinkOn = button({ class: "t4-link" }, () => void this.#send({ type: "keepThinking" }));
  readonly #why = button(
    { class: "t4-button" },
    () => void this.#send({ type: "why", path: this.#toExplain }),
    "Why?",
  );
  #toExplain = "";
  readonly #steps = new StepButtons((to) => void this.#send({ type: "step", to }));
  readonly #undoRedo: UndoRedo;
  readonly #paneSlot = html("div", { class: "t4-pane" });
  readonly #line: BestLine;
  readonly #sheet: ScoreSheet;
  readonly #tabs: Tabs;
  readonly #panes: Record<Pane["kind"], PaneView>;

  constructor({ catalog, send, notices }: PanelContext) {
    this.#send = send;
    this.#board.element.classList.remove("t4-scene"); // the values are part of it here
    this.#undoRedo = new UndoRedo(send);
    this.#line = new BestLine(send, (preview) => {
      this.#board.preview(preview);
      this.element.classList.toggle("t4-ahead", !!preview);
    });
    this.#sheet = new ScoreSheet(send);
    this.#panes = {
      moves: new MovesView(send),
      review: new ReviewView(send, this.#sheet.head),
      edit: new EditView(send, this.#undoRedo),
      play: new PlayFromView(catalog.opponents, send),
      share: new ShareView(send),
    };
    this.#tabs = new Tabs("Tools", PANE_TABS, this.#paneSlot, (pane) => {
      void send({ type: "setPane", pane: pane as Pane["kind"] });
    });
    this.element = html(
      "div",
      { class: "t4-analysis" },
      html("div", { class: "t4-verdict" }, this.#status, this.#thinkOn),
      this.#line.element,
      html(
        "div",
        { class: "t4-study t4-scene" },
        this.#values.drops,
        this.#board.element,
        this.#values.tilts,
      ),
      html("div", { class: "t4-steps" }, ...this.#steps.row(), this.#why),
      html("div", { class: "t4-tools" }, this.#tabs.element, this.#paneSlot),
      notices,
    );
  }

  update(screen: AnalysisScreen): void {
    const { board, pane, path, thinking, canThinkOn } = screen;
    this.#board.show(board, { overlay: screen.overlay });
    this.#values.update(screen);
    this.#line.update(screen);
    setText(this.#status, screen.status);
    this.#toExplain = path || (screen.line[0]?.last?.move ?? "");
    this.#why.title = `Explain the ${path ? "last" : "best"} move`;
    setEnabled(this.#why, this.#toExplain !== "");
    setText(this.#thinkOn, thinking ? "Thinking…" : "Keep thinking");
    setEnabled(this.#thinkOn, canThinkOn);
    if (!thinking && !canThinkOn && holdsFocus(this.#thinkOn)) this.#steps.forward.focus();
    this.#thinkOn.classList.toggle("t4-invisible", !thinking && !canThinkOn);
    this.#steps.update(path !== "", screen.canGoForward);
    this.#undoRedo.update(screen);

    const view = this.#panes[pane.kind];
    this.#tabs.update(pane.kind);
    const isNew = this.#paneSlot.firstChild !== view.element;
    if (isNew) this.#paneSlot.replaceChildren(view.element);
    if (view.listSlot && !view.listSlot.firstChild) view.listSlot.append(this.#sheet.element);
    view.update(pane, screen);
    this.#sheet.update(screen);
    // On a small screen, the tool that was asked for is below the first rows.
    if (isNew && pane.kind !== "moves" && this.element.closest("[data-fit]")) {
      this.#paneSlot.parentElement?.scrollIntoView({ block: "nearest" });
    }
  }

  press(key: string): boolean {
    if (this.#steps.press(key)) return true;
    if (key === "w") {
      this.#why.click();
    } else if (key === "b") {
      this.#line.playFirstMove();
    } else {
      return this.#undoRedo.press(key) || this.#board.press(key.replace("shift+arrow", "arrow"));
    }
    return true;
  }

  destroy(): void {
    this.#board.destroy();
  }
}
