// What changes the game: the comment on the current move, its variation, and the board editor.

import { button, holdsFocus, html, setEnabled } from "../../dom";
import type { Send } from "../../link";
import type { UndoRedo } from "../../parts/undo-redo";
import type { AnalysisScreen, EditPane } from "../../protocol";
import type { PaneView } from "./pane";

const TYPING_PAUSE_MS = 400;

export class EditView implements PaneView<EditPane> {
  readonly element: HTMLElement;
  readonly listSlot = html("div");
  readonly #send: Send;
  readonly #comment = html("textarea", {
    "aria-label": "Comment",
    placeholder: "Comment on this move",
    rows: 3,
  });
  readonly #promote: HTMLButtonElement;
  readonly #delete: HTMLButtonElement;
  #path: string | null = null;
  /** Sends what has been typed and not sent yet. */
  #flush: (() => void) | null = null;
  #timer: number | undefined;
  #edit = 0;
  /** What Python has not confirmed yet, by path. Its older text must not replace that. */
  readonly #unanswered = new Map<string, { text: string }>();

  constructor(send: Send, undoRedo: UndoRedo) {
    this.#send = send;
    const action = (type: "promote" | "delete" | "edit", label: string, title: string) =>
      button({ class: "t4-button", title }, () => void send({ type }), label);
    this.#promote = action("promote", "Promote", "Make this variation the main line");
    this.#delete = action("delete", "Delete", "Delete this move and all after it");
    this.#comment.addEventListener("input", () => this.#noteTyping());
    this.#comment.addEventListener("blur", () => {
      this.#flush?.();
      this.#edit++;
    });
    const editBoard = action("edit", "Edit board", "Set up a position");
    const actions = [this.#promote, this.#delete, ...undoRedo.elements, editBoard];
    this.element = html(
      "div",
      { class: "t4-annotate" },
      this.listSlot,
      this.#comment,
      html("div", { class: "t4-actions" }, ...actions),
    );
  }

  update({ comment, canPromote }: EditPane, { path }: AnalysisScreen): void {
    const hasMoved = path !== this.#path;
    this.#path = path;
    if (hasMoved) this.#flush?.();
    if (hasMoved || !holdsFocus(this.#comment)) {
      this.#comment.value = this.#unanswered.get(path)?.text ?? comment;
    }
    setEnabled(this.#promote, canPromote);
    setEnabled(this.#delete, path !== "");
  }

  #noteTyping(): void {
    const [path, text, edit] = [this.#path ?? "", this.#comment.value, this.#edit];
    const command = { type: "comment", path, text, edit } as const;
    this.#unanswered.set(path, command);
    this.#flush = async () => {
      this.#flush = null;
      await this.#send(command);
      if (this.#unanswered.get(path) === command) this.#unanswered.delete(path);
    };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#flush?.(), TYPING_PAUSE_MS);
  }
}
