// The board's buttons: one as tall as each column, and the two tilts.

import { button, holdsFocus, html, setEnabled, watchAttention } from "../dom";
import { icon } from "../icons";
import type { BoardState, Drop, Move, Tilt } from "../protocol";
import { describeColumn } from "./draw";

const DROPS: Drop[] = ["1", "2", "3", "4", "5", "6", "7"];
const TILTS: Tilt[] = ["L", "R"];
export const TILT_NAMES: Record<Tilt, string> = { L: "Tilt left", R: "Tilt right" };

/** A longer touch is a look at the preview, and plays nothing. */
const HOLD_MS = 500;

export interface InputListener {
  played(move: Move): void;
  aimed(): void;
}

export class Input {
  readonly columns = html("div", { class: "t4-columns" });
  readonly tilts = html("div", { class: "t4-tilts" });
  /** The move that the pointer or the keyboard's focus is on. */
  aim: Move | null = null;
  /** A finger cannot point, so its first tap on a tilt only shows it. */
  tapped: Move | null = null;
  #touch: { at: number; tapped: Move | null } | null = null;
  #boardId: BoardState["id"] | undefined;
  readonly #buttons = new Map<Move, HTMLButtonElement>();
  readonly #listener: InputListener;
  /** The one column in the tab order; the arrow keys move it. */
  #cursor: Drop = "4";

  constructor(listener: InputListener) {
    this.#listener = listener;
    for (const drop of DROPS) {
      const attributes = { class: "t4-column", "aria-label": `Drop in column ${drop}` };
      const column = this.#addButton(drop, attributes, html("span", {}, drop));
      column.addEventListener("focus", () => this.#setCursor(drop));
      this.columns.append(column);
    }
    for (const tilt of TILTS) {
      this.tilts.append(
        this.#addButton(tilt, { class: "t4-button t4-tilt" }, icon(tilt), TILT_NAMES[tilt]),
      );
    }
    this.#setCursor(this.#cursor);
  }

  update(board: BoardState, hint: Move | null): void {
    if (board.id !== this.#boardId) this.tapped = null;
    this.#boardId = board.id;
    for (const [move, element] of this.#buttons) {
      setEnabled(element, board.legal.includes(move));
      element.classList.toggle("t4-hinted", move === hint);
    }
    for (const drop of DROPS) {
      this.#buttons.get(drop)?.setAttribute("aria-description", describeColumn(board, +drop));
    }
    if (!board.showTilts && holdsFocus(this.tilts)) this.#focus(this.#cursor);
    this.tilts.classList.toggle("t4-invisible", !board.showTilts);
  }

  /** Hides the number of the column where the ghost disc is waiting. */
  markGhost(ghost: Move | null): void {
    for (const [move, element] of this.#buttons) {
      element.classList.toggle("t4-under-ghost", move === ghost);
    }
  }

  press(key: string): boolean {
    const move = [...DROPS, ...TILTS].find((move) => move.toLowerCase() === key);
    if (move) {
      this.#touch = null;
      const drop = DROPS.find((drop) => drop === move);
      if (drop) this.#moveCursorTo(drop);
      // While an answer is awaited, the buttons show an earlier turn's legal moves.
      if (this.columns.closest('[data-asking="true"]')) this.#play(move);
      else this.#buttons.get(move)?.click();
      return true;
    }
    if (key !== "arrowleft" && key !== "arrowright") return false;
    // The first arrow from elsewhere in the widget only brings the focus to the board.
    const step = !holdsFocus(this.columns) ? 0 : key === "arrowleft" ? -1 : 1;
    this.#moveCursorTo(DROPS[DROPS.indexOf(this.#cursor) + step] ?? this.#cursor);
    return true;
  }

  #addButton(move: Move, attributes: Record<string, string>, ...children: (Node | string)[]) {
    const element = button(attributes, () => this.#press(move), ...children);
    element.addEventListener("pointerdown", ({ pointerType }) => {
      this.#touch = pointerType === "touch" ? { at: Date.now(), tapped: this.tapped } : null;
    });
    element.addEventListener("blur", () => this.#setTapped(null));
    watchAttention(element, (attended) => {
      if (attended) this.#setAim(move);
      else if (this.aim === move) this.#setAim(null);
    });
    this.#buttons.set(move, element);
    return element;
  }

  #press(move: Move): void {
    const touch = this.#touch;
    this.#touch = null;
    const isTilt = move in TILT_NAMES;
    if (touch && isTilt && (touch.tapped !== move || Date.now() - touch.at > HOLD_MS)) {
      this.#focus(move); // so that a tap anywhere else ends it
      this.#setTapped(move);
    } else if (touch?.tapped && !isTilt) {
      this.#setTapped(null); // the columns on show were not the real ones
    } else {
      this.#play(move);
    }
  }

  #setTapped(move: Move | null): void {
    this.tapped = move;
    this.#listener.aimed();
  }

  #play(move: Move): void {
    this.tapped = null;
    // Otherwise the next player's preview would cover the result of this move.
    if (this.aim === "L" || this.aim === "R") this.aim = null;
    this.#listener.played(move);
  }

  #moveCursorTo(drop: Drop): void {
    this.#focus(drop);
    this.#setAim(drop);
  }

  #focus(move: Move): void {
    this.#buttons.get(move)?.focus({ preventScroll: true });
  }

  #setAim(move: Move | null): void {
    this.aim = move;
    this.#listener.aimed();
  }

  #setCursor(cursor: Drop): void {
    this.#cursor = cursor;
    for (const drop of DROPS) {
      this.#buttons.get(drop)?.setAttribute("tabindex", drop === cursor ? "0" : "-1");
    }
  }
}
