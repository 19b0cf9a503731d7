// Plays a puzzle whose every try Python has already answered.

import { Frame } from "../bare/frame";
import { BoardView } from "../board";
import { button, html, setEnabled, setText } from "../dom";
import { icon } from "../icons";
import { UNDO_KEYS } from "../keys";
import { Seats } from "../parts/seat";
import { SteadyText } from "../parts/steady-text";
import type { Move, PuzzleScript, PuzzleStage, PuzzleTurn } from "../protocol";
import "../parts/viewer.css";
import "./puzzle.css";

export class PuzzleView {
  readonly #frame = new Frame("Tilt Four puzzle", (key) => this.#press(key));
  readonly element = this.#frame.element;
  readonly #board = new BoardView((move) => this.#try(move));
  readonly #seats = new Seats();
  readonly #status = new SteadyText("t4-status", { role: "status" });
  readonly #remark = new SteadyText("t4-remark", { "aria-live": "polite" });
  readonly #words = html(
    "div",
    { class: "t4-verdict" },
    this.#status.element,
    this.#remark.element,
  );
  readonly #hintLabel = html("span");
  readonly #retry = button(
    { class: "t4-button" },
    () => this.#enter(this.#script.start),
    icon("undo"),
    "Retry",
  );
  readonly #hint = button(
    { class: "t4-button" },
    () => this.#giveHint(),
    icon("bulb"),
    this.#hintLabel,
  );
  readonly #script: PuzzleScript;
  #stage: PuzzleStage;
  #hintsTaken = 0;

  constructor(script: PuzzleScript) {
    const { title, rules, start, turns } = script;
    this.#script = script;
    this.#stage = start;
    const stages = [start, ...turns.flatMap((turn) => Object.values(turn.tries))];
    const hints = turns.flatMap((turn) => turn.hints.map((hint) => hint.text));
    this.#status.reserve(stages.map((stage) => stage.status));
    this.#remark.reserve([...stages.map((stage) => stage.remark), ...hints]);
    const actions = html("div", { class: "t4-actions" }, this.#retry, this.#hint);
    this.#frame.root.append(
      html(
        "div",
        { class: "t4-viewer" },
        html("div", { class: "t4-viewer-top" }, html("h2", {}, title), this.#seats.element),
        html("div", { class: "t4-viewer-main" }, this.#board.element),
        html(
          "div",
          { class: "t4-viewer-rest" },
          this.#words,
          actions,
          html("div", { class: "t4-rules" }, rules),
        ),
      ),
    );
    this.#enter(start);
  }

  destroy(): void {
    this.#board.destroy();
    this.#frame.destroy();
  }

  get #turn(): PuzzleTurn | undefined {
    return this.#stage.turn === null ? undefined : this.#script.turns[this.#stage.turn];
  }

  #try(move: Move): null {
    const stage = this.#turn?.tries[move];
    if (stage) this.#enter(stage);
    return null;
  }

  #enter(stage: PuzzleStage): void {
    this.#stage = stage;
    this.#hintsTaken = 0;
    for (const board of stage.boards.slice(0, -1)) this.#board.show(board);
    this.#draw();
  }

  #giveHint(): void {
    this.#hintsTaken++;
    this.#draw();
  }

  #draw(): void {
    const [stage, turn] = [this.#stage, this.#turn];
    const board = stage.boards.at(-1);
    if (!board) return;
    const [given, next] = [turn?.hints[this.#hintsTaken - 1], turn?.hints[this.#hintsTaken]];
    setEnabled(this.#retry, stage !== this.#script.start);
    setEnabled(this.#hint, !!next);
    setText(this.#hintLabel, (next ?? given)?.label ?? "Hint");
    const reveal = () => {
      this.#seats.update({ ...stage, board });
      this.#status.set(stage.status);
      this.#remark.set(given?.text ?? stage.remark);
      this.#words.dataset.state = stage.state;
    };
    const solution = turn && !next ? { hint: turn.solution, overlay: turn.overlay } : {};
    this.#board.show(board, { ...solution, reveal });
  }

  #press(key: string): boolean {
    const action = key === "h" ? this.#hint : UNDO_KEYS.includes(key) ? this.#retry : null;
    action?.click();
    return !!action || this.#board.press(key);
  }
}
