// The selected game's last board, and what can be done with that game.

import { Drawing } from "../../board/draw";
import { DEPTH, HALF } from "../../board/geometry";
import { button, html, isEnabled, setEnabled, setText } from "../../dom";
import { UNDO_KEYS } from "../../keys";
import type { Send } from "../../link";
import { localTime } from "../../parts/time";
import type { GamesScreen, SelectedGame } from "../../protocol";

const NO_GAME = { rows: Array<string>(7).fill("......."), lines: [] };

type Action = "resumeGame" | "reviewGame" | "deleteGame" | "restoreGame";

export class Preview {
  readonly element: HTMLElement;
  readonly #drawing = new Drawing();
  readonly #time = html("strong");
  readonly #about = html("div", { class: "t4-remark", "aria-live": "polite" });
  readonly #resume = button({ class: "t4-button" }, () => this.#act("resumeGame"), "Resume");
  readonly #review = button({ class: "t4-button" }, () => this.#act("reviewGame"), "Review");
  readonly #export: HTMLButtonElement;
  readonly #delete = button({ class: "t4-button" }, () =>
    this.#act(this.#game?.isDeleted ? "restoreGame" : "deleteGame"),
  );
  readonly #send: Send;
  #game: SelectedGame | null = null;

  constructor(send: Send, exportGame: (game?: SelectedGame) => void) {
    this.#send = send;
    this.#export = button(
      { class: "t4-button" },
      () => exportGame(this.#game ?? undefined),
      "Export",
    );
    const side = 2 * HALF;
    this.#drawing.element.setAttribute("viewBox", `${-HALF} ${-HALF} ${side} ${side + DEPTH}`);
    this.element = html(
      "div",
      { class: "t4-selected", role: "group", "aria-label": "Selected game" },
      this.#drawing.element,
      html("div", { class: "t4-about" }, this.#time, this.#about),
      html("div", { class: "t4-deeds" }, this.#resume, this.#review, this.#export, this.#delete),
    );
  }

  update({ selected, filter, isBusy }: GamesScreen): void {
    this.#game = selected;
    const isLive = !!selected && !selected.isDeleted;
    const canResume = !!selected?.canResume;
    this.#drawing.draw(selected?.picture ?? NO_GAME);
    this.element.classList.toggle("t4-idle", !isLive);
    setText(this.#time, selected ? localTime(selected.began) : "");
    setText(this.#about, selected?.about ?? "");
    setEnabled(this.#resume, canResume);
    setEnabled(this.#review, isLive);
    setEnabled(this.#export, !!selected && !isBusy);
    setEnabled(this.#delete, !!selected);
    const way = filter.deleted ? "Restore" : "Undo";
    setText(this.#delete, selected?.isDeleted ? way : "Delete");
    this.#resume.classList.toggle("t4-primary", canResume);
    this.#review.classList.toggle("t4-primary", isLive && !canResume);
    this.#delete.classList.toggle("t4-primary", !!selected?.isDeleted);
  }

  /** Resumes the game if that can be done, and else reviews it. */
  open(): void {
    [this.#resume, this.#review].find(isEnabled)?.click();
  }

  press(key: string): boolean {
    const undoes = UNDO_KEYS.includes(key);
    if (!undoes && key !== "delete") return false;
    if (undoes === this.#game?.isDeleted) this.#delete.click();
    return true;
  }

  #act(type: Action): void {
    if (this.#game) void this.#send({ type, game: this.#game.id });
  }
}
