// The move list with its variations, and the comment on the current move.

import { button, holdsFocus, html, redrawer, setEnabled } from "../../dom";
import type { Send } from "../../link";
import { listItems, markCurrent } from "../../parts/move-list";
import type { AnalysisScreen, ListEntry, MovesPane } from "../../protocol";
import type { PaneView } from "./pane";

const TYPING_PAUSE_MS = 400;

export class MovesView implements PaneView<MovesPane> {
  readonly element: HTMLElement;
  readonly #send: Send;
  readonly #list = html("div", {
    class: "t4-list",
    role: "group",
    "aria-label": "Move list",
    tabindex: 0,
  });
  readonly #draw = redrawer<[string, ListEntry[]]>(this.#list, (data) => this.#content(...data));
  readonly #comment = html("textarea", {
    "aria-label": "Comment",
    placeholder: "Comment",
    rows: 4,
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

  constructor(send: Send) {
    this.#send = send;
    const action = (type: "promote" | "delete", label: string, title: string) =>
      button({ class: "t4-button", title }, () => void send({ type }), label);
    this.#promote = action("promote", "Promote", "Make this variation the main line");
    this.#delete = action("delete", "Delete", "Delete this move and all after it");
    this.#comment.addEventListener("input", () => this.#noteTyping());
    this.#comment.addEventListener("blur", () => {
      this.#flush?.();
      this.#edit++;
    });
    this.element = html(
      "div",
      {},
      this.#list,
      html("div", { class: "t4-annotate" }, this.#comment, this.#promote, this.#delete),
    );
  }

  update({ heading, entries, comment, canPromote }: MovesPane, { path }: AnalysisScreen): void {
    const hasMoved = path !== this.#path;
    this.#path = path;
    this.#draw([heading, entries]);
    markCurrent(this.#list, path, hasMoved);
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

  #content(heading: string, entries: ListEntry[]): Node[] {
    const items = listItems(entries, (path) => void this.#send({ type: "goTo", path }));
    const note =
      heading || (entries.length ? "" : "Play on the board, or paste a game under Share.");
    return [html("div", { class: "t4-note" }, note), ...items];
  }
}
