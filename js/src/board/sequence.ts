// Shows boards one after another: it animates a move from the board on screen, jumps to anything
// else, and always ends on the latest.

import type { BoardState, LastMove, Move } from "../protocol";
import {
  cancelMotion,
  type Drop,
  dropAllDiscs,
  dropDisc,
  prefersReducedMotion,
  turnBoard,
} from "./animate";
import type { Drawing } from "./draw";
import { spaceAt } from "./geometry";

/** With more moves than this waiting, catching up matters more than showing each. */
const LONGEST_BACKLOG = 3;

export interface Entry {
  board: BoardState;
  /** Called when the words that go with this board may appear. */
  reveal: () => void;
}

export interface SequenceListener {
  /** The current board, or whether it is at rest, may have changed. */
  changed(): void;
  /** Another board became current, by one move or by a jump. */
  arrived(board: BoardState, byOneMove: boolean): void;
}

export class Sequence {
  readonly #drawing: Drawing;
  readonly #listener: SequenceListener;
  #current: Entry | null = null;
  #waiting: Entry[] = [];
  #playing: LastMove | null = null;
  /** A drop that began before it was confirmed. */
  #guess: (Drop & { from: string; move: Move }) | null = null;

  constructor(drawing: Drawing, listener: SequenceListener) {
    this.#drawing = drawing;
    this.#listener = listener;
  }

  /** The board on screen, or the one that the running animation leads to. */
  get board(): BoardState | null {
    return this.#current?.board ?? null;
  }

  get playing(): LastMove | null {
    return this.#playing;
  }

  get isAtRest(): boolean {
    return !this.#playing && !this.#guess;
  }

  show(entry: Entry): void {
    const latest = (this.#waiting.at(-1) ?? this.#current)?.board;
    const follows = !!latest && entry.board.last?.from === latest.id;
    if (latest?.id === entry.board.id) {
      if (this.#waiting.length > 0) this.#waiting.splice(-1, 1, entry);
      else this.#present(entry);
    } else if (follows && !prefersReducedMotion() && this.#waiting.length < LONGEST_BACKLOG) {
      this.#waiting.push(entry);
      if (!this.#playing) void this.#playWaiting();
    } else {
      this.stop();
      this.#present(entry);
      if (latest) this.#listener.arrived(entry.board, follows);
    }
  }

  /** Starts a drop without waiting for Python, and takes it back if the answer is not that move. */
  async anticipate(move: Move, answered: Promise<void>): Promise<void> {
    const board = this.board;
    const row = board?.landing[Number(move) - 1];
    const isBusy = this.#guess || this.#waiting.length > 0 || isTilt(this.#playing?.move);
    if (!board?.turn || !row || isBusy || prefersReducedMotion()) return;
    const drop = dropDisc(this.#drawing, board.turn, [Number(move), row]);
    const guess = { ...drop, from: board.id, move };
    this.#guess = guess;
    this.#listener.changed();
    await answered;
    if (this.#guess !== guess || this.#waiting.length > 0) return;
    this.#withdrawGuess();
    this.#listener.changed();
  }

  stop(): void {
    this.#waiting = [];
    this.#playing = null;
    this.#withdrawGuess();
    cancelMotion(this.#drawing);
  }

  #present(entry: Entry): void {
    this.#current = entry;
    this.#listener.changed();
    // The result of a game is told only once the discs have landed.
    if (entry.board.turn || !this.#playing) entry.reveal();
  }

  async #playWaiting(): Promise<void> {
    for (let entry = this.#waiting.shift(); entry?.board.last; entry = this.#waiting.shift()) {
      const step = entry.board.last;
      const before = this.board;
      // A preview may be covering the board that the move starts from.
      if (before) this.#drawing.draw(before, before.last);
      this.#playing = step;
      this.#present(entry);
      this.#listener.arrived(entry.board, true);
      await this.#animate(step);
      if (this.#playing !== step) return;
    }
    this.#playing = null;
    if (this.#current) this.#present(this.#current);
  }

  async #animate(step: LastMove): Promise<void> {
    const guess = this.#guess;
    const guessed = guess?.from === step.from && guess.move === step.move ? guess : null;
    if (!guessed) this.#withdrawGuess();
    this.#guess = null;
    if (isTilt(step.move)) {
      const discs = this.#drawing.takeDiscs();
      await turnBoard(this.#drawing, step.move);
      if (this.#playing === step) await dropAllDiscs(discs, step.move, step.paths);
    } else {
      const drop = guessed ?? dropDisc(this.#drawing, step.by, spaceAt(step.paths, 0));
      await drop.landed;
      drop.disc.remove();
    }
  }

  #withdrawGuess(): void {
    this.#guess?.disc.remove();
    this.#guess = null;
  }
}

function isTilt(move: Move | undefined) {
  return move === "L" || move === "R";
}
