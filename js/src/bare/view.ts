// One view of `t4.Board`.

import { BoardView } from "../board";
import { html, setText } from "../dom";
import type { Health, Send } from "../link";
import type { BareSnapshot } from "../protocol";
import { Bars } from "./bars";
import { Frame } from "./frame";
import { SpacePicker } from "./spaces";
import "./view.css";

const TROUBLES: Record<Health, string> = {
  ok: "",
  waiting: "Waiting for the kernel…",
  silent: "Waiting for the kernel. If no cell is running, run the cell again.",
  gone: "The kernel has stopped. Run the cell again.",
};

export class BareBoard {
  readonly #frame = new Frame("Tilt Four board", (key) => this.#press(key));
  readonly element = this.#frame.element;
  readonly #board: BoardView;
  readonly #spaces: SpacePicker;
  readonly #bars = new Bars();
  readonly #status = html("div", { class: "t4-unseen", role: "status" });
  readonly #trouble = html("div", { class: "t4-trouble", role: "alert" });
  #isInteractive = false;

  constructor(send: Send) {
    this.#board = new BoardView((move) =>
      send({ type: "press", move, space: this.#spaces.take() }),
    );
    this.#spaces = new SpacePicker(this.#board.field, (space) => send({ type: "press", space }));
    this.#board.field.after(this.#bars.tilts);
    this.#board.field.append(this.#trouble);
    this.#frame.root.append(this.#bars.drops, this.#board.element, this.#status);
  }

  update(snapshot: BareSnapshot, health: Health, asking: boolean): void {
    const { board, overlay, interactive, size, status, problem } = snapshot;
    this.#isInteractive = interactive;
    // The column can shrink in a narrow pane, but gives the board its width in a row of widgets.
    this.element.style.cssText = `display:grid;margin:4px;grid-template-columns:minmax(120px,${size}px)`;
    this.#frame.root.dataset.asking = `${asking}`;
    this.#board.setInteractive(interactive);
    this.#board.show(board, { overlay, reveal: () => setText(this.#status, status) });
    this.#spaces.update(snapshot);
    this.#bars.update(overlay.bars);
    // A diagram in a saved notebook is not at fault for having no kernel.
    setText(this.#trouble, (interactive && TROUBLES[health]) || problem || "");
  }

  destroy(): void {
    this.#board.destroy();
    this.#frame.destroy();
  }

  #press(key: string): boolean {
    return this.#isInteractive ? this.#board.press(key) : this.#spaces.press(key);
  }
}
