// The two buttons of a screen whose changes can be taken back and made again.

import { button, setEnabled } from "../dom";
import { REDO_KEYS, UNDO_KEYS } from "../keys";
import type { Send } from "../link";

export class UndoRedo {
  readonly elements: [undo: HTMLButtonElement, redo: HTMLButtonElement];
  readonly #send: Send;

  constructor(send: Send) {
    this.#send = send;
    const action = (type: "undo" | "redo", label: string, title: string) =>
      button({ class: "t4-button", title }, () => void send({ type }), label);
    this.elements = [
      action("undo", "Undo", "Take back the last change"),
      action("redo", "Redo", "Make that change again"),
    ];
  }

  update({ canUndo, canRedo }: { canUndo: boolean; canRedo: boolean }): void {
    setEnabled(this.elements[0], canUndo);
    setEnabled(this.elements[1], canRedo);
  }

  press(key: string): boolean {
    const type = UNDO_KEYS.includes(key) ? "undo" : REDO_KEYS.includes(key) ? "redo" : null;
    // Not through the buttons, which are a step behind when keys come quickly.
    if (type) void this.#send({ type });
    return type !== null;
  }
}
