// Any screen's board and status, for as long as its own panel is missing.

import { Drawing } from "../board/draw";
import { html, setText } from "../dom";
import type { Screen } from "../protocol";
import type { Panel, PanelContext } from "./panel";

export class StandInPanel implements Panel {
  readonly element: HTMLElement;
  readonly #drawing = new Drawing();
  readonly #board = html("div", { class: "t4-board" }, this.#drawing.element);
  readonly #status = html("div", { class: "t4-status", role: "status" });

  /** `height` is that of the screen before, so that nothing below the widget moves. */
  constructor({ notices }: PanelContext, height: number) {
    const words = html("div", { class: "t4-words" }, this.#status);
    this.element = html("div", { class: "t4-panel t4-stand-in" }, words, this.#board, notices);
    this.element.style.minHeight = `${height}px`;
  }

  /** It goes by a screen's fields and not by its kind, so a new screen needs nothing here. */
  update(screen: Screen): void {
    const shown = ("game" in screen && screen.game) || screen;
    setText(this.#status, "status" in shown ? shown.status : "");
    this.#board.hidden = !("board" in shown || "rows" in shown);
    if ("board" in shown) this.#drawing.draw(shown.board, shown.board.last);
    else if ("rows" in shown) this.#drawing.draw({ rows: shown.rows, lines: [] });
  }

  press(): boolean {
    return false;
  }

  destroy(): void {}
}
