// One page of games, and the way to the others.

import { button, html, redrawer, setEnabled, setText } from "../../dom";
import { icon } from "../../icons";
import type { Send } from "../../link";
import { COLOR_NAMES } from "../../names";
import { localTime } from "../../parts/time";
import type { Color, Command, GamesScreen, ListedGame } from "../../protocol";

type Way = Extract<Command, { type: "browseGames" }>["to"];

const KEYS: Record<string, Way> = {
  home: "first",
  pageup: "pageBack",
  arrowleft: "pageBack",
  arrowup: "up",
  arrowdown: "down",
  arrowright: "pageForward",
  pagedown: "pageForward",
  end: "last",
};
/** A held key repeats faster than a distant kernel answers. */
const MOST_AHEAD = 4;

export class GameList {
  readonly element: HTMLElement;
  readonly #rows = html("div", {
    class: "t4-list",
    role: "listbox",
    "aria-label": "Games",
    tabindex: 0,
  });
  readonly #emptyTitle = html("strong");
  readonly #emptyText = html("div");
  readonly #clear = button(
    { class: "t4-button" },
    () => void this.#send({ type: "clearFilter" }),
    "Clear filters",
  );
  readonly #empty = html(
    "div",
    { class: "t4-no-games" },
    this.#emptyTitle,
    this.#emptyText,
    this.#clear,
  );
  readonly #place = html("span");
  readonly #earlier = [
    this.#turner("First page", "first", "first"),
    this.#turner("Previous page", "back", "pageBack"),
  ];
  readonly #later = [
    this.#turner("Next page", "forward", "pageForward"),
    this.#turner("Last page", "last", "last"),
  ];
  readonly #draw = redrawer<ListedGame[]>(this.#rows, (games) => games.map((it) => this.#row(it)));
  /** A page may hold several views of one list. */
  readonly #idPrefix = `t4-game-${crypto.getRandomValues(new Uint32Array(1))[0]}-`;
  readonly #send: Send;
  #unanswered = 0;

  /** `open` is for Enter on the selected game. */
  constructor(send: Send, open: () => void) {
    this.#send = send;
    this.#rows.addEventListener("keydown", ({ key, repeat, shiftKey, ctrlKey, metaKey }) => {
      if (key === "Enter" && !(repeat || shiftKey || ctrlKey || metaKey || this.#unanswered))
        open();
    });
    this.element = html(
      "div",
      { class: "t4-game-list t4-scene" },
      html("div", { class: "t4-box" }, this.#rows, this.#empty),
      html("div", { class: "t4-pager" }, ...this.#earlier, this.#place, ...this.#later),
    );
  }

  update({ games, selected, page, pages, isFiltered }: GamesScreen): void {
    this.#draw(games);
    const current = this.#idPrefix + selected?.id;
    for (const row of this.#rows.children)
      row.setAttribute("aria-selected", `${row.id === current}`);
    const hasMoved = this.#rows.getAttribute("aria-activedescendant") !== current;
    if (selected) this.#rows.setAttribute("aria-activedescendant", current);
    else this.#rows.removeAttribute("aria-activedescendant");
    this.#rows.hidden = games.length === 0;
    this.#empty.hidden = games.length > 0;
    if (hasMoved) this.#scrollToSelected();
    this.#clear.hidden = !isFiltered;
    setText(this.#emptyTitle, isFiltered ? "No games match" : "No games yet");
    setText(
      this.#emptyText,
      isFiltered
        ? "Try fewer words or filters."
        : "Play a move, or write a note in Analyse, and that game is kept here. " +
            "Import brings in games from a file.",
    );
    setText(this.#place, `Page ${page.toLocaleString("en")} of ${pages.toLocaleString("en")}`);
    for (const turner of this.#earlier) setEnabled(turner, page > 1);
    for (const turner of this.#later) setEnabled(turner, page < pages);
  }

  press(key: string): boolean {
    const way = KEYS[key];
    if (!way) return false;
    this.#rows.focus({ preventScroll: true });
    if (this.#unanswered < MOST_AHEAD) void this.#move({ type: "browseGames", to: way });
    return true;
  }

  /** Whether the selection on show is about to change. */
  get isMoving(): boolean {
    return this.#unanswered > 0;
  }

  /** Not `scrollIntoView`, which would move the notebook too. */
  #scrollToSelected(): void {
    const row = this.#rows.querySelector<HTMLElement>("[aria-selected=true]");
    if (!row) return;
    const least = row.offsetTop + row.offsetHeight - this.#rows.clientHeight;
    this.#rows.scrollTop = Math.min(Math.max(this.#rows.scrollTop, least), row.offsetTop);
  }

  async #move(command: Command): Promise<void> {
    this.#unanswered++;
    await this.#send(command);
    this.#unanswered--;
  }

  #turner(name: string, picture: Parameters<typeof icon>[0], to: Way): HTMLButtonElement {
    const attributes = { class: "t4-button", "aria-label": name, "data-repeats": "" };
    return button(attributes, () => void this.#move({ type: "browseGames", to }), icon(picture));
  }

  #row({ id, began, coral, gold, result, tone, facts, isDeleted }: ListedGame): HTMLElement {
    const time = localTime(began);
    const row = html(
      "div",
      {
        id: this.#idPrefix + id,
        class: isDeleted ? "t4-game t4-deleted" : "t4-game",
        role: "option",
      },
      html(
        "div",
        { class: "t4-players" },
        player("coral", coral),
        unseen("against"),
        player("gold", gold),
      ),
      html("div", { class: "t4-ending", "data-tone": tone }, result),
      html(
        "div",
        { class: "t4-facts" },
        html("time", { datetime: began }, time),
        ...facts.map((fact) => html("span", {}, fact)),
      ),
    );
    row.addEventListener("click", () => void this.#move({ type: "selectGame", game: id }));
    return row;
  }
}

function unseen(text: string): HTMLElement {
  return html("i", { class: "t4-unseen" }, text);
}

/** Isolated, so that a name written from right to left reorders nothing beside it. */
function player(color: Color, name: string): HTMLElement {
  const side = name === COLOR_NAMES[color] ? [] : [unseen(`(${COLOR_NAMES[color]})`)];
  return html("span", { class: `t4-${color}` }, html("bdi", {}, name), ...side);
}
