// What the screens that set a task share: a board, the two seats, Retry, Hint and Why?.

import { BoardView } from "../board";
import { button, html, setEnabled, setText, showInstead } from "../dom";
import type { Send } from "../link";
import { Seats } from "../parts/seat";
import { singleMoves } from "../parts/single-moves";
import type { LessonScreen, MomentsScreen, PuzzleScreen, TrainScreen } from "../protocol";
import "./exercise.css";

type Action = "retry" | "hint" | "previous" | "next";

export abstract class ExercisePanel {
  protected readonly board = new BoardView(singleMoves((command) => this.send(command)));
  protected readonly status = html("div", { class: "t4-status", role: "status" });
  protected readonly retry = this.action("retry", "Retry");
  protected readonly hint = this.action("hint", "Hint");
  /** It takes the place of Hint, which has nothing to give by then. */
  protected readonly why = button({ class: "t4-button", hidden: "" }, () => this.askWhy(), "Why?");
  protected readonly next = this.action("next", "Next");
  readonly #seats = new Seats();
  protected readonly seats = this.#seats.element;
  protected readonly send: Send;
  readonly element = html("div");

  constructor(send: Send, className: string) {
    this.send = send;
    this.element.className = `t4-panel ${className}`;
  }

  press(key: string): boolean {
    const actions = { u: this.retry, "ctrl+z": this.retry, h: this.hint, n: this.next };
    if (!Object.hasOwn(actions, key)) return this.board.press(key);
    actions[key as keyof typeof actions].click();
    return true;
  }

  destroy(): void {
    this.board.destroy();
  }

  /** `showState` is called with the status, once the discs have caught up. */
  protected show(
    screen: LessonScreen | MomentsScreen | PuzzleScreen | TrainScreen,
    showState: () => void,
  ): void {
    setEnabled(this.retry, screen.canRetry);
    setEnabled(this.hint, screen.canHint);
    const reveal = () => {
      setText(this.status, screen.status);
      this.#seats.update(screen);
      showState();
      if (screen.canExplain) showInstead(this.why, this.hint);
      else showInstead(this.hint, this.why);
    };
    this.board.show(screen.board, { hint: screen.hint, overlay: screen.overlay, reveal });
  }

  protected askWhy(): void {
    void this.send({ type: "why" });
  }

  protected action(type: Action, label: string): HTMLButtonElement {
    return button({ class: "t4-button" }, () => void this.send({ type }), label);
  }
}
