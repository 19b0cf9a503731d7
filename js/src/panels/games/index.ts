// My games: the filters, a page of the list, and the selected game.

import { button, html, setEnabled, setText } from "../../dom";
import type { GamesScreen } from "../../protocol";
import type { Panel, PanelContext } from "../panel";
import { Files } from "./files";
import { Filters } from "./filters";
import { GameList } from "./list";
import { Preview } from "./preview";
import "./games.css";

export default class GamesPanel implements Panel<GamesScreen> {
  readonly element: HTMLElement;
  readonly #status = html("div", { class: "t4-status", role: "status" });
  readonly #files: Files;
  readonly #filters: Filters;
  readonly #list: GameList;
  readonly #preview: Preview;
  readonly #exportAll = button({ class: "t4-button" }, () => this.#files.export(), "Export list");

  constructor({ send, notices }: PanelContext) {
    this.#files = new Files(send);
    this.#filters = new Filters(send);
    this.#preview = new Preview(send, (game) => this.#files.export(game));
    this.#list = new GameList(send, () => this.#preview.open());
    const progress = button(
      { class: "t4-button" },
      () => void send({ type: "showProgress" }),
      "Progress",
    );
    const actions = html(
      "div",
      { class: "t4-actions" },
      progress,
      ...this.#files.importer,
      this.#exportAll,
      this.#files.backUp,
    );
    this.element = html(
      "div",
      { class: "t4-games" },
      html("div", { class: "t4-games-top" }, this.#status, actions),
      this.#filters.element,
      this.#list.element,
      this.#preview.element,
      notices,
    );
  }

  update(screen: GamesScreen): void {
    setText(this.#status, screen.status);
    setEnabled(this.#exportAll, screen.count > 0 && !screen.isBusy);
    for (const part of [this.#files, this.#filters, this.#list, this.#preview]) part.update(screen);
  }

  press(key: string): boolean {
    // A key that is typed ahead must not delete the game that the selection is leaving.
    return this.#list.press(key) || (!this.#list.isMoving && this.#preview.press(key));
  }

  destroy(): void {
    this.#files.destroy();
  }
}
