// A playable board. It knows no rules and no host: boards go in, and the wanted moves come out.

import { html, setText } from "../dom";
import type { BoardState, LastMove, Move, Overlay, Picture, Space } from "../protocol";
import { Drawing } from "./draw";
import { Input, TILT_NAMES } from "./input";
import { Sequence } from "./sequence";
import "../styles/theme.css";
import "../styles/base.css";
import "./board.css";

const ANNOUNCEMENTS_KEPT = 3;

/** Asks for a move. Resolves after the answer was passed to `show`; null if it was not asked. */
export type MoveHandler = (move: Move) => Promise<void> | null;

export interface ShowOptions {
  /** Its button is lit. */
  hint?: Move | null;
  overlay?: Overlay;
  /** Called when the animations reach this board, so that no words run ahead of the discs. */
  reveal?: () => void;
}

/** Another picture in place of the board, which stays as it is underneath. */
export interface Preview extends Picture {
  last?: LastMove | null;
  caption: string;
}

export class BoardView {
  readonly element: HTMLElement;
  /** The drawing, with the columns' buttons over it. */
  readonly field = html("div", { class: "t4-field" });
  readonly #drawing = new Drawing();
  readonly #caption = html("div", { class: "t4-caption", "aria-hidden": "true" });
  readonly #announcer = html("div", { class: "t4-announcer", "aria-live": "polite" });
  readonly #overlayWords = html("div", { class: "t4-unseen" });
  readonly #sequence = new Sequence(this.#drawing, {
    changed: () => this.#refresh(),
    arrived: (board, byOneMove) => this.#announce(board, byOneMove),
  });
  readonly #input: Input;
  #options: ShowOptions = {};
  #preview: Preview | null = null;

  constructor(onMove: MoveHandler) {
    this.#input = new Input({
      aimed: () => this.#refresh(),
      played: (move) => {
        const answered = onMove(move);
        if (answered) void this.#sequence.anticipate(move, answered);
      },
    });
    this.field.append(this.#drawing.element, this.#input.columns, this.#caption);
    this.element = html(
      "div",
      { class: "t4-board t4-scene" },
      this.field,
      this.#input.tilts,
      this.#overlayWords,
      this.#announcer,
    );
  }

  show(board: BoardState, options: ShowOptions = {}): void {
    this.#options = options;
    this.#sequence.show({ board, reveal: () => options.reveal?.() });
  }

  preview(preview: Preview | null): void {
    this.#preview = preview;
    this.#refresh();
  }

  /** A board that is only to be looked at has no buttons. */
  setInteractive(isInteractive: boolean): void {
    this.#input.columns.inert = this.#input.tilts.hidden = !isInteractive;
    this.#input.columns.ariaHidden = `${!isInteractive}`;
  }

  /** Takes a key, and says whether it is one of the board's. */
  press(key: string): boolean {
    return this.#input.press(key);
  }

  destroy(): void {
    this.#sequence.stop();
  }

  #refresh(): void {
    const { board, playing, isAtRest } = this.#sequence;
    if (!board) return;
    const hint = (isAtRest && this.#options.hint) || null;
    this.#input.update(board, hint);

    const { tapped } = this.#input;
    const aim = isAtRest ? (tapped ?? this.#input.aim) : null;
    const preview = (isAtRest && this.#preview) || tiltPreview(board, aim);
    if (!playing) this.#drawing.draw(preview ?? board, (preview ?? board).last);

    const landing = !preview && aim && board.legal.includes(aim) ? landingOf(board, aim) : null;
    this.#drawing.drawGhost(landing && board.turn && { color: board.turn, landing });
    const overlay = this.#options.overlay ?? null;
    this.#drawing.drawOverlay(isAtRest && !preview ? overlay : null, board);
    if (isAtRest) setText(this.#overlayWords, overlay?.words ?? "");
    this.#input.markGhost(landing && aim);

    const tilting = playing?.move === "L" || playing?.move === "R" ? playing.said : "";
    setText(this.#caption, tapped ? "Tap again to tilt" : (preview?.caption ?? tilting));
    this.element.dataset.rows = `${board.rows.length}`;
    this.element.dataset.state = !isAtRest ? "moving" : preview ? "preview" : "still";
  }

  #announce({ last }: BoardState, byOneMove: boolean): void {
    const change = last ? `The board changed. Last move: ${last.said}` : "A new board is set up.";
    // Added, not replaced, so that a quick reply does not cut off the move before it.
    this.#announcer.append(html("p", {}, byOneMove && last ? last.said : change));
    if (this.#announcer.children.length > ANNOUNCEMENTS_KEPT) this.#announcer.firstChild?.remove();
  }
}

function tiltPreview({ previews }: BoardState, move: Move | null): Preview | null {
  if (move !== "L" && move !== "R") return null;
  const picture = previews[move];
  return picture ? { ...picture, caption: `Preview: ${TILT_NAMES[move].toLowerCase()}` } : null;
}

function landingOf(board: BoardState, move: Move): Space | null {
  const column = Number(move);
  const row = board.landing[column - 1];
  return row ? [column, row] : null;
}
