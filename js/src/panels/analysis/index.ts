// The analysis board.

import { BoardView } from "../../board";
import { button, holdsFocus, html, redrawer, setEnabled, setText } from "../../dom";
import type { Send } from "../../link";
import { VARIANT_NAMES } from "../../names";
import { StepButtons } from "../../parts/steps";
import { Tabs } from "../../parts/tabs";
import { UndoRedo } from "../../parts/undo-redo";
import type { AnalysisScreen, Command, Pane } from "../../protocol";
import type { Panel, PanelContext } from "../panel";
import { MovesView } from "./moves";
import type { PaneView } from "./pane";
import { PlayFromView } from "./play-from";
import { ReviewView } from "./review";
import { ShareView } from "./share";
import { TiltPreviews } from "./tilt-previews";
import { Values } from "./values";
import "../../parts/pane.css";
import "./analysis.css";
import "./panes.css";

const PANE_TABS = [
  { id: "moves", label: "Moves" },
  { id: "review", label: "Review" },
  { id: "play", label: "Play from here" },
  { id: "share", label: "Share" },
];

export default class AnalysisPanel implements Panel<AnalysisScreen> {
  readonly element: HTMLElement;
  readonly #send: Send;
  readonly #board = new BoardView((move) => this.#send({ type: "move", move }));
  readonly #values = new Values();
  readonly #status = html("div", { class: "t4-status", role: "status" });
  readonly #variant = html("div", { class: "t4-variant t4-quiet" });
  readonly #thinkOn = this.#action({ type: "keepThinking" }, "");
  readonly #line = html("div", { class: "t4-best-line", role: "group", tabindex: -1 });
  readonly #drawLine = redrawer<[string, string]>(this.#line, (data) => this.#lineButtons(...data));
  readonly #ownResults = html("div", { class: "t4-own-results t4-quiet" });
  readonly #why = button(
    { class: "t4-button" },
    () => void this.#send({ type: "why", path: this.#toExplain }),
    "Why?",
  );
  #toExplain = "";
  readonly #steps = new StepButtons((to) => void this.#send({ type: "step", to }));
  readonly #undoRedo: UndoRedo;
  readonly #paneSlot = html("div", { class: "t4-pane" });
  readonly #previews: TiltPreviews;
  readonly #tabs: Tabs;
  readonly #panes: Record<Pane["kind"], PaneView>;

  constructor({ catalog, send, notices }: PanelContext) {
    this.#send = send;
    this.#undoRedo = new UndoRedo(send);
    this.#previews = new TiltPreviews(send);
    this.#panes = {
      moves: new MovesView(send),
      review: new ReviewView(send),
      play: new PlayFromView(catalog.opponents, send),
      share: new ShareView(send),
    };
    this.#tabs = new Tabs("Tools", PANE_TABS, this.#paneSlot, (pane) => {
      void send({ type: "setPane", pane: pane as Pane["kind"] });
    });
    this.#line.setAttribute("aria-label", "Best line");
    this.element = html(
      "div",
      { class: "t4-analysis" },
      html("div", { class: "t4-verdict" }, this.#status, this.#thinkOn),
      html(
        "div",
        { class: "t4-study" },
        this.#values.drops,
        this.#board.element,
        this.#values.tilts,
        this.#variant,
        this.#ownResults,
      ),
      html(
        "div",
        { class: "t4-steps" },
        html("div", {}, ...this.#steps.row()),
        html(
          "div",
          {},
          ...this.#undoRedo.elements,
          this.#action({ type: "edit" }, "Edit board"),
          this.#why,
        ),
      ),
      this.#previews.element,
      this.#line,
      html("div", { class: "t4-tools" }, this.#tabs.element, this.#paneSlot),
      notices,
    );
  }

  update(screen: AnalysisScreen): void {
    const { board, pane, path, thinking, canThinkOn } = screen;
    this.#board.show(board, { overlay: screen.overlay });
    this.#values.update(screen);
    this.#previews.update(screen);
    this.#drawLine([path, screen.line]);
    setText(this.#status, screen.status);
    setText(this.#variant, `${VARIANT_NAMES[screen.variant]} rules`);
    setText(this.#ownResults, screen.ownResults ?? "");
    this.#ownResults.hidden = screen.ownResults === null;
    this.#toExplain = path || screen.line.slice(0, 1);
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
    if (this.#paneSlot.firstChild !== view.element) this.#paneSlot.replaceChildren(view.element);
    view.update(pane, screen);
  }

  press(key: string): boolean {
    if (this.#steps.press(key)) return true;
    if (key === "w") {
      this.#why.click();
    } else if (key === "b") {
      this.#line.querySelector("button")?.click();
    } else {
      return this.#undoRedo.press(key) || this.#board.press(key.replace("shift+arrow", "arrow"));
    }
    return true;
  }

  destroy(): void {
    this.#board.destroy();
  }

  #action(command: Command, label: string): HTMLButtonElement {
    return button({ class: "t4-button" }, () => void this.#send(command), label);
  }

  #lineButtons(path: string, line: string): (Node | string)[] {
    const buttons = [...line].map((move, index) =>
      button(
        { title: index ? "Play the line up to here" : "Play the best move", tabindex: index && -1 },
        () => void this.#send({ type: "playLine", path: path + line.slice(0, index + 1) }),
        move,
      ),
    );
    return line ? [html("span", {}, "Best line"), ...buttons] : [];
  }
}
