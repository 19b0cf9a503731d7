// Two programs at play, with pause and step.

import { BoardView } from "../board";
import { button, html, setEnabled, setText } from "../dom";
import { icon } from "../icons";
import { Choice } from "../parts/choices";
import { Printed } from "../parts/printed";
import { Seats } from "../parts/seat";
import { Status } from "../parts/status";
import { weightsOver } from "../parts/weights";
import type { WatchScreen } from "../protocol";
import type { Panel, PanelContext } from "./panel";
import "../styles/fit-usual.css";

const PACES = { slow: "Slow", normal: "Normal", fast: "Fast" };

export default class WatchPanel implements Panel<WatchScreen> {
  readonly element: HTMLElement;
  readonly #board = new BoardView(() => null);
  readonly #showWeights = weightsOver(this.#board);
  readonly #seats = new Seats();
  readonly #status: Status;
  readonly #printed = new Printed();
  readonly #pause: HTMLButtonElement;
  readonly #step: HTMLButtonElement;
  readonly #undo: HTMLButtonElement;
  readonly #review: HTMLButtonElement;
  readonly #pace: Choice<WatchScreen["pace"]>;
  #isPaused = false;

  constructor({ send, notices }: PanelContext) {
    const action = (type: "advance" | "undo" | "newGame" | "review", ...label: (Node | string)[]) =>
      button({ class: "t4-button" }, () => send({ type }), ...label);
    this.#status = new Status(send);
    const togglePause = () => send({ type: "setPaused", on: !this.#isPaused });
    this.#pause = button({ class: "t4-button t4-primary t4-steady" }, togglePause);
    this.#step = action("advance", icon("last"), "Step");
    this.#undo = action("undo", icon("undo"), "Undo");
    this.#review = action("review", icon("chart"), "Review");
    this.#pace = new Choice("Pace", PACES, (pace) => send({ type: "setPace", pace }));
    this.element = html(
      "div",
      { class: "t4-panel t4-tracebacks" },
      this.#seats.element,
      this.#status.element,
      this.#board.element,
      html("div", { class: "t4-actions" }, this.#undo, this.#pause, this.#step),
      html(
        "div",
        { class: "t4-actions" },
        action("newGame", icon("plus"), "New game"),
        this.#review,
      ),
      this.#pace.element,
      this.#printed.element,
      notices,
    );
  }

  update(screen: WatchScreen): void {
    const isOver = !screen.board.turn;
    this.#isPaused = screen.paused;
    setText(this.#pause, screen.paused ? "Play" : "Pause");
    setEnabled(this.#pause, !isOver);
    setEnabled(this.#step, !isOver);
    setEnabled(this.#undo, screen.canUndo);
    setEnabled(this.#review, isOver);
    this.#pace.update(screen.pace);
    this.#printed.update(screen.printed);
    const reveal = () => {
      this.#status.update(screen.status, screen.remark, { canShare: isOver });
      this.#seats.update(screen);
    };
    // At once, as at a fast pace the board is hardly ever still.
    this.#showWeights(screen);
    this.#board.show(screen.board, { overlay: screen.overlay, reveal });
  }

  press(key: string): boolean {
    const [back, forward] = [this.#undo, this.#step];
    const keys = {
      p: this.#pause,
      n: forward,
      arrowright: forward,
      u: back,
      "ctrl+z": back,
      arrowleft: back,
    };
    if (!Object.hasOwn(keys, key)) return false;
    keys[key as keyof typeof keys].click();
    return true;
  }

  destroy(): void {
    this.#board.destroy();
  }
}
